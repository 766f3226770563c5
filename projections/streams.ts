import { type Entry, type Head, headAfter, NO_HEAD } from "../store/entry.ts";
import { sha256 } from "../store/hash.ts";
import type { Cell } from "./engine/inserter.ts";
import type { Projection } from "./engine/projection.ts";
import { DamagedViews, type Db, parsed, statement } from "./engine/sql.ts";

/** Each stream's head and folded state: where the fold resumes, and the command handler's snapshot. */
export const streams: Projection = {
  name: "streams",
  version: 3,
  tables: `
    CREATE TABLE streams (
      key INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
      revision INTEGER NOT NULL, hash TEXT, entry INTEGER NOT NULL, recorded_at TEXT NOT NULL, state TEXT NOT NULL,
      digest TEXT NOT NULL
    );`,
};

export interface Snapshot<State> {
  readonly key: number;
  readonly head: Head;
  readonly state: State;
}

export const SNAPSHOT_COLUMNS = "revision, hash, entry, recorded_at AS recordedAt, state, digest";
export type SnapshotRow = Head & { key: number; state: string; digest: string };

/** Lets a snapshot that was damaged be told from a sound one, since a decision may rest on it. */
const digestOf = ({ revision, hash, entry, recordedAt }: Head, state: string): string =>
  sha256(`${revision} ${hash ?? ""} ${entry} ${recordedAt} ${state}`).slice(0, 16);

/** The values for `SNAPSHOT_COLUMNS`. */
export const snapshotValues = (entry: Entry, state: object): Cell[] => {
  const [head, json] = [headAfter(entry), JSON.stringify(state)];
  return [head.revision, head.hash, head.entry, head.recordedAt, json, digestOf(head, json)];
};

interface StateCodec<State> {
  readonly is: (value: unknown) => value is State;
}

export const snapshotIn = <State>(
  row: SnapshotRow | undefined,
  codec: StateCodec<State>,
): Snapshot<State> | undefined => {
  if (!row) return undefined;
  const { key, state, digest, ...head } = row;
  if (digest !== digestOf(head, state)) throw new DamagedViews("views.db holds a snapshot that was changed");
  return { key, head, state: parsed(codec, state) };
};

const byName = statement<[string], SnapshotRow>(`SELECT key, ${SNAPSHOT_COLUMNS} FROM streams WHERE name = ?`);

export const snapshotOf = <State>(db: Db, stream: string, codec: StateCodec<State>): Snapshot<State> | undefined =>
  snapshotIn(byName(db).get(stream), codec);

const head = statement<[string], Head>(
  "SELECT revision, hash, entry, recorded_at AS recordedAt FROM streams WHERE name = ?",
);

export const headOf = (db: Db, stream: string): Head => head(db).get(stream) ?? NO_HEAD;

const save = statement<unknown[]>(`
  INSERT INTO streams VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE SET revision = excluded.revision,
    hash = excluded.hash, entry = excluded.entry, recorded_at = excluded.recorded_at, state = excluded.state,
    digest = excluded.digest`);

export const saveSnapshot = (db: Db, key: number, entry: Entry, state: object): void =>
  void save(db).run(key, entry.last.stream, ...snapshotValues(entry, state));
