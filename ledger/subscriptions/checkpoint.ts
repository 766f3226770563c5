import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { randomUUID } from "node:crypto";
import type { Db } from "../../projections/engine/sql.ts";
import { type Bookmark, bookmarkAt } from "../../projections/queries/ended-actions.ts";
import { sha256 } from "../../store/hash.ts";
import type { Context } from "../queries/scope.ts";

const BEGINNING = "0:";

/** A checkpoint names an entry by its `seq` and its hash, so it holds in any store that has the same history. */
export const checkpointOf = (bookmark: Bookmark | undefined): string =>
  bookmark ? `${bookmark.seq}:${bookmark.hash}` : BEGINNING;

/** The `seq` of a checkpoint, unless it is not of this log. */
export const seqOfCheckpoint = (db: Db, checkpoint: string | null): number | undefined => {
  const seq = Number.parseInt(checkpoint ?? "");
  return seq >= 0 && checkpointOf(bookmarkAt(db, seq)) === checkpoint ? seq : undefined;
};

/** Where the ledger keeps a subscription's checkpoint. Callers who see different things never share one. */
export const checkpointFile = ({ core, caller }: Context, name: string): string => {
  const who = caller.role === "owner" ? [] : [caller.role, caller.chronicle, caller.npcs, caller.name];
  return join(core.data, "subscriptions", sha256(JSON.stringify([name, ...who])));
};

export const loadCheckpoint = async (file: string): Promise<string | null> =>
  existsSync(file) ? readFile(file, "utf8") : null;

export const saveCheckpoint = async (file: string, checkpoint: string): Promise<void> => {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, checkpoint, { flush: true });
  await rename(draft, file);
};
