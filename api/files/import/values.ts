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
  ["hit", "hit damage golpe dano"],
  ["heal", "heal healing curar cura curacion"],
  ["spend", "spend gastar gasto"],
  ["feed", "feed feeding alimentar alimentarse alimentacion"],
  ["recover", "recover recovery recuperar recuperacion"],
]);

export const damageOf = vocabulary<Damage>([
  ["bashing", "bashing bash b / contundente contundentes cont c"],
  ["lethal", "lethal l x letal letales"],
  ["aggravated", "aggravated agg a * agravado agravados agr"],
]);

/** Takes "2", "2,0" and "2.00E+00", and not "1.000", which is one in some countries and a thousand in others. */
export const wholeOf = (cell: string): number | undefined => {
  const [, digits = ""] = /^'?\+?(\d{1,15}(?:[.,]\d{0,15})?(?:e[+-]?\d\d?)?)$/i.exec(cell.normalize("NFKC")) ?? [];
  const number = parseFloat(digits.replace(",", "."));
  return Number.isInteger(number) && !/^[1-9]\d{0,2}[.,]000$/.test(digits) ? number : undefined;
};

export const sessionOf = (cell: string): number | undefined =>
  wholeOf(normalise(cell).replace(/^(?:session|sesion|s)?\s*#?\s*/, ""));

/** What a spreadsheet saves for a formula that failed. */
export const isErrorValue = (cell: string): boolean => /^#[¡¿]?(N\/[AD]|[A-Z]{3,6}(\/0)?[!?])$/.test(cell);

export const isTotal = (cell: string): boolean => /^(grand |sub)?total(s|es| general)?:?$/i.test(cell);

export const yesOrNo = vocabulary<boolean>([
  [true, "yes y true 1 x ✓ ✔ npc si s verdadero pnj"],
  [false, "no n false 0 - pc falso pj"],
]);

export const kindOf = vocabulary<Kind>([
  ["vampire", "vampire kindred cainite vampiro vampira vampiresa vastago cainita"],
  ["ghoul", "ghoul gul"],
  ["mortal", "mortal human humano humana"],
]);

const conditionWord = vocabulary<Condition>([
  ["active", "active activo activa"],
  ["torpor", "torpor letargo"],
  ["dead", "dead muerto muerta"],
]);
export const conditionOf = (cell: string): Condition | undefined => conditionWord(cell.replace(/^(in|en)\s+/i, ""));

/** Takes "9", "9th", "9ª", "9.ª" and "9th generation". */
export const generationOf = (cell: string): number | undefined => {
  const generation = wholeOf(normalise(cell).replace(/(?<=\d)\.?\s*(th|[ao°]|[mnptv][ao])?\.?\s*(gen[a-z.]*)?$/, ""));
  return generation !== undefined && generation >= ELDEST && generation <= THINNEST ? generation : undefined;
};

/** Takes "7", and "7/10", "7 of 10" or "7 de 10" for so many out of a maximum. */
export const poolOf = (cell: string): { current: number; max?: number } | undefined => {
  const figures = cell.split(/\/|\s(?:of|de)\s/i).map((each) => wholeOf(each.trim()));
  const [current, max] = figures;
  return current === undefined || figures.length > 2 || figures.includes(undefined) ? undefined : { current, max };
};

/** A JSON list, as an export writes it, or else labels between commas. */
export const statusesOf = (cell: string): readonly string[] | undefined => {
  if (!cell.startsWith("[")) return cell.split(/[,;]/).flatMap((label) => label.trim() || []);
  const parsed = E.getOrElseW(() => undefined)(parse(cell));
  return list(string).is(parsed) ? parsed : undefined;
};
