import type { Replacement } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/sheet.ts";
import { DAMAGE_WORDS, VERBS } from "../../wording/web/line.ts";

type Named = Pick<Sheet, "character" | "name">;

export type Reading<S> =
  | { readonly is: "order"; readonly sheet: S; readonly order: Replacement }
  | { readonly is: "undo" | "turn" | "unclear" }
  | { readonly is: "nobody"; readonly name: string }
  | { readonly is: "several"; readonly sheets: readonly S[] };

const plain = (words: string): string =>
  words
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();

/** By whole name, or else by the start of one, or else by the start of a word in one. */
const called = <S extends Named>(name: string, sheets: readonly S[]): S[] => {
  const typed = plain(name);
  const tests: ((known: string) => boolean)[] = [
    (known) => known === typed,
    (known) => known.startsWith(typed),
    (known) => known.includes(` ${typed}`),
  ];
  const matches = tests.map((test) => sheets.filter((sheet) => [sheet.name, sheet.character].map(plain).some(test)));
  return (typed !== "" && matches.find((found) => found.length > 0)) || [];
};

const orderIn = (words: string, turn: string): Replacement | undefined => {
  const [, levels, type = "", source] = /^([1-9]\d*) ?(\p{L}+)(?: (.+))?$/u.exec(words) ?? [];
  if (levels) {
    const damage = DAMAGE_WORDS.find(([, word]) => word.startsWith(plain(type)))?.[0];
    return damage && { type: "ApplyDamage", damage, levels: Number(levels), source };
  }
  const [, word = "", amount, rest] = /^(\p{L}+)(?: ([1-9]\d*))?(?: ([^\d.,+-].*))?$/u.exec(words) ?? [];
  const [verb, points] = [plain(word), Number(amount ?? 1)];
  if (VERBS.heal.includes(verb) && !rest) return { type: "SpendBloodToHeal", points, turn };
  if (VERBS.spend.includes(verb) && rest) return { type: "SpendBlood", points, purpose: rest, turn };
  return VERBS.feed.includes(verb) && amount ? { type: "GainBlood", points, source: rest } : undefined;
};

/** Reads a line such as "irena 2 lethal". A name may hold spaces and digits, so every place to cut it is tried. */
export const readLine = <S extends Named>(line: string, sheets: readonly S[], turn: string): Reading<S> => {
  if (VERBS.undo.includes(plain(line))) return { is: "undo" };
  if (VERBS.turn.includes(plain(line))) return { is: "turn" };
  const words = line.trim().split(/\s+/);
  const readings = words.flatMap((_word, cut): Reading<S>[] => {
    const name = words.slice(0, cut).join(" ");
    const order = cut > 0 && orderIn(words.slice(cut).join(" "), turn);
    if (!order) return [];
    const [sheet, ...others] = called(name, sheets);
    if (!sheet) return [{ is: "nobody", name }];
    return [others.length > 0 ? { is: "several", sheets: [sheet, ...others] } : { is: "order", sheet, order }];
  });
  return readings.findLast(({ is }) => is === "order") ?? readings[0] ?? { is: "unclear" };
};
