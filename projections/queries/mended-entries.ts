import { isDeepStrictEqual } from "node:util";
import { clip, type Sum } from "../../domain/character/sum.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { Course, stopAt } from "../mended/course.ts";
import { HAPPENED_AT, PLACE, PLACED, ROOT } from "../mended/placements.ts";
import { type Scope, visible } from "../scope.ts";
import { vitalsOf } from "../vitals.ts";
import { type AuditRow, entries, keyedEntries } from "./entries.ts";
import { type Filter, select } from "./filter.ts";

interface Position {
  readonly place: number;
  readonly root: number;
  readonly seq: number;
}

interface Standing extends Position {
  readonly nth: number;
  readonly occurredAt: string;
}

const POSITION = `${PLACE} AS place, ${ROOT} AS root, j.seq`;
const STANDING = `${POSITION}, ${HAPPENED_AT} AS occurredAt,
  coalesce((SELECT nth FROM courses WHERE stream = j.stream AND entry = j.entry), j.entry) AS nth`;

const positionOf = statement<[number, number], Position>(
  `SELECT ${POSITION} FROM journal j ${PLACED} WHERE j.seq = ? AND j.chronicle = ?`,
);

/** Where an entry stands as mended. */
export const mendedPlaceOf = (db: Db, scope: Scope, seq: number): number =>
  positionOf(db).get(seq, scope.key)?.place ?? seq;

/**
 * A page of the entries that stand, by place. Those in their own place and those in another's each have an index in
 * that order, so a page is read from both and merged. A cursor is a `seq`, and means wherever that entry stands.
 */
const inMendedOrder = (db: Db, scope: Scope, { beyond, ...filter }: Filter, limit: number): Standing[] => {
  const [sign, past, direction] = filter.descending ? [-1, "<", "DESC"] : [1, ">", "ASC"];
  const cursor =
    beyond === undefined
      ? undefined
      : (positionOf(db).get(beyond, scope.key) ?? { place: beyond, root: beyond, seq: beyond });
  // The entry in its own place comes first of those in that place, so reading back it is still ahead.
  const start = cursor && cursor.place + Number(filter.descending === true && cursor.seq !== cursor.place);
  const own = select(db, scope, { ...filter, beyond: start });
  const inPlace = db
    .prepare<[object], Standing>(
      `SELECT ${STANDING} FROM ${own.from} WHERE ${own.where} AND p.seq IS NULL ORDER BY ${own.order} LIMIT +:limit`,
    )
    .all({ ...own.params, limit });

  const end = inPlace[limit - 1]?.seq;
  const { where, params } = select(db, scope, filter);
  const placed = db
    .prepare<[object], Standing>(
      `SELECT ${STANDING} FROM placements p CROSS JOIN journal j ON j.seq = p.seq CROSS JOIN characters c ON c.key = j.stream
      WHERE p.chronicle = :chronicle AND ${where} ${end === undefined ? "" : `AND :end ${past}= p.place`}
        ${cursor ? `AND (p.place, p.root, p.seq) ${past} (:place, :root, :seq)` : ""}
      ORDER BY p.place ${direction}, p.root ${direction}, p.seq ${direction} LIMIT +:limit`,
    )
    .all({ ...params, ...cursor, end, limit });

  const all = [...inPlace, ...placed].sort((a, b) => sign * (a.place - b.place || a.root - b.root || a.seq - b.seq));
  return limit < 0 ? all : all.slice(0, limit);
};

/** An audit row as mended, and a way to the sums on either side. Nothing is before a character's first entry. */
export interface MendedEntry {
  readonly row: AuditRow;
  readonly sums: () => { readonly before: Sum | null; readonly after: Sum };
}

export const mendedEntries = (db: Db, scope: Scope, filter: Filter, limit: number): MendedEntry[] => {
  const page = inMendedOrder(db, scope, filter, limit);
  const found = keyedEntries(db, scope, { seqs: page.map(({ seq }) => seq) }, page.length);
  const recorded = new Map(found.map((keyed) => [keyed[0].seq, keyed]));
  const courses = new Map<number, Course>();
  const mend = ({ seq, place, nth, occurredAt }: Standing): MendedEntry => {
    const [row, stream] = present(recorded.get(seq));
    const course = courses.get(stream) ?? new Course(db, stream);
    courses.set(stream, course);
    const sums = () => ({
      before: nth === 1 && row.entry === 1 ? null : course.sumAt(nth - 1),
      after: course.sumAt(nth),
    });
    const isRecorded = (at: number): boolean => stopAt(db, stream, at).reach === at;
    if (place === seq && isRecorded(nth - 1) && isRecorded(nth)) return { row: { ...row, occurredAt }, sums };

    const { before, after } = sums();
    const { character, approximate } = clip(after);
    const vitals = vitalsOf(character);
    const differs = place !== seq || approximate || !isDeepStrictEqual(vitals, row.after);
    const marks = { ...(place !== seq && { place }), ...(differs && { differs }), ...(approximate && { approximate }) };
    return {
      row: { ...row, occurredAt, before: before && vitalsOf(clip(before).character), after: vitals, ...marks },
      sums: () => ({ before, after }),
    };
  };
  // A course is cheapest to walk forward.
  return filter.descending ? page.toReversed().map(mend).reverse() : page.map(mend);
};

/** The audit in either history. */
export const auditRows = (db: Db, scope: Scope, filter: Filter, limit: number): AuditRow[] =>
  filter.mended ? mendedEntries(db, scope, filter, limit).map(({ row }) => row) : entries(db, scope, filter, limit);

/** Whether an entry of a session was made, or taken back, after a `seq`. */
export const wasMendedAfter = (db: Db, scope: Scope, session: number, seq: number): boolean =>
  db
    .prepare<[number, number, number]>(
      `SELECT 1 FROM journal j CROSS JOIN characters c ON c.key = j.stream
      LEFT JOIN journal r ON r.stream = j.stream AND r.entry = j.reverted_by
      WHERE j.chronicle = ? AND j.session = ? AND ${visible(scope)} AND coalesce(r.seq, j.seq) > ? LIMIT 1`,
    )
    .get(scope.key, session, seq) !== undefined;
