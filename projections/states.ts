import { applyEntry, Character, UNREGISTERED } from "../domain/character/state.ts";
import { applyChronicleEntry, Chronicle, UNCREATED } from "../domain/chronicle/chronicle.ts";
import { type Codec, list } from "../domain/codec.ts";
import { CharacterEvent, ChronicleEvent } from "../domain/events.ts";
import { inserter } from "./engine/inserter.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";
import {
  type Snapshot,
  SNAPSHOT_COLUMNS,
  snapshotIn,
  snapshotOf,
  type SnapshotRow,
  snapshotValues,
} from "./streams.ts";

export const CharacterEvents = list(CharacterEvent);
export const ChronicleEvents = list(ChronicleEvent);

/**
 * A past state is folded from the last one kept, at most this many entries back. Open cases and sessions make a state
 * larger, so they space the states out in step, and the table grows no faster than the log.
 */
export const spacing = (size: number): number => 32 << Math.max(0, Math.ceil(Math.log2(size / 32)));

const keep = inserter("past_states");

/** States to fold the past from. */
export const states: Projection = {
  name: "states",
  version: 2,
  tables: `
    CREATE TABLE past_states (
      stream INTEGER, revision INTEGER, hash TEXT, entry INTEGER, recorded_at TEXT, state TEXT NOT NULL, digest TEXT,
      PRIMARY KEY (stream, entry)
    );`,
  onCharacter: (db, { stream, entry, after }) => {
    if (after.entry % spacing(after.cases.length) === 0) keep(db, [stream, ...snapshotValues(entry, after)]);
  },
  // The journal has no marks, so nothing there would end an open action.
  onChronicle: (db, { stream, entry, after: { openAction, cutOff, ...after } }) => {
    if (after.entry % spacing(after.usedSessions.length) === 0) keep(db, [stream, ...snapshotValues(entry, after)]);
  },
};

const nearest = statement<[{ stream: number; entry: number }], { state: string }>(`
  SELECT coalesce(
    (SELECT state FROM streams WHERE key = :stream AND entry = :entry AND state ->> 'openAction' IS NULL),
    (SELECT state FROM past_states WHERE stream = :stream AND entry <= :entry ORDER BY entry DESC LIMIT 1), '') AS state`);
const eventsBetween = statement<[number, number, number], { events: string }>(
  "SELECT events FROM journal WHERE stream = ? AND entry > ? AND entry <= ? ORDER BY entry",
);

/** A stream's state just after an entry, as recorded. A caller that walks forward passes the state that it has. */
const stateAfter =
  <State extends { readonly entry: number }, Events>(
    codec: Codec<State>,
    initial: State,
    events: Codec<Events>,
    evolve: (state: State, events: Events) => State,
  ) =>
  (db: Db, stream: number, entry: number, known?: State): State => {
    if (known?.entry === entry) return known;
    const kept = nearest(db).get({ stream, entry })?.state;
    const start = kept ? parsed(codec, kept) : initial;
    const since = start.entry === entry ? [] : eventsBetween(db).all(stream, start.entry, entry);
    return since.reduce((state, row) => evolve(state, parsed(events, row.events)), start);
  };

export const characterAfter = stateAfter(Character, UNREGISTERED, CharacterEvents, applyEntry);
export const chronicleAfter = stateAfter(Chronicle, UNCREATED, ChronicleEvents, applyChronicleEntry);

const keptBefore = statement<[string, number], SnapshotRow>(`
  SELECT stream AS key, ${SNAPSHOT_COLUMNS} FROM past_states
  WHERE stream = (SELECT key FROM streams WHERE name = ?) AND entry < ? ORDER BY entry DESC LIMIT 1`);

/** A character's latest snapshot from before an entry. */
export const characterSnapshot = (db: Db, stream: string, before: number): Snapshot<Character> | undefined => {
  const latest = snapshotOf(db, stream, Character);
  return latest && latest.head.entry >= before ? snapshotIn(keptBefore(db).get(stream, before), Character) : latest;
};
