import { whenFree } from "../busy.ts";
import type { Folder } from "../folder.ts";
import { StoreError } from "../log.ts";
import { type Db, inTransaction, setUp } from "../sql.ts";

export const LOG_FILE = "events.db";

/** "VITA", so that another program's database is never taken for a log. */
const APPLICATION_ID = 0x56495441;
const LAYOUT = 2;
const BUSY_TIMEOUT_MS = 15_000;

const NEVER_UPDATED = `
  CREATE TRIGGER events_are_never_updated BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;`;

const TABLES = `
  CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    id       TEXT    NOT NULL,
    stream   TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    type     TEXT    NOT NULL,
    data     TEXT    NOT NULL,
    envelope TEXT    NOT NULL,
    hash     TEXT    NOT NULL,
    texts    TEXT,
    UNIQUE (stream, revision)
  ) STRICT;
  ${NEVER_UPDATED}
  CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${LAYOUT};
`;

const isBlank = (db: Db): boolean => db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;

const layoutOf = (db: Db): unknown => db.prepare("PRAGMA user_version").pluck().get();

/** It touches no row, so it takes the same time however long the log is. */
const FROM_LAYOUT_1 = "ALTER TABLE events ADD COLUMN texts TEXT; PRAGMA user_version = 2";

const mustBeOurs = (db: Db): void => {
  if (db.prepare("PRAGMA application_id").pluck().get() !== APPLICATION_ID) {
    throw new StoreError("unreadable", `${db.name} is not a Vitae Ledger log`);
  }
  if (layoutOf(db) !== 1 && layoutOf(db) !== LAYOUT) {
    throw new StoreError("unreadable", `${db.name} was written by a newer version; upgrade vitae-ledger`);
  }
};

const configure = (db: Db): void => {
  const blank = isBlank(db);
  if (!blank) mustBeOurs(db);
  db.exec("PRAGMA journal_mode = WAL");
  // Under WAL, better-sqlite3 falls to NORMAL, which can lose an acknowledged commit when the power goes.
  db.exec("PRAGMA synchronous = FULL");
  // On macOS a plain sync stops at the drive's cache. Other systems ignore this.
  db.exec("PRAGMA fullfsync = ON");
  // In KiB. Each thread has a connection, and the log is read in order or at its ends.
  db.exec("PRAGMA cache_size = -4000");
  if (blank) inTransaction(db, "BEGIN IMMEDIATE", () => isBlank(db) && db.exec(TABLES));
  if (layoutOf(db) === 1) inTransaction(db, "BEGIN IMMEDIATE", () => layoutOf(db) === 1 && db.exec(FROM_LAYOUT_1));
};

/** A transaction that may update events. No other connection ever sees the log without its trigger. */
export const updating = (db: Db, work: () => void): void =>
  inTransaction(db, "BEGIN IMMEDIATE", () => {
    db.exec("DROP TRIGGER IF EXISTS events_are_never_updated");
    work();
    db.exec(NEVER_UPDATED);
  });

/** SQLite's own busy timeout does not cover two processes that turn a new file to WAL at the same moment. */
export const openDatabase = (folder: Folder): Promise<Db> =>
  whenFree(BUSY_TIMEOUT_MS, () => setUp(folder.open(LOG_FILE, BUSY_TIMEOUT_MS), configure));
