import type { KeptStatuses } from "../../domain/history/character-lineage.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { keptHead, listedIn, statusesIn } from "../../projections/lineage.ts";
import type { Head } from "../../store/entry.ts";
import type { Core } from "../core.ts";

/** The views failed, or passed the stream as it was loaded, while a plan was reading them. */
export class ViewsChanged extends Error {}

/**
 * The views' statuses of one character's entries, and the head that they hold for. It never waits for the views. They
 * may move on as far as `latest`: whatever that changes, the fold of the entries after the head has changed too.
 */
export const keptLineage = (
  { views }: Core,
  stream: string,
  latest: number,
): { head: Head; statuses: KeptStatuses } | undefined => {
  const kept = views.peek((db) => keptHead(db, stream));
  if (!kept) return undefined;
  const { key, chronicle, ...head } = kept;
  const ask = <A>(query: (db: Db) => A): A => {
    const found = views.peek((db) => ({ answer: query(db), now: keptHead(db, stream) }));
    if (found?.now?.key !== key || found.now.entry < head.entry || found.now.entry > latest) throw new ViewsChanged();
    return found.answer;
  };
  return {
    head,
    statuses: {
      get: (entry) => ask((db) => statusesIn(db, chronicle).get(entry)),
      listed: (topic, after, most) => ask((db) => listedIn(db, key, topic, after, most)),
    },
  };
};
