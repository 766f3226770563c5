import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import type { Condition, Kind } from "../../../domain/character/profile.ts";
import type { Damage } from "../../../domain/character/track.ts";
import { list, string } from "../../../domain/codec.ts";
import { normalise } from "../../../domain/ids.ts";
import { type Deed, ELDEST, THINNEST } from "../../../ledger/door.ts";

// What people write in a cell, in either language.

const vocabulary = <Meaning>(entries: readonly (readonly [Meaning, string])[]) => {
  const meanings = new Map(entries.flatMap(([meaning, words]) => words.split(" ").map((word) => [word, meaning])));
  return (cell: string): Meaning | undefined =>
    meanings.get(
      normalise(cell)
        .replace(/^dano\s+|\sdamage$|\.$/, "")
        .trim(),
    );
};

export const actionOf = vocabulary<Deed["action"]>([
  ["hit", "hit damage damaged hurt wound wounded attack golpe dano herida ataque"],
  ["heal", "heal heals healed healing curar cura curo curacion sanar"],
  ["spend", "spend spends spent use used gastar gasta gasto"],
  ["feed", "feed feeds fed feeding drink drank hunt alimentar alimentarse alimentacion beber cazar caza"],
  ["recover", "recover recovered recovery rest recuperar recuperacion descanso"],
]);

export const damageOf = vocabulary<Damage>([
  ["bashing", "bashing bash b / contundente contundentes cont c"],
  ["lethal", "lethal l x letal letales"],
  ["aggravated", "aggravated agg aggr aggro a * agravado agravados agr"],
]);

/** Takes "2", "2,0" and "2.00E+00", and not "1.000", which is one in some countries and a thousand in others. */
export const wholeOf = (cell: string): number | undefined => {
  const [, digits = ""] = /^'?\+?(\d{1,15}(?:[.,]\d{0,15})?(?:e[+-]?\d\d?)?)$/i.exec(cell.normalize("NFKC")) ?? [];
  const number = parseFloat(digits.replace(",", "."));
  return Number.isInteger(number) && !/^[1-9]\d{0,2}[.,]000$/.test(digits) ? number : undefined;
};

const UNITS = "levels?|points?|pts|dots?|boxes|bp|niveles?|nivel|puntos?|casillas?";

/** Also takes "2 levels", and filled dots: "●●●○○". */
export const countOf = (cell: string): number | undefined =>
  /^([●•○◦] ?)+$/.test(cell)
    ? cell.replace(/[ ○◦]/g, "").length
    : wholeOf(cell.replace(new RegExp(`(?<=\\d)\\s*(${UNITS})\\.?$`, "i"), ""));

/** Also takes a mark for each level, as on a sheet: "XX". */
export const levelsOf = (cell: string): number | undefined =>
  countOf(cell.replace(/^[/x* ]+$/i, (marks) => marks.replace(/\S/g, "●")));

/** A number, and its sign if it has one. */
export const signedOf = (cell: string): { sign: "+" | "-" | undefined; digits: string } => {
  const [, sign, digits = cell] = /^'?(?:(\+)|[-−–])\s*(.+)$/.exec(cell) ?? [];
  return { sign: digits === cell ? undefined : sign ? "+" : "-", digits };
};

/** What stands under a heading to say how its column is filled in. */
export const isUnit = (cell: string): boolean =>
  new RegExp(
    `^([([].*[)\\]]|${UNITS}|units?|unidad(es)?|text|texto|number|numero|count|[-#n]|(yes|y|si|s)/no?|[bc]/l/a|[dmya]{1,4}([-/][dmya]{1,4}){2})$`,
  ).test(normalise(cell));

export const isNotApplicable = (cell: string): boolean => /^n\/[ad]$/i.test(cell);

/** What people write for nothing, in a column where it cannot be a value. */
export const isPlaceholder = (cell: string): boolean => /^([-–—]+|n\.?a\.?|none|null|nil|nada|ningun[oa])$/i.test(cell);

export const sessionOf = (cell: string): number | undefined =>
  wholeOf(normalise(cell).replace(/^(?:session|sesion|s)?\s*#?\s*/, ""));

/** What a spreadsheet saves for a formula that failed. */
export const isErrorValue = (cell: string): boolean => /^#[¡¿]?(N\/[AD]|[A-Z]{3,6}(\/0)?[!?])$/.test(cell);

export const isTotal = (cell: string): boolean => /^(grand |sub)?total(s|es| general)?:?$/i.test(cell);

export const yesOrNo = vocabulary<boolean>([
  [true, "yes y true t 1 x ✓ ✔ ✅ ☑ si s verdadero"],
  [false, "no n false f 0 - ✗ ❌ ☐ falso"],
]);

/** Whether a word says that someone is an NPC, or a player's. */
export const roleOf = vocabulary<boolean>([
  [true, "npc pnj spc"],
  [false, "pc pj player jugador jugadora"],
]);

export const kindOf = vocabulary<Kind>([
  ["vampire", "vampire vamp kindred cainite caitiff thin-blood vampiro vampira vampiresa vastago cainita"],
  ["ghoul", "ghoul gul revenant aparecido aparecida"],
  ["mortal", "mortal human kine animal creature humano humana criatura"],
]);

/** Takes a kind, whether they are an NPC, or both: "Ghoul (NPC)". */
export const natureOf = (cell: string): { kind?: Kind; npc?: boolean } | undefined => {
  const words = cell.split(/[\s/,()]+/).filter(Boolean);
  const [kinds, roles] = [words.flatMap((word) => kindOf(word) ?? []), words.flatMap((word) => roleOf(word) ?? [])];
  const isClear = kinds.length + roles.length === words.length && new Set(kinds).size < 2 && roles.length < 2;
  return isClear ? { kind: kinds[0], npc: roles[0] } : undefined;
};

const conditionWord = vocabulary<Condition>([
  ["active", "active alive awake undead ok activo activa vivo viva despierto despierta"],
  ["torpor", "torpor torpid letargo"],
  ["dead", "dead death deceased destroyed muerto muerta muerte"],
]);
export const conditionOf = (cell: string): Condition | undefined =>
  conditionWord(cell.replace(/^(in|en|final)\s+|\s+definitiva$/i, ""));

/** Takes "9", "9th", "9ª", "9.ª", "Gen 9" and "9th generation". */
export const generationOf = (cell: string): number | undefined => {
  const generation = wholeOf(
    normalise(cell)
      .replace(/^gen[a-z.]*\s*/, "")
      .replace(/(?<=\d)\.?\s*(th|[ao°]|[mnptv][ao])?\.?\s*(gen[a-z.]*)?$/, ""),
  );
  return generation !== undefined && generation >= ELDEST && generation <= THINNEST ? generation : undefined;
};

/** Takes "7", and "7/10", "7 of 10" or "7 de 10" for so many out of a maximum. */
export const poolOf = (cell: string): { current: number; max?: number } | undefined => {
  const figures = cell.split(/\/|\s(?:out of|of|de)\s/i).map((each) => countOf(each.trim()));
  const [current, max] = figures;
  return current === undefined || figures.length > 2 || figures.includes(undefined) ? undefined : { current, max };
};

/** A JSON list, as an export writes it, or else labels between commas. */
export const statusesOf = (cell: string): readonly string[] | undefined => {
  if (isPlaceholder(cell)) return [];
  if (!cell.startsWith("[")) return cell.split(/[,;]/).flatMap((label) => label.trim() || []);
  const parsed = E.getOrElseW(() => undefined)(parse(cell));
  return list(string).is(parsed) ? parsed : undefined;
};
