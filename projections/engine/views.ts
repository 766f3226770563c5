import Database from "better-sqlite3";
import { rmSync } from "node:fs";
import { sqliteCode } from "../../store/busy.ts";
import type { Position } from "../../store/log.ts";
import { IN_MEMORY } from "../../store/data-folder.ts";
import { PROJECTIONS } from "../all.ts";
import { DamagedViews, type Db, statement } from "./sql.ts";

export { PROJECTIONS };

export const VERSIONS = PROJECTIONS.map(({ name, version }) => `${name}:${version}`).join(" ");

/** Short, because SQLite waits with the event loop stopped. The runner does the longer waiting. */
const BUSY_TIMEOUT_MS = 50;

/** A little more than the write-ahead log holds between two checkpoints. */
const WAL_BYTES = 40 * 2 ** 20;

/** How far the views have got. It always falls between two entries. */
export interface Checkpoint {
  readonly position: Position | null;
  /** Of the event at `position`, to tell this log from another. */
  readonly hash: string | null;
  readonly seq: number;
  readonly indexed: 0 | 1;
}

export const isDamage = (error: unknown): boolean =>
  error instanceof DamagedViews || /^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCode(error));

export const openViews = (file: string): Db => {
  const db = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    // Larger pages make a rebuild's writes fewer. It takes effect on a new file.
    db.pragma("page_size = 16384");
    db.pragma("journal_mode = WAL");
    // A power cut may cost the views their last transactions, never their consistency. The log has the rest.
    db.pragma("synchronous = NORMAL");
    // Each checkpoint syncs twice, and by default one follows every batch of a rebuild.
    db.pragma("wal_autocheckpoint = 2000");
    // A long reader lets the write-ahead log grow, and SQLite would never give that space back.
    db.pragma(`journal_size_limit = ${WAL_BYTES}`);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
};

/** Drops every table without reading any, which works however ruined their pages are. */
const emptyInPlace = (file: string): void => {
  const db = new Database(file).unsafeMode();
  try {
    db.pragma("writable_schema = ON");
    const version = Number(db.pragma("schema_version", { simple: true }));
    db.exec(`BEGIN IMMEDIATE; DELETE FROM sqlite_schema; PRAGMA schema_version = ${version + 1}; COMMIT`);
    db.exec("PRAGMA writable_schema = RESET; VACUUM");
  } finally {
    db.close();
  }
};

/** Windows refuses to delete a file that another process has open, so only one that is no database at all is deleted. */
export const discardViews = (file: string): void => {
  if (file === IN_MEMORY) return;
  try {
    emptyInPlace(file);
  } catch (error) {
    if (!isDamage(error)) throw error;
    for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
  }
};

const select = statement<[string], Checkpoint>(
  "SELECT position, hash, seq, indexed FROM checkpoint WHERE versions = ?",
);
const update = statement<[Checkpoint]>(
  "UPDATE checkpoint SET position = :position, hash = :hash, seq = :seq, indexed = :indexed",
);

/** Undefined for a new file, or one that other versions of the projections wrote. */
export const readCheckpoint = (db: Db): Checkpoint | undefined => {
  try {
    return select(db).get(VERSIONS);
  } catch (error) {
    if (sqliteCode(error) === "SQLITE_ERROR") return undefined;
    throw error;
  }
};

export const writeCheckpoint = (db: Db, checkpoint: Checkpoint): void => void update(db).run(checkpoint);

export const schemaNames = (db: Db, type: "table" | "view"): string[] =>
  db
    .prepare<[string], string>("SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite_%'")
    .pluck()
    .all(type);

/** Empties the views, inside the caller's transaction. */
export const resetViews = (db: Db): void => {
  for (const type of ["view", "table"] as const) {
    for (const name of schemaNames(db, type)) db.exec(`DROP ${type} "${name.replaceAll('"', '""')}"`);
  }
  db.exec("CREATE TABLE checkpoint (versions TEXT NOT NULL, position TEXT, hash TEXT, seq INTEGER, indexed INTEGER)");
  db.prepare("INSERT INTO checkpoint VALUES (?, NULL, NULL, 0, 0)").run(VERSIONS);
  for (const { tables } of PROJECTIONS) db.exec(tables);
};

export const createIndexes = (db: Db): void => {
  for (const { indexes } of PROJECTIONS) if (indexes) db.exec(indexes);
};
