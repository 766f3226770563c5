import type { KeptStatuses } from "../../domain/history/character-lineage.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { keptHead, listedIn, statusesIn } from "../../projections/lineage.ts";
import type { Head } from "../../store/entry.ts";
import type { Core } from "../core.ts";

/** The views failed or moved on while a plan was reading them. */
export class ViewsChanged extends Error {}

/** The views' statuses of one character's entries, and the head that they hold for. It never waits for the views. */
export const keptLineage = ({ views }: Core, stream: string): { head: Head; statuses: KeptStatuses } | undefined => {
  const kept = views.peek((db) => keptHead(db, stream));
  if (!kept) return undefined;
  const { key, chronicle, ...head } = kept;
  const atHead = <A>(query: (db: Db) => A): A => {
    const found = views.peek((db) => ({ answer: query(db), now: keptHead(db, stream) }));
    if (found?.now?.hash !== head.hash) throw new ViewsChanged();
    return found.answer;
  };
  return {
    head,
    statuses: {
      get: (entry) => atHead((db) => statusesIn(db, chronicle).get(entry)),
      listed: (topic, after, most) => atHead((db) => listedIn(db, key, topic, after, most)),
    },
  };
};
