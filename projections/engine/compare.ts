import Database from "better-sqlite3";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import type { EventLog, Position } from "../../store/log.ts";
import { IN_MEMORY } from "../../store/sqlite/database.ts";
import { Runner, type Source } from "./runner.ts";
import type { Db } from "./sql.ts";
import { isDamage, openViews, readCheckpoint, schemaNames } from "./views.ts";

interface Difference {
  readonly table: string;
  /** The entry that the first differing row is about, where it is about one. */
  readonly stream: string | null;
  readonly entry: number | null;
}

const upTo = (log: EventLog, last: Position | null): Source => ({
  ...log,
  readAll: async (after, limit) => {
    const page = after === last ? [] : await log.readAll(after, limit);
    const end = page.findIndex(({ position }) => position === last);
    return end < 0 ? page : page.slice(0, end + 1);
  },
});

/** Tables whose first column is a `seq`, or a stream's key, which is the `seq` of its first entry. */
const BY_ENTRY = ["journal", "level_changes"];
const BY_STREAM = ["streams", "characters", "past_states"];

const locate = (fresh: Db, table: string, seq: unknown): Difference => {
  const place = fresh
    .prepare<[unknown], Omit<Difference, "table">>(
      "SELECT s.name AS stream, j.entry FROM journal j JOIN streams s ON s.key = j.stream WHERE j.seq = ?",
    )
    .get([...BY_ENTRY, ...BY_STREAM].includes(table) ? seq : null);
  return { table, stream: place?.stream ?? null, entry: place && BY_ENTRY.includes(table) ? place.entry : null };
};

const firstDifference = async (kept: Db, fresh: Db, table: string): Promise<Difference | null> => {
  const rows = (db: Db) => db.prepare<[], unknown[]>(`SELECT * FROM ${table} NOT INDEXED`).raw().iterate();
  if (!schemaNames(kept, "table").includes(table)) return locate(fresh, table, null);
  const keptRows = rows(kept);
  let differing: unknown[] | undefined;
  let count = 0;
  for (const row of rows(fresh)) {
    const other = keptRows.next();
    if (other.done || row.some((value, column) => value !== other.value[column])) {
      differing = row;
      break;
    }
    if (++count % 5000 === 0) await breathe();
  }
  if (!differing && !keptRows.next().done) differing = [null];
  keptRows.return?.();
  return differing ? locate(fresh, table, differing[0]) : null;
};

/** Views in memory have only the one connection, so they are copied. */
const anotherConnection = async (views: Runner): Promise<Db> =>
  views.file === IN_MEMORY ? new Database(await views.read((db) => db.serialize())) : openViews(views.file);

/** Folds the log afresh, in a scratch folder, as far as the views have got, and compares the two row by row. */
export const compareViews = async (
  views: Runner,
  log: EventLog,
  onProgress: (seq: number) => void,
): Promise<Difference | null> => {
  await views.catchUp();
  const folder = mkdtempSync(join(tmpdir(), "vitae-verify-"));
  const opened: { close: () => unknown }[] = [];
  const hold = <A extends { close: () => unknown }>(resource: A): A => (opened.unshift(resource), resource);
  try {
    // The open transaction keeps one state of the views in sight while others go on writing.
    const kept = hold(await anotherConnection(views)).exec("BEGIN");
    const checkpoint = readCheckpoint(kept);
    if (!checkpoint) return { table: "checkpoint", stream: null, entry: null };
    const runner = hold(new Runner(join(folder, "views.db"), upTo(log, checkpoint.position)));
    await runner.on("progress", onProgress).catchUp();
    const fresh = hold(openViews(runner.file));
    for (const table of new Set([...BY_ENTRY, ...schemaNames(fresh, "table")])) {
      // Views that another process is rebuilding lack only their indexes, which the checkpoint records.
      if (table === "checkpoint" && !checkpoint.indexed) continue;
      const difference = await firstDifference(kept, fresh, table).catch((error: unknown) => {
        if (!isDamage(error)) throw error;
        return { table, stream: null, entry: null };
      });
      if (difference) return difference;
    }
    return null;
  } finally {
    for (const resource of opened) await resource.close();
    rmSync(folder, { recursive: true, force: true });
  }
};
