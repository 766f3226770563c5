import * as c from "../../domain/codec.ts";
import { findEvent } from "../../domain/events.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { storyTimeAt } from "../story.ts";
import { chronicleEntries } from "./chronicle-entries.ts";
import type { Point } from "./points.ts";

// Where the fights and the nights lie in the log.

export const Fight = c.named(
  "Fight",
  c.shape({
    number: c.integer,
    title: c.nullable(c.string),
    session: c.nullable(c.integer),
    night: c.integer,
    /** From the lowest turn that the marker was at to the highest. */
    turns: c.integer,
    startedSeq: c.integer,
    /** The entry that ended it. Null while it goes on. */
    endedSeq: c.nullable(c.integer),
  }),
);
export type Fight = c.TypeOf<typeof Fight>;

const nextMark = (after: string): string =>
  `(SELECT min(seq) FROM story_times INDEXED BY story_times_marked WHERE chronicle = :key AND marks AND seq > ${after})`;

const fights = statement<[{ key: number; from: number; to: number }], Fight & { titledAt: number | null }>(`
  SELECT f.number, NULL AS title, j.session, f.night, f.turns, f.first AS startedSeq, ${nextMark("f.last")} AS endedSeq, f.titledAt
  FROM (
    SELECT fight AS number, min(night) AS night, max(turn) - min(turn) + 1 AS turns, min(seq) AS first, max(seq) AS last,
      max(iif(titles, seq, NULL)) AS titledAt
    FROM story_times WHERE chronicle = :key AND fight BETWEEN :from AND :to AND +marks GROUP BY fight
  ) f CROSS JOIN journal j ON j.seq = f.first ORDER BY f.number`);

/** As the reader may see it. */
const titleAt = (db: Db, scope: Scope, seq: number): string | null =>
  findEvent(chronicleEntries(db, scope, { beyond: seq - 1 }, 1)[0]?.events ?? [], "TurnSet")?.title ?? null;

/** Those from one number to another. */
export const listFights = (db: Db, scope: Scope, from = 1, to = Number.MAX_SAFE_INTEGER): Fight[] =>
  fights(db)
    .all({ key: scope.key, from, to })
    .map(({ titledAt, ...fight }) => ({ ...fight, title: titledAt === null ? null : titleAt(db, scope, titledAt) }));

const endOf = (holds: string) =>
  statement<[object], { last: number | null; next: number | null }>(`
    SELECT last, ${nextMark("last")} AS next FROM (SELECT max(seq) AS last FROM story_times WHERE chronicle = :key AND +marks AND ${holds})`);

const [nightEnd, turnEnd] = [endOf("night <= :night"), endOf("fight = :fight AND turn <= :turn")];

const pointBefore = ({ last, next }: { last: number | null; next: number | null }): Point | undefined =>
  last === null ? undefined : next === null ? null : { seq: next - 1 };

/** The end of a night, which is now if it is tonight. Undefined for one that has not come. */
export const endOfNight = (db: Db, { key }: Scope, night: number): Point | undefined =>
  night > storyTimeAt(db, key).night ? undefined : pointBefore(present(nightEnd(db).get({ key, night })));

const reaches = statement<[number, number, number], object>(
  "SELECT 1 FROM story_times WHERE chronicle = ? AND fight = ? AND +marks AND turn >= ?",
);

/** The end of a fight, or of one of its turns. Undefined for one that the table has not played. */
export const endOfFight = (db: Db, { key }: Scope, fight: number, turn?: number): Point | undefined =>
  reaches(db).get(key, fight, turn ?? 0) === undefined
    ? undefined
    : pointBefore(present(turnEnd(db).get({ key, fight, turn: turn ?? Number.MAX_SAFE_INTEGER })));
