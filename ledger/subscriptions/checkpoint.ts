import { chronicleKey } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { type Bookmark, bookmarkAt } from "../../projections/queries/ended-actions.ts";
import { roster } from "../../projections/queries/roster.ts";
import { scopeFor } from "../../projections/sight/characters.ts";
import { sha256 } from "../../store/hash.ts";
import type { Caller } from "../access/caller.ts";

const BEGINNING = "0:";

/** A checkpoint names an entry by its `seq` and its hash, so it holds in any store that has the same history. */
export const checkpointOf = (bookmark: Bookmark | undefined): string =>
  bookmark ? `${bookmark.seq}:${bookmark.hash}` : BEGINNING;

/** The `seq` of a checkpoint, unless it is not of this log. */
export const seqOfCheckpoint = (db: Db, checkpoint: string | null): number | undefined => {
  const seq = Number.parseInt(checkpoint ?? "");
  return seq >= 0 && checkpointOf(bookmarkAt(db, seq)) === placeOf(checkpoint ?? "") ? seq : undefined;
};

/** A checkpoint without what it says of its caller's sight. */
export const placeOf = (checkpoint: string): string => checkpoint.replace(/~.*/, "");

/**
 * Gives the checkpoint of a caller who does not see everyone a digest of whom they see, among those registered by then.
 * While that holds, they have been sent all that they may see, and nothing else.
 */
export const stamperOf = (db: Db, caller: Caller): ((checkpoint: string) => string) => {
  const { npcs, chronicle } = caller;
  if (npcs || chronicle === null) return placeOf;
  const key = chronicleKey(db, chronicle);
  const inSight = key === undefined ? [] : roster(db, scopeFor(db, { chronicle, key }, caller));
  const digests = new Map<number, string>();
  return (checkpoint) => {
    const seq = Number.parseInt(checkpoint);
    const count = inSight.findLastIndex((member) => member.key <= seq) + 1;
    const digest = digests.get(count) ?? sha256(JSON.stringify(inSight.slice(0, count), ["key"])).slice(0, 16);
    digests.set(count, digest);
    return `${placeOf(checkpoint)}~${digest}`;
  };
};

/** The document that holds a subscription's checkpoint. Callers who see different things never share one. */
export const documentOf = (caller: Caller, name: string): string => {
  const who = caller.role === "owner" ? [] : [caller.role, caller.chronicle, caller.npcs, caller.name];
  return `subscriptions/${sha256(JSON.stringify([name, ...who]))}`;
};
