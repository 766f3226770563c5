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
import { jsonReply, rowsReply, streamed } from "../reply.ts";
import { type Call, CHRONICLE, route, ROW_FILES, TEXT } from "../route.ts";

const download = ({ path }: Call, name: string, rows: Rows, format: Format) =>
  rowsReply(`${idOf(path.chronicle)}-${name}`, rows, format);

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
      const { ledger, path, query } = call;
      const { format, delimiter, ...options } = query;
      if (format) return download(call, report, await ledger.statsTable(path.chronicle, report, options), query);
      return jsonReply(await ledger.stats(path.chronicle, report, options));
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
    const { ledger, path, query } = call;
    const { format, delimiter, ...filter } = query;
    if (format) return download(call, "timeline", await ledger.statsTable(path.chronicle, "timeline", filter), query);
    const { rows, next } = await ledger.timeline(path.chronicle, filter);
    if (next === null) return jsonReply(rows);
    const asked = Object.entries({ ...filter, cursor: next }).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]);
    const page = `/v1/chronicles/${encodeURIComponent(idOf(path.chronicle))}/stats/timeline`;
    return { ...jsonReply(rows), headers: { Link: `<${page}?${new URLSearchParams(asked).toString()}>; rel="next"` } };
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
      return { ...download(call, table, rows, call.query), headers: { "Vitae-Cursor": String(rows.cursor) } };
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
  async ({ ledger, path }) => {
    const { bytes } = await ledger.exportSqlite(path.chronicle);
    return { type: SQLITE, saveAs: `${idOf(path.chronicle)}.db`, body: streamed(bytes) };
  },
);

export const analyticsRoutes = [
  ...REPORTS.map(reportRoute),
  timelineRoute,
  ...EXPORT_TABLES.map(exportRoute),
  sqliteRoute,
];
