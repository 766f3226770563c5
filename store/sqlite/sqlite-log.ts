import { isBusy, isCorrupt, sqliteCode } from "../busy.ts";
import type { Folder } from "../folder.ts";
import {
  type Append,
  type AppendResult,
  type EventLog,
  type LoggedEvent,
  type LogPart,
  type Position,
  type StoredEvent,
  StoreError,
} from "../log.ts";
import { inTransaction } from "../sql.ts";
import { background } from "../timers.ts";
import { LOG_FILE, openDatabase, updating } from "./database.ts";
import { groupCommit } from "./group-commit.ts";
import { purge } from "../purge.ts";

/** How soon a watcher notices another process's append. */
const POLL_MS = 100;

const COLUMNS = "position, id, stream, revision, type, data, envelope, hash, texts";
type Row = [number, string, string, number, string, string, string, string, string | null];

type End = Pick<LoggedEvent, "revision" | "hash">;

const toEvent = ([place, id, stream, revision, type, data, envelope, hash, texts]: Row): LoggedEvent => {
  const position = String(place);
  return texts === null
    ? { position, id, stream, revision, type, data, envelope, hash }
    : { position, id, stream, revision, type, data, envelope, hash, texts };
};

/** A failed sync leaves the commit in the write-ahead log, where recovery may yet find it. */
const mayHaveLanded = (error: unknown): boolean => sqliteCode(error).endsWith("_FSYNC");

const storeError = (file: string, error: unknown): StoreError => {
  if (error instanceof StoreError) return error;
  const failure = mayHaveLanded(error) ? "outcome-unknown" : isCorrupt(error) ? "unreadable" : "unavailable";
  return new StoreError(failure, `${file}: ${error instanceof Error ? error.message : String(error)}`, {
    cause: error,
  });
};

export const openSqliteLog = async (folder: Folder): Promise<EventLog> => {
  const file = folder.pathOf(LOG_FILE);
  const fail = (error: unknown): never => {
    throw storeError(file, error);
  };
  const db = await openDatabase(folder).catch(fail);

  const select = (where: string) => {
    const statement = db.prepare<unknown[], Row>(`SELECT ${COLUMNS} FROM events WHERE ${where}`).raw();
    return (...params: (string | number)[]): Promise<LoggedEvent[]> => {
      try {
        return Promise.resolve(statement.all(...params).map(toEvent));
      } catch (error) {
        return Promise.reject(storeError(file, error));
      }
    };
  };
  const ofStream = select("stream = ? AND revision >= ? ORDER BY revision LIMIT +?");
  const after = select("position > ? ORDER BY position LIMIT +?");
  const at = select("position = ?");
  const among = select("position IN (SELECT value FROM json_each(?)) ORDER BY position");
  /** The index of streams holds the positions, so only the rows that are wanted are read. "0" comes next after "/". */
  const part = (stream: string, through: Position = String(Number.MAX_SAFE_INTEGER)): LogPart => {
    const under = "stream = :stream OR (stream >= :stream || '/' AND stream < :stream || '0')";
    let positions: number[];
    try {
      positions = db
        .prepare<[object], number>(
          `SELECT position FROM events WHERE (${under}) AND +position <= :last ORDER BY +position`,
        )
        .pluck()
        .all({ stream, last: Number(through) });
    } catch (error) {
      return fail(error);
    }
    return {
      readAll: (after, limit) => {
        const start = after === null ? 0 : positions.indexOf(Number(after)) + 1;
        return among(JSON.stringify(positions.slice(start, start + limit)));
      },
    };
  };
  const endOf = db.prepare<[string], End>(
    "SELECT revision, hash FROM events WHERE stream = ? ORDER BY revision DESC LIMIT 1",
  );
  const lastPosition = db.prepare<[], number | null>("SELECT max(position) FROM events").pluck();
  const insert = db.prepare(`INSERT INTO events (${COLUMNS}) VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)`);

  const write = (appends: readonly Append[]): AppendResult => {
    // The transaction is shared with others, so all of the list is checked before any of it is written.
    const ends = new Map<string, End>();
    for (const { batch, follows, provided } of appends) {
      if (provided && (endOf.get(provided.stream)?.hash ?? null) !== provided.hash) return "conflict";
      const [first] = batch;
      const end = ends.get(first.stream) ?? endOf.get(first.stream);
      if ((end?.revision ?? -1) !== first.revision - 1 || (follows !== null && follows !== end?.hash))
        return "conflict";
      ends.set(first.stream, batch.at(-1) ?? first);
    }
    for (const { batch } of appends) {
      for (const e of batch)
        insert.run(e.id, e.stream, e.revision, e.type, e.data, e.envelope, e.hash, e.texts ?? null);
    }
    return "appended";
  };
  const commits = groupCommit(
    (work) => inTransaction(db, "BEGIN IMMEDIATE", work),
    write,
    (error) => !isBusy(error) && !mayHaveLanded(error),
  );

  const erase = async (events: readonly StoredEvent[]): Promise<void> => {
    const update = db.prepare(
      "UPDATE events SET data = ?, envelope = ?, texts = ? WHERE stream = ? AND revision = ? AND hash = ?",
    );
    updating(db, () => {
      for (const e of events) update.run(e.data, e.envelope, e.texts ?? null, e.stream, e.revision, e.hash);
    });
    await purge(db);
  };

  return {
    name: "SQLite",
    atomic: true,
    append: (appends) => commits.submit(appends).catch(fail),
    readStream: ofStream,
    readAll: (position, limit) => after(Number(position), limit),
    part,
    erase: (events) => erase(events).catch(fail),
    eventAt: async (position) => (await at(Number(position)))[0] ?? null,
    watch: (wake) => {
      let seen: number | null | undefined;
      const timer = setInterval(() => {
        const before = seen;
        try {
          seen = lastPosition.get();
        } catch {
          // The woken reader meets the same failure, and can report it.
          seen = undefined;
        }
        if (seen === undefined || seen !== before) wake();
      }, POLL_MS);
      background(timer);
      return () => clearInterval(timer);
    },
    close: () => {
      commits.flush();
      db.close();
      return Promise.resolve();
    },
  };
};
