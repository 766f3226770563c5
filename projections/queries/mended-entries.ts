import { clip, type Sum } from "../../domain/character/sum.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { WITH_STATUS } from "../lineage.ts";
import { HAPPENED_AT, PLACE, PLACED, ROOT } from "../mended/placements.ts";
import { MendedSums, type Position, spanAt } from "../mended/sums.ts";
import type { Scope } from "../scope.ts";
import { visible } from "../sight/characters.ts";
import { type Vitals, vitalsOf } from "../vitals.ts";
import { type AuditRow, keyedEntries } from "./entries.ts";
import { type Filter, select } from "./filter.ts";
import type { Point } from "./points.ts";

interface Standing extends Position {
  readonly occurredAt: string;
}

const POSITION = `${PLACE} AS place, ${ROOT} AS root, j.seq`;
const STANDING = `${POSITION}, ${HAPPENED_AT} AS occurredAt`;

const positionOf = statement<[number, number], Position>(
  `SELECT ${POSITION} FROM journal j ${PLACED} WHERE j.seq = ? AND j.chronicle = ?`,
);

/** The point just after an entry, where it stands as mended. */
export const pointAfter = (db: Db, scope: Scope, seq: number): Point => {
  const position = positionOf(db).get(seq, scope.key);
  return position ? { seq: position.place, root: position.root } : { seq };
};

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
      ${WITH_STATUS} WHERE p.chronicle = :chronicle AND ${where} ${end === undefined ? "" : `AND :end ${past}= p.place`}
        ${cursor ? `AND (p.place, p.root, p.seq) ${past} (:place, :root, :seq)` : ""}
      ORDER BY p.place ${direction}, p.root ${direction}, p.seq ${direction} LIMIT +:limit`,
    )
    .all({ ...params, ...cursor, end, limit });

  const all = [...inPlace, ...placed].sort((a, b) => sign * (a.place - b.place || a.root - b.root || a.seq - b.seq));
  return limit < 0 ? all : all.slice(0, limit);
};

/** An audit row with its character's stream and, where mended history has its own, the sums on either side. */
export interface HistoryEntry {
  readonly row: AuditRow;
  readonly stream: number;
  readonly sums?: { readonly before: Sum | null; readonly after: Sum };
}

const isSame = (a: Vitals, b: Readonly<Record<string, unknown>>): boolean =>
  Object.entries(a).every(([figure, value]) => b[figure] === value);

const mendedEntries = (db: Db, scope: Scope, filter: Filter, limit: number): HistoryEntry[] => {
  const page = inMendedOrder(db, scope, filter, limit);
  const found = keyedEntries(db, scope, { seqs: page.map(({ seq }) => seq) }, page.length);
  const recorded = new Map(found.map((keyed) => [keyed[0].seq, keyed]));
  const walks = new Map<number, MendedSums>();
  const mend = ({ occurredAt, ...position }: Standing): HistoryEntry => {
    const { seq, place } = position;
    const [row, stream] = present(recorded.get(seq));
    const span = spanAt(db, stream, place);
    if (!span) return { row, stream };

    const walk = walks.get(stream) ?? new MendedSums(db, stream);
    walks.set(stream, walk);
    const earlier = walk.through(span, { ...position, seq: seq - 1 });
    const sums = {
      before: earlier.nth === 0 && row.entry === 1 ? null : earlier.sum,
      after: walk.through(span, position).sum,
    };
    const { character, approximate } = clip(sums.after);
    const [before, after] = [sums.before && vitalsOf(clip(sums.before).character), vitalsOf(character)];
    const differs = place !== seq || approximate || !isSame(after, row.after);
    const marks = { ...(place !== seq && { place }), ...(differs && { differs }), ...(approximate && { approximate }) };
    return { row: { ...row, occurredAt, before, after, ...marks }, stream, sums };
  };
  // Sums are cheapest to walk forward.
  return filter.descending ? page.toReversed().map(mend).reverse() : page.map(mend);
};

/** A page of either history. */
export const historyEntries = (db: Db, scope: Scope, filter: Filter, limit: number): HistoryEntry[] =>
  filter.mended
    ? mendedEntries(db, scope, filter, limit)
    : keyedEntries(db, scope, filter, limit).map(([row, stream]) => ({ row, stream }));

export const auditRows = (db: Db, scope: Scope, filter: Filter, limit: number): AuditRow[] =>
  historyEntries(db, scope, filter, limit).map(({ row }) => row);

/** Whether an entry of a session was made, or taken back, after a `seq`. */
export const wasMendedAfter = (db: Db, scope: Scope, session: number, seq: number): boolean =>
  db
    .prepare<[number, number, number]>(
      `SELECT 1 FROM journal j CROSS JOIN characters c ON c.key = j.stream ${WITH_STATUS}
      LEFT JOIN journal r ON r.stream = j.stream AND r.entry = s.reverted_by
      WHERE j.chronicle = ? AND j.session = ? AND ${visible(scope)} AND coalesce(r.seq, j.seq) > ? LIMIT 1`,
    )
    .get(scope.key, session, seq) !== undefined;
