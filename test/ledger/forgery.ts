import Database from "better-sqlite3";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../store/hash.ts";
import { scratch } from "../support/scratch.ts";

/** Opens a database file for the length of some work. */
export const withDatabase = (file, work) => {
  const db = new Database(file);
  try {
    return work(db);
  } finally {
    db.close();
  }
};

/** A new data folder with a copy of a closed events.db, which `forge` may change as it likes. */
export const forgedCopy = (events, forge = (db) => db) => {
  const data = scratch();
  copyFileSync(events, join(data, "events.db"));
  withDatabase(join(data, "events.db"), (db) => {
    db.exec("DROP TRIGGER events_are_never_updated; DROP TRIGGER events_are_never_deleted");
    forge(db);
  });
  return data;
};

/** Recomputes a stream's hashes, so that its chain is sound again. */
export const rechain = (db, stream) => {
  let previous = null;
  for (const event of db.prepare("SELECT * FROM events WHERE stream = ? ORDER BY revision").all(stream)) {
    previous = hashOf(event, previous);
    db.prepare("UPDATE events SET hash = ? WHERE position = ?").run(previous, event.position);
  }
};
