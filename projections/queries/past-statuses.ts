import type { Recorded } from "../../domain/character/history.ts";
import { CharacterLineage, type KeptStatuses } from "../../domain/history/character-lineage.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { statusOf } from "../../domain/history/lineage.ts";
import { type Db, statement } from "../engine/sql.ts";
import { listedIn, statusesIn } from "../lineage.ts";
import type { Scope } from "../scope.ts";
import { entriesBetween } from "./recorded.ts";
import type { Member } from "./roster.ts";

const notPlainAfter = statement<[number, number], { entry: number }>(
  "SELECT entry FROM entry_statuses WHERE stream = ? AND entry > ?",
);

/**
 * What had become of a character's entries just after one of them. The views hold today's statuses, which are the same
 * but in the lineages that later entries have mended. Only those are folded again.
 */
export const statusesAfter = (db: Db, scope: Scope, { id: character, key }: Member, reached: number): KeptStatuses => {
  const today = statusesIn(db, scope.key);
  const later = notPlainAfter(db).all(key, reached);
  const mended = new Map<number, Recorded>();
  const linked = new Set(later.map(({ entry }) => entry));
  for (const entry of linked) {
    const [recorded] = entriesBetween(db, key, entry, entry);
    if (!recorded) continue;
    if (entry <= reached) mended.set(entry, recorded);
    const { reverts, reinstates, hit } = effectsOf(recorded.events);
    const { takenBackBy, ruledBy, currentForm, origin, home, vacatedBy } = statusOf(today, { character, entry });
    for (const other of [reverts, reinstates, hit, takenBackBy, ruledBy, currentForm, origin, home, vacatedBy]) {
      if (other !== null) linked.add(other);
    }
  }
  const then = new CharacterLineage(character).add([...mended.values()].sort((a, b) => a.entry - b.entry));
  const isAsToday = (entry: number): boolean => entry <= reached && !mended.has(entry);
  return {
    get: (form) => (form.character !== character || isAsToday(form.entry) ? today.get(form) : then.get(form)),
    listed: (topic, after, most) =>
      [
        ...then.listed(topic, after, most),
        ...listedIn(db, key, topic, after, most + linked.size).filter(({ entry }) => isAsToday(entry)),
      ].sort((a, b) => b.rank - a.rank),
  };
};
