import { fold } from "../../../domain/ids.ts";
import type { Damage } from "../../../domain/track.ts";

// What people write in a cell, in either language.

export type Action = "hit" | "heal" | "spend" | "feed" | "recover";

const vocabulary = <Meaning>(entries: readonly (readonly [Meaning, string])[]) => {
  const meanings = new Map(entries.flatMap(([meaning, words]) => words.split(" ").map((word) => [word, meaning])));
  return (cell: string): Meaning | undefined =>
    meanings.get(
      fold(cell)
        .replace(/^dano\s+|\sdamage$|\.$/, "")
        .trim(),
    );
};

export const actionOf = vocabulary<Action>([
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

/** Takes "2", "2,0" and "2.00", and not "1.000", which is one in some countries and a thousand in others. */
export const wholeOf = (cell: string): number | undefined => {
  const [, digits, zeros] = /^'?\+?(\d{1,15})(?:[.,](0*))?$/.exec(cell.normalize("NFKC")) ?? [];
  return digits === undefined || (zeros === "000" && Number(digits) > 0) ? undefined : Number(digits);
};

export const sessionOf = (cell: string): number | undefined =>
  wholeOf(fold(cell).replace(/^(?:session|sesion|s)?\s*#?\s*/, ""));

/** What a spreadsheet saves for a formula that failed. */
export const isErrorValue = (cell: string): boolean => /^#[¡¿]?(N\/[AD]|[A-Z]{3,6}(\/0)?[!?])$/.test(cell);
