import { Sheet } from "../../domain/character/sheet.ts";
import * as c from "../../domain/codec.ts";
import { Name } from "../../domain/commands.ts";
import { AuditRow, entries } from "../../projections/queries/entries.ts";
import { roster } from "../../projections/queries/roster.ts";
import { entryAt, seqOf } from "../../projections/queries/points.ts";
import { sheetAt } from "../../projections/queries/sheets.ts";
import { decoded } from "../failure.ts";
import { MAX_PAGE, PointName } from "../queries/queries.ts";
import { type Context, memberOf, pointOf, within } from "../queries/scope.ts";
import { Change, changesBetween } from "./changes.ts";

/** Without `to`, it is now. `limit` is the most entries to list for each character. */
export const DiffOptions = c.shape(
  { from: PointName },
  { to: PointName, character: Name, limit: c.between(0, MAX_PAGE) },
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

/** Everyone with an entry between two points. They share `MAX_PAGE` rows, so that the span does not set the cost. */
export const diff = (context: Context, chronicle: string, input: unknown): Promise<SheetDiff[]> =>
  within(context, chronicle, (db, scope) => {
    const { from, to, character, limit = USUAL_LIMIT } = decoded(DiffOptions, input);
    const points = { from: pointOf(db, scope, from), to: pointOf(db, scope, to) };
    const touched = (character === undefined ? roster(db, scope) : [memberOf(db, scope, character)])
      .map((member) => ({ member, first: entryAt(db, member, points.from), last: entryAt(db, member, points.to) }))
      .filter(({ first, last }) => first !== last);
    const share = Math.min(limit, Math.floor(MAX_PAGE / touched.length));
    return touched.map(({ member, first, last }) => {
      const [before = null, after = null] = [points.from, points.to].map((point) => sheetAt(db, scope, member, point));
      const count = Math.abs(last - first);
      const listed = Math.min(count, share);
      const beyond = seqOf(db, member, Math.max(first, last) - listed);
      return {
        character: member.id,
        name: member.name,
        before,
        after,
        changes: changesBetween(before, after),
        count,
        entries: listed === 0 ? [] : entries(db, scope, { member, beyond }, listed),
      };
    });
  });
