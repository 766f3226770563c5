import { Condition } from "../../domain/character/profile.ts";
import { Level, perDamage } from "../../domain/character/track.ts";
import { integer, named, nullable, shape, string, type TypeOf } from "../../domain/codec.ts";
import type { Db } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { WITH_VITALS } from "../vitals.ts";
import { type AuditRow, mendedFields } from "./entries.ts";
import { type Filter, select } from "./filter.ts";
import { auditRows } from "./mended-entries.ts";

/** Where a character stood after each entry, as recorded or as mended. */
export const TimelineRow = named(
  "TimelineRow",
  shape(
    {
      seq: integer,
      chronicle: string,
      session: nullable(integer),
      character: string,
      name: string,
      entry: integer,
      occurredAt: string,
      ...perDamage(() => integer),
      levels: integer,
      level: nullable(Level),
      penalty: nullable(integer),
      blood: nullable(integer),
      condition: Condition,
    },
    mendedFields,
  ),
);
export type TimelineRow = TypeOf<typeof TimelineRow>;

const timelineRowOf = (row: AuditRow): TimelineRow => {
  const { seq, chronicle, session, character, name, entry, occurredAt, place, differs, approximate } = row;
  const { bashing, lethal, aggravated, level, penalty, blood, condition } = row.after;
  return {
    ...{ seq, chronicle, session, character, name, entry, occurredAt, bashing, lethal, aggravated },
    ...{ levels: bashing + lethal + aggravated, level, penalty, blood, condition },
    ...(place !== undefined && { place }),
    ...(differs && { differs }),
    ...(approximate && { approximate }),
  };
};

export const timelineRows = (db: Db, scope: Scope, filter: Filter, limit: number): TimelineRow[] => {
  if (filter.mended) return auditRows(db, scope, filter, limit).map(timelineRowOf);
  const { from, where, order, params } = select(db, scope, filter);
  return db
    .prepare<[object], TimelineRow>(
      `SELECT j.seq, :id AS chronicle, j.session, c.id AS character, c.name, j.entry, j.occurred_at AS occurredAt,
        v.bashing, v.lethal, v.aggravated, v.bashing + v.lethal + v.aggravated AS levels, v.level, v.penalty, v.blood,
        v.condition
      FROM ${from} ${WITH_VITALS} WHERE ${where} ORDER BY ${order} LIMIT +:limit`,
    )
    .all({ ...params, id: scope.chronicle, limit });
};
