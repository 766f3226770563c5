import { isCorrupt, sqliteCode } from "../../store/busy.ts";
import type { Folder } from "../../store/folder.ts";
import { StoreError } from "../../store/log.ts";
import { inTransaction, setUp } from "../../store/sql.ts";
import { DamagedViews, type Db } from "./sql.ts";
import { type Checkpoint, readCheckpoint, samePlace } from "./views.ts";

export const VIEWS_FILE = "views.db";

/** Short, because SQLite waits with the event loop stopped. The runner does the longer waiting. */
const BUSY_TIMEOUT_MS = 50;

/** A little more than the write-ahead log holds between two checkpoints. */
const WAL_BYTES = 40 * 2 ** 20;

const configure = (db: Db): void => {
  // Larger pages make a rebuild's writes fewer. It takes effect on a new file.
  db.exec("PRAGMA page_size = 16384");
  db.exec("PRAGMA journal_mode = WAL");
  // A power cut may cost the views their last transactions, never their consistency. The log has the rest.
  db.exec("PRAGMA synchronous = NORMAL");
  // Each checkpoint syncs twice, and by default one follows every batch of a rebuild.
  db.exec("PRAGMA wal_autocheckpoint = 2000");
  // A long reader lets the write-ahead log grow, and SQLite would never give that space back.
  db.exec(`PRAGMA journal_size_limit = ${WAL_BYTES}`);
};

/** Tables are only ever dropped together with the checkpoint, so one that is missing is damage too. */
export const needsRepair = (error: unknown): boolean =>
  error instanceof DamagedViews ||
  isCorrupt(error) ||
  (sqliteCode(error) === "SQLITE_ERROR" && /no such (table|index)/.test(String(error)));

/** One connection to views.db, which other threads and processes may write, or replace, at any time. */
export class ViewsFile {
  readonly folder: Folder;
  #db: Db | null = null;
  #identity: unknown;
  #closed = false;

  constructor(folder: Folder) {
    this.folder = folder;
  }

  get db(): Db {
    if (this.#closed) throw new StoreError("unavailable", "the ledger is closed");
    if (!this.#db) {
      const before = this.folder.identify(VIEWS_FILE);
      this.#db = setUp(this.folder.open(VIEWS_FILE, BUSY_TIMEOUT_MS), configure);
      this.#identity = before ?? this.folder.identify(VIEWS_FILE);
    }
    return this.#db;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Writes only if the checkpoint is still `seen`: another process may have done this very work meanwhile. */
  writeFrom(seen: Checkpoint | undefined, work: (db: Db) => void): boolean {
    return inTransaction(this.db, "BEGIN IMMEDIATE", (db) => {
      const unmoved = samePlace(readCheckpoint(db), seen);
      if (unmoved) work(db);
      return unmoved;
    });
  }

  /** Whoever found the views damaged may have put a new file in their place. */
  followReplacement(): void {
    if (this.#db && this.folder.identify(VIEWS_FILE) !== this.#identity) this.#disconnect();
  }

  discard(): void {
    this.#disconnect();
    this.folder.discard(VIEWS_FILE);
  }

  close(): void {
    this.#closed = true;
    this.#disconnect();
  }

  #disconnect(): void {
    this.#db?.close();
    this.#db = null;
  }
}
