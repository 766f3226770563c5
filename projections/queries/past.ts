import { applyEntry, Character, UNREGISTERED } from "../../domain/character/state.ts";
import { list } from "../../domain/codec.ts";
import { CharacterEvent } from "../../domain/events.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import type { Member } from "./roster.ts";

/** Just after the entry with this `seq`, or at this `recordedAt`. Null is now. */
export type Point = { readonly seq: number } | { readonly time: string } | null;

export const CharacterEvents = list(CharacterEvent);

/** A character's or a chronicle's own, with its latest entry. */
type Stream = Pick<Member, "key" | "entry">;

const placeOf = statement<[number, number], { seq: number; time: string }>(
  "SELECT seq, recorded_at AS time FROM journal WHERE stream = ? AND entry = ?",
);
const current = statement<[number], { entry: number; state: string }>("SELECT entry, state FROM streams WHERE key = ?");
const kept = statement<[number, number], { state: string }>(
  "SELECT state FROM past_states WHERE stream = ? AND entry <= ? ORDER BY entry DESC LIMIT 1",
);
const eventsBetween = statement<[number, number, number], { events: string }>(
  "SELECT events FROM journal WHERE stream = ? AND entry > ? AND entry <= ? ORDER BY entry",
);

export const seqOf = (db: Db, member: Member, entry: number): number | undefined =>
  placeOf(db).get(member.key, entry)?.seq;

/** The last of 1 to `count` that passes a test which holds at first and then never again. Or 0. */
export const lastThat = (count: number, holds: (nth: number) => boolean): number => {
  let [reached, ahead] = [0, count + 1];
  while (ahead - reached > 1) {
    const middle = (reached + ahead) >>> 1;
    if (holds(middle)) reached = middle;
    else ahead = middle;
  }
  return reached;
};

const bisect = (db: Db, member: Stream, holds: (place: { seq: number; time: string }) => boolean): number =>
  lastThat(member.entry, (entry) => holds(present(placeOf(db).get(member.key, entry))));

const raisedBy = statement<[number, string], { entry: number; clock: string; time: string }>(
  "SELECT entry, clock, recorded_at AS time FROM journal WHERE stream = ? AND clock <= ? ORDER BY clock DESC, entry DESC LIMIT 1",
);

/**
 * After an entry from a clock that ran ahead, `recordedAt` is too late on those that follow. Their own clock is believed
 * if that time has still not come, or if it agrees with the entries before. Otherwise it was theirs that ran behind.
 */
const entryByClock = (db: Db, member: Stream, time: string): number => {
  const raised = raisedBy(db).get(member.key, time);
  if (!raised) return 0;
  const earlier = placeOf(db).get(
    member.key,
    bisect(db, member, (place) => place.time < raised.time),
  );
  return raised.time > new Date().toISOString() || (earlier && earlier.time <= raised.clock) ? raised.entry : 0;
};

/** The character's latest entry at a point, or 0. Both `seq` and `recordedAt` rise within a stream. */
export const entryAt = (db: Db, member: Stream, point: Point): number => {
  if (point === null) return member.entry;
  if ("seq" in point) return bisect(db, member, ({ seq }) => seq <= point.seq);
  return Math.max(
    bisect(db, member, ({ time }) => time <= point.time),
    entryByClock(db, member, point.time),
  );
};

/** A character just after an entry. A caller that walks forward passes the state that it has. */
export const characterAfter = (db: Db, stream: number, entry: number, known?: Character): Character => {
  if (known?.entry === entry) return known;
  const now = present(current(db).get(stream));
  if (now.entry === entry) return parsed(Character, now.state);
  const base = kept(db).get(stream, entry);
  const start = base ? parsed(Character, base.state) : UNREGISTERED;
  return eventsBetween(db)
    .all(stream, start.entry, entry)
    .reduce((character, { events }) => applyEntry(character, parsed(CharacterEvents, events)), start);
};
