import { Damage, DAMAGES, perDamage } from "../../domain/character/track.ts";
import { integer, named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import { LevelKind } from "../../domain/history/effects.ts";
import type { Db } from "../engine/sql.ts";
import { changeTo } from "../levels.ts";
import type { Scope } from "../scope.ts";
import { type Filter, select } from "./filter.ts";

/** `bashing`, `lethal` and `aggravated` are the row's change to the track, so over a character they sum to it. */
export const LevelRow = named(
  "LevelRow",
  shape({
    seq: integer,
    nth: integer,
    chronicle: string,
    character: string,
    entry: integer,
    kind: LevelKind,
    damage: Damage,
    hit: integer,
    ...perDamage(() => integer),
    actor: string,
    session: nullable(integer),
    occurredAt: string,
    revertedBy: nullable(integer),
  }),
);
export type LevelRow = TypeOf<typeof LevelRow>;

/** Columns over `level_changes l`. */
export const TRACK_CHANGES = DAMAGES.map((damage) => `${changeTo(damage)} AS ${damage}`).join(", ");

/** `after` is the last row of the page before, which may have ended inside an entry. */
export const levelRows = (
  db: Db,
  scope: Scope,
  filter: Filter,
  after: Pick<LevelRow, "seq" | "nth"> | null,
  limit: number,
): LevelRow[] => {
  const [beyond, direction, step] = filter.descending ? ["<", "DESC", 1] : [">", "ASC", -1];
  const { from, where, order, params } = select(db, scope, { ...filter, beyond: after ? after.seq + step : undefined });
  return db
    .prepare<[object], LevelRow>(
      `SELECT l.seq, l.nth, :id AS chronicle, c.id AS character, j.entry, l.kind, l.damage, l.hit, ${TRACK_CHANGES},
        j.actor, j.session, j.occurred_at AS occurredAt, s.reverted_by AS revertedBy
      FROM ${from} CROSS JOIN level_changes l ON l.seq = j.seq
      WHERE ${where} ${filter.damage ? "AND l.damage = :damage" : ""}
        ${after ? `AND (l.seq <> :seq OR l.nth ${beyond} :nth)` : ""}
      ORDER BY ${order}, l.nth ${direction} LIMIT +:limit`,
    )
    .all({ ...params, ...after, id: scope.chronicle, limit });
};
