import type { Db } from "../../projections/engine/sql.ts";
import { type Bookmark, bookmarkAt } from "../../projections/queries/ended-actions.ts";
import { sha256 } from "../../store/hash.ts";
import type { Caller } from "../access/caller.ts";

const BEGINNING = "0:";

/** A checkpoint names an entry by its `seq` and its hash, so it holds in any store that has the same history. */
export const checkpointOf = (bookmark: Bookmark | undefined): string =>
  bookmark ? `${bookmark.seq}:${bookmark.hash}` : BEGINNING;

/** The `seq` of a checkpoint, unless it is not of this log. */
export const seqOfCheckpoint = (db: Db, checkpoint: string | null): number | undefined => {
  const seq = Number.parseInt(checkpoint ?? "");
  return seq >= 0 && checkpointOf(bookmarkAt(db, seq)) === checkpoint ? seq : undefined;
};

/** The document that holds a subscription's checkpoint. Callers who see different things never share one. */
export const documentOf = (caller: Caller, name: string): string => {
  const who = caller.role === "owner" ? [] : [caller.role, caller.chronicle, caller.npcs, caller.name];
  return `subscriptions/${sha256(JSON.stringify([name, ...who]))}`;
};
