import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Db } from "../../projections/engine/sql.ts";
import { type Bookmark, bookmarkAt } from "../../projections/queries/ended-actions.ts";
import { sha256 } from "../../store/hash.ts";
import { IN_MEMORY } from "../../store/data-folder.ts";
import type { Core } from "../core.ts";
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

interface Keeper {
  readonly load: () => Promise<string | null>;
  readonly save: (checkpoint: string) => Promise<unknown>;
}

const inFile = (file: string): Keeper => ({
  load: async () => (existsSync(file) ? readFile(file, "utf8") : null),
  save: async (checkpoint) => {
    const draft = `${file}.${randomUUID()}`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, checkpoint, { flush: true });
    await rename(draft, file);
  },
});

const remembered = new WeakMap<Core, Map<string, string>>();

const inMemory = (core: Core, key: string): Keeper => {
  const checkpoints = remembered.get(core) ?? new Map<string, string>();
  remembered.set(core, checkpoints);
  return {
    load: () => Promise.resolve(checkpoints.get(key) ?? null),
    save: (checkpoint) => Promise.resolve(checkpoints.set(key, checkpoint)),
  };
};

/** Where the ledger keeps a subscription's checkpoint. Callers who see different things never share one. */
export const keeperOf = ({ core, caller }: Context, name: string): Keeper => {
  const who = caller.role === "owner" ? [] : [caller.role, caller.chronicle, caller.npcs, caller.name];
  const key = sha256(JSON.stringify([name, ...who]));
  return core.data === IN_MEMORY ? inMemory(core, key) : inFile(join(core.data, "subscriptions", key));
};
