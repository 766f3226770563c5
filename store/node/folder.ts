import Database from "better-sqlite3";
import { closeSync, existsSync, fsyncSync, openSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isCorrupt } from "../busy.ts";
import { type Folder, IN_MEMORY, temporaryFolder } from "../folder.ts";
import { documentsIn } from "./documents.ts";
import { draftOf } from "./replace-file.ts";

/** SQLite keeps a database with no name in a temporary file, which it unlinks at once. */
const UNNAMED = "";

const temporary = (where: typeof IN_MEMORY | typeof UNNAMED): Folder =>
  temporaryFolder(() => {
    const db = new Database(where);
    return { db, copy: () => new Database(db.serialize()) };
  });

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

const onDisk = (path: string): Folder => ({
  pathOf: (name = "") => join(path, name),
  documents: documentsIn(path),
  list: () => (existsSync(path) ? readdirSync(path) : []),
  identify: (name) => statSync(join(path, name), { bigint: true, throwIfNoEntry: false })?.ino,
  open: (name, timeout) => new Database(join(path, name), { timeout }),
  // The open transaction keeps the state of its first read in sight.
  snapshot: (name) => new Database(join(path, name), { readonly: true }).exec("BEGIN"),
  keep: (db, name) => {
    const copy = join(path, name);
    if (existsSync(copy)) return;
    const draft = draftOf(copy);
    try {
      db.prepare("VACUUM INTO ?").run(draft);
      const descriptor = openSync(draft, "r+");
      fsyncSync(descriptor);
      closeSync(descriptor);
      // Another process changes the database only once its own copy is in place.
      if (!existsSync(copy)) renameSync(draft, copy);
    } finally {
      rmSync(draft, { force: true });
    }
  },
  // Windows refuses to delete a file that another process has open, so only one that is no database at all is deleted.
  discard: (name) => {
    try {
      emptyInPlace(join(path, name));
    } catch (error) {
      if (!isCorrupt(error)) throw error;
      for (const suffix of ["-wal", "-shm", ""]) rmSync(join(path, name + suffix), { force: true });
    }
  },
  scratch: () => temporary(UNNAMED),
});

/** A data folder, or `IN_MEMORY`, on better-sqlite3. */
export const folderAt = (path: string): Folder => (path === IN_MEMORY ? temporary(IN_MEMORY) : onDisk(path));
