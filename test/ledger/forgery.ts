import Database from "better-sqlite3";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { sealingOf } from "../../ledger/commands/seal.ts";
import { canonical, hashOf, sha256 } from "../../store/hash.ts";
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

/** Recomputes every hash, head and seal of Madrid, so that the log agrees with itself again. */
export const rewriteHistory = (db) => {
  const streams = db.prepare("SELECT DISTINCT stream FROM events WHERE stream LIKE 'vitae/madrid/%'").pluck().all();
  for (const stream of streams) rechain(db, stream);
  const hashAt = db.prepare("SELECT hash FROM events WHERE stream = ? AND revision = ?").pluck();
  let previous = null;
  for (const event of db.prepare("SELECT * FROM events WHERE type = 'SessionEnded' ORDER BY revision").all()) {
    const [[salt, was], ...others] = JSON.parse(event.texts);
    const whole = was.map((head) => ({ ...head, hash: hashAt.get(`vitae/madrid/${head.character}`, head.revision) }));
    const { heads, digest } = sealingOf(whole, previous);
    db.prepare("UPDATE events SET data = ?, texts = ? WHERE position = ?").run(
      canonical({ ...JSON.parse(event.data), digest, heads: { "#": sha256(canonical([salt, heads])) } }),
      canonical([[salt, heads], ...others]),
      event.position,
    );
    rechain(db, "vitae/madrid");
    previous = hashAt.get("vitae/madrid", event.revision);
  }
};
