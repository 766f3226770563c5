import { setImmediate as breathe } from "node:timers/promises";
import { between, isoTime, oneOf, shape, type TypeOf } from "../../domain/codec.ts";
import { Name, SessionNumber } from "../../domain/commands.ts";
import {
  Grouping,
  type StatsReport,
  STAT_ROWS,
  type StatRow,
  statRows,
  TimelineRow,
  timelineRows,
} from "../../projections/queries/stats.ts";
import type { Page } from "../../projections/scope.ts";
import { decoded } from "../failure.ts";
import { offload } from "../threads/offload.ts";
import type { Rows } from "./exports.ts";
import { filterOf, MAX_PAGE, paged } from "./queries.ts";
import { type Context, within } from "./scope.ts";

export const REPORTS = [
  "summary",
  "sources",
  "attackers",
  "purposes",
  "rulings",
] as const satisfies readonly StatsReport[];

export const statsFields = { by: Grouping, session: SessionNumber, character: Name };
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
    const { by = "chronicle", ...filter } = decoded(StatsOptions, input);
    return statRows(db, scope, report, by, filterOf(db, scope, filter));
  });

export const timelineFields = {
  session: SessionNumber,
  character: Name,
  from: isoTime,
  to: isoTime,
  limit: between(1, MAX_PAGE),
  cursor: Name,
};
const TimelineOptions = shape({}, timelineFields);
export type TimelineOptions = TypeOf<typeof TimelineOptions>;

const timelinePage = paged<TimelineRow>(timelineRows, ({ seq }) => String(seq));

export const timeline = async (
  context: Context,
  chronicle: string,
  input: unknown = {},
): Promise<Page<TimelineRow>> => {
  const { limit = MAX_PAGE, ...filter } = decoded(TimelineOptions, input);
  return timelinePage(context, chronicle, { ...filter, limit });
};

/** A whole report, for a file. A refusal comes before the first row. */
export const statsTable = async (
  context: Context,
  chronicle: string,
  table: StatsReport | "timeline",
  options: StatsOptions & TimelineOptions,
): Promise<Rows> => {
  const columns = Object.keys((table === "timeline" ? TimelineRow : STAT_ROWS[table]).schema.properties ?? {});
  if (table !== "timeline") return { columns, pages: [await offload(context, stats, chronicle, table, options)] };
  let page = await offload(context, timeline, chronicle, options);
  async function* pages(): AsyncGenerator<readonly TimelineRow[]> {
    for (yield page.rows; page.next !== null; yield page.rows) {
      await breathe();
      page = await offload(context, timeline, chronicle, { ...options, cursor: page.next });
    }
  }
  return { columns, pages: pages() };
};
