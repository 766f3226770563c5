import { pipeline } from "node:stream/promises";
import { list, shape } from "../../../domain/codec.ts";
import { idOf } from "../../../domain/ids.ts";
import {
  EXPORT_TABLES,
  exportFields,
  type ExportTable,
  REPORTS,
  type Rows,
  STAT_ROWS,
  statsFields,
  type StatsReport,
  timelineFields,
  TimelineRow,
} from "../../../ledger/door.ts";
import { type Format, formatFields } from "../../files/export.ts";
import { sendJson } from "../problem.ts";
import { type Call, CHRONICLE, route, ROW_FILES, sendRows, TEXT } from "../route.ts";

const download = ({ path, response }: Call, name: string, rows: Rows, format: Format) =>
  sendRows(response, `${idOf(path.chronicle)}-${name}`, rows, format);

const SUMMARIES: Readonly<Record<StatsReport, string>> = {
  summary: "Damage, healing, blood, incapacitations, overflows and rulings",
  sources: "Damage taken, by source",
  attackers: "Damage dealt, by attacker",
  purposes: "Blood spent, by purpose",
  rulings: "Rulings, by outcome",
  feeding: "Blood gained, by source",
};

const reportRoute = (report: StatsReport) =>
  route(
    {
      operation: `stats-${report}`,
      path: `${CHRONICLE}/stats/${report}`,
      summary: SUMMARIES[report],
      query: shape({}, { ...statsFields, ...formatFields }),
      gives: { "application/json": { type: "array", items: STAT_ROWS[report].schema }, ...ROW_FILES },
    },
    async (call) => {
      const { ledger, path, query, response } = call;
      const { format, delimiter, ...options } = query;
      if (format) await download(call, report, await ledger.statsTable(path.chronicle, report, options), query);
      else sendJson(response, 200, await ledger.stats(path.chronicle, report, options));
    },
  );

/** The rows stand bare, as dashboards take them, so the way to the next page is a header. */
const timelineRoute = route(
  {
    operation: "stats-timeline",
    path: `${CHRONICLE}/stats/timeline`,
    summary: "Health, penalty and blood after each entry. A Link header leads to the next page; a file holds them all",
    query: shape({}, { ...timelineFields, ...formatFields }),
    gives: { "application/json": list(TimelineRow).schema, ...ROW_FILES },
  },
  async (call) => {
    const { ledger, path, query, request, response } = call;
    const { format, delimiter, ...filter } = query;
    if (format) return download(call, "timeline", await ledger.statsTable(path.chronicle, "timeline", filter), query);
    const { rows, next } = await ledger.timeline(path.chronicle, filter);
    if (next !== null) {
      const search = new URLSearchParams(request.url.split("?")[1]);
      search.set("cursor", next);
      response.links({
        next: `/v1/chronicles/${encodeURIComponent(idOf(path.chronicle))}/stats/timeline?${search.toString()}`,
      });
    }
    sendJson(response, 200, rows);
  },
);

const exportRoute = (table: ExportTable) =>
  route(
    {
      operation: `export-${table}`,
      path: `${CHRONICLE}/export/${table}`,
      summary: `The SQL view "${table}" as a file. Its Vitae-Cursor header is the cursor for the next export`,
      query: shape({}, { ...exportFields, ...formatFields }),
      gives: ROW_FILES,
    },
    async (call) => {
      const rows = await call.ledger.export(call.path.chronicle, table, { cursor: call.query.cursor });
      call.response.setHeader("Vitae-Cursor", rows.cursor);
      await download(call, table, rows, call.query);
    },
  );

const SQLITE = "application/vnd.sqlite3";

const sqliteRoute = route(
  {
    operation: "export-sqlite",
    path: `${CHRONICLE}/export/sqlite`,
    summary: "All the SQL views as one SQLite file",
    gives: { [SQLITE]: TEXT },
  },
  async ({ ledger, path, response }) => {
    const { bytes } = await ledger.exportSqlite(path.chronicle);
    await pipeline(bytes, response.attachment(`${idOf(path.chronicle)}.db`).type(SQLITE));
  },
);

export const analyticsRoutes = [
  ...REPORTS.map(reportRoute),
  timelineRoute,
  ...EXPORT_TABLES.map(exportRoute),
  sqliteRoute,
];
