import { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { courseAt } from "../../projections/queries/course.ts";
import { AuditRow, entries } from "../../projections/queries/entries.ts";
import { auditRows } from "../../projections/queries/mended-entries.ts";
import { type Member, roster } from "../../projections/queries/roster.ts";
import { entryAt, type Point, rootOf, seqOf, seqOfPoint } from "../../projections/queries/points.ts";
import { sheetAt } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";
import { decoded } from "../failure.ts";
import { MAX_PAGE, PointName } from "../queries/queries.ts";
import { type Context, memberOf, pointOf, within } from "../queries/scope.ts";
import { Change, changesBetween } from "./changes.ts";

/** Without `to`, it is now. `limit` is the most entries to list for each character. */
export const DiffOptions = c.shape(
  { from: PointName },
  { to: PointName, character: Name, limit: c.between(0, MAX_PAGE), mended: c.boolean },
);
export type DiffOptions = c.TypeOf<typeof DiffOptions>;

export const SheetDiff = c.named(
  "SheetDiff",
  c.shape({
    character: c.string,
    name: c.string,
    /** Null where they were not yet registered. */
    before: c.nullable(Sheet),
    after: c.nullable(Sheet),
    changes: c.list(Change),
    /** How many entries lie between the points, and the latest of them, oldest first. */
    count: c.integer,
    entries: c.list(AuditRow),
  }),
);
export type SheetDiff = c.TypeOf<typeof SheetDiff>;

const USUAL_LIMIT = 20;

/** One character's entries between two points, as recorded: how many, and a way to read the latest. */
const recordedBetween = (db: Db, scope: Scope, member: Member, points: readonly Point[]) => {
  const [first = 0, last = 0] = points.map((point) => entryAt(db, member, point)).sort((a, b) => a - b);
  const latest = (listed: number) => entries(db, scope, { member, beyond: seqOf(db, member, last - listed) }, listed);
  return { member, count: last - first, latest };
};

/** The same of those that stand there. */
const mendedBetween = (db: Db, scope: Scope, member: Member, points: readonly Point[]) => {
  const ends = points.map((point) => ({ place: seqOfPoint(db, scope, point), root: rootOf(point) }));
  const places = ends.map(({ place }) => place);
  // An entry lies between two points if it comes after just one of them.
  const standing = courseAt(db, member, Math.min(...places), Math.max(...places)).standing.filter(
    ({ place, root }) => ends.filter((end) => (place - end.place || root - end.root) > 0).length === 1,
  );
  const latest = (listed: number) => {
    const seqs = standing.slice(-listed).flatMap(({ entry }) => seqOf(db, member, entry) ?? []);
    return auditRows(db, scope, { member, seqs, mended: true }, listed);
  };
  return { member, count: standing.length, latest };
};

/** Everyone with an entry between two points. They share `MAX_PAGE` rows, so that the span does not set the cost. */
export const diff = (context: Context, chronicle: string, input: unknown): Promise<SheetDiff[]> =>
  within(context, chronicle, (db, scope) => {
    const { from, to, character, limit = USUAL_LIMIT, mended = false } = decoded(DiffOptions, input);
    const points = [pointOf(db, scope, from), pointOf(db, scope, to)];
    const touched = (character === undefined ? roster(db, scope) : [memberOf(db, scope, character)])
      .map((member) => (mended ? mendedBetween : recordedBetween)(db, scope, member, points))
      .filter(({ count }) => count > 0);
    const share = Math.min(limit, Math.floor(MAX_PAGE / touched.length));
    return touched.map(({ member, count, latest }) => {
      const [before = null, after = null] = points.map((point) => sheetAt(db, scope, member, point, mended));
      const listed = Math.min(count, share);
      return {
        character: member.id,
        name: member.name,
        before,
        after,
        changes: changesBetween(before, after),
        count,
        entries: listed === 0 ? [] : latest(listed),
      };
    });
  });
