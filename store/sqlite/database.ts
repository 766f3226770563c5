import Database from "better-sqlite3";
import { StoreError } from "../log.ts";

/** "VITA", so that another program's database is never taken for a log. */
const APPLICATION_ID = 0x56495441;
const LAYOUT = 1;
const BUSY_TIMEOUT_MS = 15_000;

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
    UNIQUE (stream, revision)
  ) STRICT;
  CREATE TRIGGER events_are_never_updated BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
  CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
    BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${LAYOUT};
`;

const isBlank = (db: Database.Database): boolean => db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined;

const mustBeOurs = (db: Database.Database): void => {
  if (db.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
    throw new StoreError("unreadable", `${db.name} is not a Vitae Ledger log`);
  }
  if (db.pragma("user_version", { simple: true }) !== LAYOUT) {
    throw new StoreError("unreadable", `${db.name} was written by a newer version; upgrade vitae-ledger`);
  }
};

export const openDatabase = (file: string): Database.Database => {
  const db = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    const blank = isBlank(db);
    if (!blank) mustBeOurs(db);
    db.pragma("journal_mode = WAL");
    // Under WAL, better-sqlite3 falls to NORMAL, which can lose an acknowledged commit when the power goes.
    db.pragma("synchronous = FULL");
    // On macOS a plain sync stops at the drive's cache. Other systems ignore this.
    db.pragma("fullfsync = ON");
    // In KiB. Each thread has a connection, and the log is read in order or at its ends.
    db.pragma("cache_size = -4000");
    if (blank) db.transaction(() => isBlank(db) && db.exec(TABLES)).immediate();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
};
