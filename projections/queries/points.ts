import { type Db, present, statement } from "../engine/sql.ts";
import { markedAt } from "../story.ts";

// From a point in history to the entry that a stream had reached there.

/**
 * Just after the entry with this `seq`, or at this `recordedAt`. Null is now. As mended, several entries may stand at one
 * `seq`, and `root` stops at one of them.
 */
export type Point = { readonly seq: number; readonly root?: number } | { readonly time: string } | null;

export const rootOf = (point: Point): number =>
  (point && "seq" in point ? point.root : undefined) ?? Number.MAX_SAFE_INTEGER;

/** A character's or a chronicle's own, with its latest entry. */
interface Stream {
  readonly key: number;
  readonly entry: number;
}

const latest = statement<[number], Stream>("SELECT key, entry FROM streams WHERE key = ?");

export const streamOf = (db: Db, key: number): Stream => present(latest(db).get(key));

const placeOf = statement<[number, number], { seq: number; time: string }>(
  "SELECT seq, recorded_at AS time FROM journal WHERE stream = ? AND entry = ?",
);

/** The `seq` of a stream's entry, if it has one of that number. */
export const seqOf = (db: Db, { key }: Pick<Stream, "key">, entry: number): number | undefined =>
  placeOf(db).get(key, entry)?.seq;

/** The last of 1 to `count` that passes a test which holds at first and then never again. Or 0. */
const lastThat = (count: number, holds: (nth: number) => boolean): number => {
  let [reached, ahead] = [0, count + 1];
  while (ahead - reached > 1) {
    const middle = Math.floor((reached + ahead) / 2);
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

const firstFrom = statement<[number, number], { time: string }>(
  "SELECT recorded_at AS time FROM journal WHERE chronicle = ? AND seq >= ? ORDER BY seq LIMIT 1",
);
const lastSeq = statement<[number], { seq: number }>("SELECT max(seq) AS seq FROM journal WHERE chronicle = ?");

/** The chronicle's last entry by a time, as far as its writers' clocks agreed. With no time, its last of all. */
export const seqByTime = (db: Db, { key }: Pick<Stream, "key">, time?: string): number => {
  const { seq } = present(lastSeq(db).get(key));
  if (time === undefined) return seq;
  return lastThat(seq, (from) => from < key || present(firstFrom(db).get(key, from)).time <= time);
};

/** The chronicle's last `seq` that a point takes in. */
export const seqOfPoint = (db: Db, chronicle: Pick<Stream, "key">, point: Point): number =>
  point && "seq" in point ? point.seq : seqByTime(db, chronicle, point?.time);

const nth = statement<[number, number, number], { seq: number }>(
  "SELECT seq FROM journal WHERE chronicle = ? AND seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
);

/** The `seq` that lies so many of the chronicle's entries ahead, if it has that many more. */
export const seqAhead = (db: Db, { key }: Pick<Stream, "key">, after: number, entries: number): number | undefined =>
  nth(db).get(key, after, entries - 1)?.seq;

/** How many nights had passed at a point. */
export const nightAt = (db: Db, chronicle: Pick<Stream, "key">, point: Point): number => {
  const seq = point === null ? undefined : "seq" in point ? point.seq : seqByTime(db, chronicle, point.time);
  return markedAt(db, chronicle.key, seq).night;
};
