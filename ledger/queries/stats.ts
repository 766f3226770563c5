import { between, boolean, either, isoTime, list, oneOf, shape, type TypeOf } from "../../domain/codec.ts";
import { Name, SessionNumber } from "../../domain/commands.ts";
import { mendedFields } from "../../projections/queries/entries.ts";
import type { FlatRow } from "../../projections/queries/exports.ts";
import {
  Grouping,
  type StatsReport,
  STAT_ROWS,
  type StatRow,
  statRows,
  timesOf,
} from "../../projections/queries/stats.ts";
import { TimelineRow, timelineRows } from "../../projections/queries/timeline.ts";
import { type Page, pageOf } from "../../projections/scope.ts";
import { breathe } from "../../store/timers.ts";
import { decoded, failingIn } from "../failure.ts";
import { offload } from "../offload.ts";
import type { Rows } from "./exports.ts";
import { filterOf, MAX_PAGE, storyFilters } from "./queries.ts";
import { type Context, membersOf, within } from "./scope.ts";

const MAX_NAMED = 200;

export const REPORTS = [
  "summary",
  "sources",
  "attackers",
  "purposes",
  "rulings",
  "feeding",
] as const satisfies readonly StatsReport[];

/** What narrows any report. */
const narrowing = {
  session: SessionNumber,
  ...storyFilters,
  character: either(Name, list(Name, MAX_NAMED)),
  from: isoTime,
  to: isoTime,
};

export const statsFields = { by: Grouping, ...narrowing };
const StatsOptions = shape({}, statsFields);
export type StatsOptions = TypeOf<typeof StatsOptions>;

const Asked = shape({ report: oneOf(...REPORTS) });

export const stats = <R extends StatsReport>(
  context: Context,
  chronicle: string,
  report: R,
  input: unknown = {},
): Promise<StatRow<R>[]> =>
  within(context, chronicle, (db, scope) => {
    decoded(Asked, { report });
    const { by = "chronicle", character, ...filter } = decoded(StatsOptions, input);
    return statRows(db, scope, report, by, { ...filterOf(db, scope, filter), ...membersOf(db, scope, character) });
  });

export const timelineFields = { ...narrowing, mended: boolean, limit: between(1, MAX_PAGE), cursor: Name };
const TimelineOptions = shape({}, timelineFields);
export type TimelineOptions = TypeOf<typeof TimelineOptions>;

export const timeline = (context: Context, chronicle: string, input: unknown = {}): Promise<Page<TimelineRow>> =>
  within(context, chronicle, (db, scope) => {
    const { limit = MAX_PAGE, character, ...given } = decoded(TimelineOptions, input);
    const filter = { ...filterOf(db, scope, given), ...membersOf(db, scope, character) };
    return pageOf(timelineRows(db, scope, filter, limit + 1), limit, ({ seq }) => String(seq));
  });

/** A file's rows all have the same columns, and its flags are 0 or 1. */
const flat = ({ place, differs, approximate, ...row }: TimelineRow, mended = false): FlatRow =>
  mended
    ? { ...row, place: place ?? row.seq, differs: Number(differs ?? 0), approximate: Number(approximate ?? 0) }
    : row;

/** A whole report, for a file. A refusal comes before the first row. */
export const statsTable = async (
  context: Context,
  chronicle: string,
  table: StatsReport | "timeline",
  options: StatsOptions & TimelineOptions,
): Promise<Rows> => {
  const fields = Object.keys((table === "timeline" ? TimelineRow : STAT_ROWS[table]).schema.properties ?? {});
  const times: string[] = timesOf(decoded(shape({ by: Grouping }), { by: options.by ?? "chronicle" }).by, options);
  const columns = fields.filter((field) =>
    field in mendedFields ? options.mended : !(field in storyFilters) || times.includes(field),
  );
  if (table !== "timeline") return { columns, pages: [await offload(context, stats, chronicle, table, options)] };
  let page = await offload(context, timeline, chronicle, options);
  const rows = (): FlatRow[] => page.rows.map((row) => flat(row, options.mended));
  async function* pages(): AsyncGenerator<readonly FlatRow[]> {
    for (yield rows(); page.next !== null; yield rows()) {
      await breathe();
      page = await offload(context, timeline, chronicle, { ...options, cursor: page.next }).catch(
        failingIn(context.lang),
      );
    }
  }
  return { columns, pages: pages() };
};
