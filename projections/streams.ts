import { type Head, headAfter, type Entry } from "../store/entry.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";

/** Each stream's head and folded state: where the fold resumes, and the command handler's snapshot. */
export const streams: Projection = {
  name: "streams",
  version: 1,
  tables: `
    CREATE TABLE streams (
      key INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
      revision INTEGER NOT NULL, hash TEXT, entry INTEGER NOT NULL, recorded_at TEXT NOT NULL, state TEXT NOT NULL
    );`,
};

export interface Snapshot<State> {
  readonly key: number;
  readonly head: Head;
  readonly state: State;
}

const byName = statement<[string], Head & { key: number; state: string }>(
  "SELECT key, revision, hash, entry, recorded_at AS recordedAt, state FROM streams WHERE name = ?",
);

export const snapshotOf = <State>(
  db: Db,
  stream: string,
  codec: { is: (value: unknown) => value is State },
): Snapshot<State> | undefined => {
  const row = byName(db).get(stream);
  if (!row) return undefined;
  const { key, state, ...head } = row;
  return { key, head, state: parsed(codec, state) };
};

const save = statement<[number, string, number, string | null, number, string, string]>(`
  INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET revision = excluded.revision,
    hash = excluded.hash, entry = excluded.entry, recorded_at = excluded.recorded_at, state = excluded.state`);

export const saveSnapshot = (db: Db, key: number, entry: Entry, state: object): void => {
  const head = headAfter(entry);
  save(db).run(key, entry.last.stream, head.revision, head.hash, head.entry, head.recordedAt, JSON.stringify(state));
};
