import type { Damage } from "../../../domain/character/track.ts";
import { normalise } from "../../../domain/ids.ts";
import type { Deed } from "../../../ledger/door.ts";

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
