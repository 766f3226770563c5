import { countsOf, type Wound } from "../../domain/character/track.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { attackerAlias } from "../../projections/attackers.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import type { Fight } from "../../projections/queries/story.ts";
import type { Vitals } from "../../projections/vitals.ts";
import type { FightAccount } from "../../wording/story.ts";

const isUp = ({ penalty, condition }: Vitals): boolean => penalty !== null && condition === "active";

/** The levels that are credited to each name. Those of one key count together, under the first name. */
const byName = (blows: readonly { key: string; name: string; levels: readonly Wound[] }[]): FightAccount["took"] => {
  const sums = new Map<string, { name: string; levels: Wound[] }>();
  for (const { key, name, levels } of blows) {
    const sum = sums.get(key) ?? { name, levels: [] };
    sum.levels.push(...levels);
    if (levels.length > 0) sums.set(key, sum);
  }
  return [...sums.values()].map(({ name, levels }) => ({ name, counts: countsOf(levels) }));
};

/** From the entries that stand. `meant` finds the character that an attacker's name means, if the reader sees one. */
export const fightAccounts = (
  fights: readonly Fight[],
  rows: readonly AuditRow[],
  meant: (alias: string) => { readonly id: string; readonly name: string } | undefined,
): FightAccount[] => {
  const inFight = new Map<number | null, AuditRow[]>(fights.map(({ number }) => [number, []]));
  for (const row of rows) inFight.get(row.fight)?.push(row);
  return fights.map((fight) => {
    const own = inFight.get(fight.number) ?? [];
    const blows = own.map(({ character, name, events }) => {
      const effects = effectsOf(events);
      return { key: character, name, effects, levels: effects.levels.filter(({ kind }) => kind === "applied") };
    });
    const dealt = blows.flatMap(({ effects, levels }) => {
      const [alias, typed] = [attackerAlias(effects), effects.attacker];
      const who = alias ? meant(alias) : undefined;
      return typed ? { key: who?.id ?? (alias || typed), name: who?.name ?? typed, levels } : [];
    });
    const fell = own.filter(({ before, after }) => before !== null && isUp(before) && !isUp(after));
    return { ...fight, took: byName(blows), dealt: byName(dealt), fell: [...new Set(fell.map(({ name }) => name))] };
  });
};
