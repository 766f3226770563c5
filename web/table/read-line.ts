import type { Replacement } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { meantBy, type Named } from "../../domain/names.ts";
import { DAMAGE_WORDS, SMALL_WORDS, VERBS } from "../../wording/web/line.ts";

export type Reading<S> =
  | { readonly is: "order"; readonly sheet: S; readonly order: Replacement }
  | { readonly is: "undo" | "turn" | "unclear" }
  | { readonly is: "nobody"; readonly name: string }
  | { readonly is: "several"; readonly sheets: readonly S[] };

const orderIn = (words: string, turn: string): Replacement | undefined => {
  const [, levels, gap, type = "", source] = /^([1-9]\d*)( ?)(\p{L}+)(?: (.+))?$/u.exec(words) ?? [];
  if (levels) {
    if (gap && source && SMALL_WORDS.includes(idOf(type))) return undefined;
    const damage = DAMAGE_WORDS.find(([, word]) => word.startsWith(idOf(type)))?.[0];
    return damage && { type: "ApplyDamage", damage, levels: Number(levels), source };
  }
  const [, word = "", amount, rest] = /^(\p{L}+)(?: ([1-9]\d*))?(?: ([^\d.,+-].*))?$/u.exec(words) ?? [];
  const [verb, points] = [idOf(word), Number(amount ?? 1)];
  if (VERBS.heal.includes(verb) && !rest) return { type: "SpendBloodToHeal", points, turn };
  if (VERBS.spend.includes(verb) && rest) return { type: "SpendBlood", points, purpose: rest, turn };
  return VERBS.feed.includes(verb) && amount ? { type: "GainBlood", points, source: rest } : undefined;
};

/** Reads a line such as "irena 2 lethal". A name may hold spaces and digits, so every place to cut it is tried. */
export const readLine = <S extends Named>(line: string, sheets: readonly S[], turn: string): Reading<S> => {
  if (VERBS.undo.includes(idOf(line))) return { is: "undo" };
  if (VERBS.turn.includes(idOf(line))) return { is: "turn" };
  const words = line.trim().split(/\s+/);
  const readings = words.flatMap((_word, cut): Reading<S>[] => {
    const name = words.slice(0, cut).join(" ");
    const order = cut > 0 && orderIn(words.slice(cut).join(" "), turn);
    if (!order) return [];
    const [sheet, ...others] = meantBy(name, sheets);
    if (!sheet) return [{ is: "nobody", name }];
    return [others.length > 0 ? { is: "several", sheets: [sheet, ...others] } : { is: "order", sheet, order }];
  });
  return readings.findLast(({ is }) => is === "order") ?? readings[0] ?? { is: "unclear" };
};
