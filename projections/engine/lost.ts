import Database from "better-sqlite3";
import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { isBusy, sqliteCode } from "../../store/busy.ts";
import type { EventLog } from "../../store/log.ts";
import { readEntry } from "../../store/read.ts";
import type { Db } from "./sql.ts";

// When a log has lost entries, the views hold the last copy of them. That copy is set aside before they are rebuilt.
// The SQL here reads only columns that every released version of the views has.

export type LogReader = Pick<EventLog, "name" | "readStream" | "eventAt">;

/** A stream's entries from `from` on are in the views and not in the log. */
export interface Gap {
  readonly key: number;
  readonly stream: string;
  readonly from: number;
}

/** Leaves out the marks around an action, which are no entries to a reader. */
export const IN_GAP = `stream = :key AND entry >= :from AND events <> '[]' AND type NOT IN ('EndAction', 'CompleteNight')`;

/** Streams are compared, not positions, so that the same history in another store lacks nothing. */
export const gapsIn = async (db: Db, log: LogReader): Promise<Gap[]> => {
  const streams = db
    .prepare<[], { key: number; name: string; entry: number }>("SELECT key, name, entry FROM streams")
    .all();
  const rowAt = db.prepare<[number, number], { revision: number; hash: string }>(
    "SELECT revision, hash FROM journal WHERE stream = ? AND entry = ?",
  );
  const anyIn = db.prepare<[Gap]>(`SELECT 1 FROM journal WHERE ${IN_GAP}`);
  const gaps: Gap[] = [];
  for (const [nth, { key, name, entry: latest }] of streams.entries()) {
    const isHeld = async (entry: number): Promise<boolean> => {
      const row = rowAt.get(key, entry);
      return !row || (await readEntry(log, name, row.revision))?.last.hash === row.hash;
    };
    if (nth % 100 === 99) await breathe();
    if (await isHeld(latest)) continue;
    // Each hash covers those before it, so what the log holds is a prefix.
    let [held, lost] = [0, latest];
    for (let probe = 1; lost - held > 1; probe = (held + lost) >>> 1) {
      if (await isHeld(probe)) held = probe;
      else lost = probe;
    }
    const gap = { key, stream: name, from: lost };
    if (anyIn.get(gap)) gaps.push(gap);
  }
  return gaps;
};

export const openCopy = (file: string): Db => new Database(file, { readonly: true, fileMustExist: true });

const COPY = /^lost-[0-9a-f]{16}\.db$/;

/** While this file is beside a copy, the owner has yet to see to that loss. It names the store that had the entries. */
const flagOf = (copy: string): string => `${copy}.unresolved`;
const storeFile = (folder: string): string => join(folder, "store.txt");
const textOf = (file: string): string | null => (existsSync(file) ? readFileSync(file, "utf8").trim() : null);

export interface Copy {
  readonly file: string;
  readonly resolved: boolean;
  /** The `name` of the log that the copy was made from, if that is known. */
  readonly store: string | null;
}

export const copiesIn = (folder: string): Copy[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => COPY.test(name))
    .map((name) => {
      const file = join(folder, name);
      const flag = textOf(flagOf(file));
      return { file, resolved: flag === null, store: flag || null };
    });

export const resolveCopy = ({ file }: Copy): void => rmSync(flagOf(file), { force: true });

const placeOf = (db: Db) =>
  db.prepare<[], { position: string | null; hash: string | null }>("SELECT position, hash FROM checkpoint").get();

/** The copy is named for what it holds, so the same one is never made twice. It appears only whole, and synced. */
const setAside = (db: Db, hash: string): void => {
  const folder = dirname(db.name);
  const copy = join(folder, `lost-${hash.slice(0, 16)}.db`);
  if (!existsSync(copy)) {
    const partial = join(folder, `${basename(copy)}.${randomUUID()}.partial`);
    try {
      db.prepare("VACUUM INTO ?").run(partial);
      const descriptor = openSync(partial, "r+");
      fsyncSync(descriptor);
      closeSync(descriptor);
      // Another process rebuilds the views only once its own copy is in place.
      if (!existsSync(copy)) renameSync(partial, copy);
    } finally {
      rmSync(partial, { force: true });
    }
  }
  if (!existsSync(flagOf(copy))) writeFileSync(flagOf(copy), `${textOf(storeFile(folder)) ?? ""}\n`, { flush: true });
};

/** Views that are damaged or have no tables prove nothing. Any other failure must stop them from being rebuilt. */
const provesNothing = (error: unknown): boolean =>
  !isBusy(error) && /^SQLITE_(ERROR|CORRUPT|NOTADB|CANTOPEN)/.test(sqliteCode(error));

const lostHash = async (db: Db, log: LogReader): Promise<string | null> => {
  const { position = null, hash = null } = placeOf(db) ?? {};
  if (position === null || hash === null || (await log.eventAt(position))?.hash === hash) return null;
  return /^[0-9a-f]{64}$/.test(hash) && (await gapsIn(db, log)).length > 0 ? hash : null;
};

/** Sets the views aside if they hold entries that the log lacks, and remembers which store this folder is used with. */
export const keepIfLost = async (views: string, log: LogReader): Promise<void> => {
  if (!existsSync(views)) return;
  let db: Db | undefined;
  let hash: string | null = null;
  try {
    db = new Database(views, { fileMustExist: true });
    hash = await lostHash(db, log);
    if (hash !== null && placeOf(db)?.hash === hash) setAside(db, hash);
  } catch (error) {
    if (hash === null ? !provesNothing(error) : !sqliteCode(error).startsWith("SQLITE_CORRUPT")) throw error;
  } finally {
    db?.close();
  }
  const remembered = storeFile(dirname(views));
  if (textOf(remembered) !== log.name) writeFileSync(remembered, `${log.name}\n`);
};
