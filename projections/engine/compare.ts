import type { EventLog, Position } from "../../store/log.ts";
import { partOf, upTo } from "../../store/read.ts";
import { chronicleStream } from "../../store/streams.ts";
import { breathe } from "../../store/timers.ts";
import { chronicleKey } from "../chronicles.ts";
import { chronicleRowsSql } from "./chronicle-rows.ts";
import type { SeqOf } from "./fold.ts";
import { Runner, type Source } from "./runner.ts";
import { type Db, statement } from "./sql.ts";
import { needsRepair, VIEWS_FILE } from "./views-file.ts";
import { readCheckpoint, schemaNames } from "./views.ts";

interface Difference {
  readonly table: string;
  /** The entry that the first differing row is about, where it is about one. */
  readonly stream: string | null;
  readonly entry: number | null;
}

class Differs extends Error {
  readonly difference: Difference;

  constructor(difference: Difference) {
    super(`${difference.table} differs`);
    this.difference = difference;
  }
}

const keptSeq = statement<[string, number], { seq: number }>(
  "SELECT seq FROM journal WHERE stream = (SELECT key FROM streams WHERE name = ?) AND entry = ?",
);

/** One chronicle's entries cannot tell how many others came between them, so only their order is checked. */
const numberedAsIn =
  (kept: Db): SeqOf =>
  ({ last: { stream }, stamp: { entry } }, previous) => {
    try {
      const seq = keptSeq(kept).get(stream, entry)?.seq ?? 0;
      if (seq > previous) return seq;
    } catch (error) {
      if (!needsRepair(error)) throw error;
    }
    throw new Differs({ table: "journal", stream, entry });
  };

const sourceOf = (log: EventLog, last: Position | null, chronicle: string | null): Source => {
  if (last === null) return { ...log, readAll: () => Promise.resolve([]) };
  return { ...log, ...(chronicle === null ? upTo(log, last) : partOf(log, chronicleStream(chronicle), last)) };
};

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

const firstDifference = async (
  kept: Db,
  fresh: Db,
  table: string,
  chronicle: string | null,
): Promise<Difference | null> => {
  const sql = chronicle === null ? `SELECT * FROM ${table} NOT INDEXED` : chronicleRowsSql(fresh, table);
  if (sql === undefined) return null;
  const key = chronicle === null ? null : (chronicleKey(fresh, chronicle) ?? null);
  const rows = (db: Db) => db.prepare<[object], unknown[]>(sql).raw().iterate({ key });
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

/** Folds the log afresh, or one chronicle's part of it, in a scratch folder, as far as the views have got, and compares the two row by row. */
export const compareViews = async (
  views: Runner,
  log: EventLog,
  chronicle: string | null,
  onProgress: (seq: number) => void,
): Promise<Difference | null> => {
  await views.catchUp();
  const { folder } = views.file;
  const opened: { close: () => unknown }[] = [];
  const hold = <A extends { close: () => unknown }>(resource: A): A => (opened.unshift(resource), resource);
  try {
    const kept = hold(folder.snapshot(VIEWS_FILE));
    const checkpoint = readCheckpoint(kept);
    if (!checkpoint) return { table: "checkpoint", stream: null, entry: null };
    const seqOf = chronicle === null ? undefined : numberedAsIn(kept);
    const runner = hold(new Runner(folder.scratch(), sourceOf(log, checkpoint.position, chronicle), seqOf));
    await runner.on("progress", onProgress).catchUp();
    const fresh = runner.file.db;
    // Each page is read once, so a cache would only take memory.
    for (const db of [kept, fresh]) db.exec("PRAGMA cache_size = -1000");
    for (const table of new Set([...BY_ENTRY, ...schemaNames(fresh, "table")])) {
      // Views that another process is rebuilding lack only their indexes, which the checkpoint records.
      if (table === "checkpoint" && !checkpoint.indexed) continue;
      const difference = await firstDifference(kept, fresh, table, chronicle).catch((error: unknown) => {
        if (!needsRepair(error)) throw error;
        return { table, stream: null, entry: null };
      });
      if (difference) return difference;
    }
    return null;
  } catch (error) {
    if (error instanceof Differs) return error.difference;
    throw error;
  } finally {
    for (const resource of opened) await resource.close();
  }
};
