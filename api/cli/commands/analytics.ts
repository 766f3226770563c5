import { writeFile } from "node:fs/promises";
import { EXPORT_TABLES, type FlatRow, REPORTS, type Rows, statsFields } from "../../../ledger/door.ts";
import { type Given, misused, param } from "../../../verbs/params.ts";
import { characters, choice, number, oneOf, text, toggle, word } from "../../../verbs/words.ts";
import { cli } from "../../../wording/cli.ts";
import { DASHBOARD_HELP, dashboards } from "../../../wording/dashboards.ts";
import { DELIMITER_WORD, FLAG, HELP } from "../../../wording/help.ts";
import type { Format } from "../../files/export.ts";
import { inChronicle } from "../command.ts";
import { drawStats } from "../draw/stats.ts";
import type { Shell } from "../shell.ts";
import { complain, plainLines, withProgress, write } from "../terminal.ts";
import { FILTERS } from "./history.ts";

const delimiter = { ...choice(DELIMITER_WORD), expected: FLAG.delimiter };

export const FORMAT = {
  format: param("--format <format>", oneOf("csv", "jsonl"), FLAG.format),
  delimiter: param("--delimiter <name>", delimiter, FLAG.delimiter),
};

export const OVERWRITE = param("--overwrite", toggle, FLAG.overwrite);

const encoded = async (rows: Rows, format: Format) => (await import("../../files/export.ts")).encode(rows, format);

export const printFile = async (chunks: AsyncIterable<string>): Promise<void> => {
  for await (const chunk of chunks) await write(process.stdout.isTTY ? plainLines(chunk) : chunk);
};

/** As a file if a format is asked for, and otherwise drawn. */
export const showRows = async (
  { show }: Shell,
  table: Rows,
  { format, delimiter }: Given<typeof FORMAT>,
  draw: (rows: FlatRow[]) => string[],
): Promise<void> => {
  if (format) return printFile(await encoded(table, { format, delimiter }));
  const rows: FlatRow[] = [];
  for await (const page of table.pages) for (const row of page) rows.push(row);
  return show(rows, () => draw(rows));
};

export const stats = inChronicle(
  HELP.stats,
  {
    report: param("[report]", oneOf(...REPORTS, "timeline")),
    by: param(
      "--by <grouping>",
      word(statsFields.by, FLAG.by, ([by]) => by),
      FLAG.by,
    ),
    session: FILTERS.session,
    night: FILTERS.night,
    fight: FILTERS.fight,
    turn: FILTERS.turn,
    character: param("--character <names>", characters, FLAG.onlyCharacters),
    from: FILTERS.from,
    to: FILTERS.to,
    mended: param("--mended", toggle, FLAG.mendedTimeline),
    ...FORMAT,
  },
  async (shell, { report = "summary", format, delimiter, mended, ...filter }) => {
    const options = {
      ...filter,
      by: filter.by ?? (report === "summary" ? "character" : undefined),
      ...(report === "timeline" && { mended }),
    };
    const table = await shell.ledger.statsTable(shell.chronicle, report, options);
    return showRows(shell, table, { format, delimiter }, (rows) => drawStats(table.columns, rows, shell.lang));
  },
);

const EXPORT = {
  name: param("[table]", oneOf(...EXPORT_TABLES)),
  format: param("--format <format>", oneOf("csv", "jsonl", "sqlite"), DASHBOARD_HELP.format),
  delimiter: FORMAT.delimiter,
  npcs: param("--no-npcs", toggle, DASHBOARD_HELP.noNpcs),
  cursor: param("--cursor <seq>", number, FLAG.cursor),
  output: param("-o, --output <file>", text, FLAG.output),
  overwrite: OVERWRITE,
};

export const exportRows = inChronicle(HELP.export, EXPORT, async (shell, values) => {
  const { name, cursor, output, overwrite, delimiter, npcs } = values;
  const { format = shell.settings.json || /\.(nd)?jsonl?$/i.test(output ?? "") ? "jsonl" : "csv" } = values;
  const { chronicle } = shell;
  const reader = npcs ? shell.ledger : shell.ledger.as({ name: shell.ledger.caller.name, role: "viewer", chronicle });
  if (format === "sqlite") {
    if (output === undefined || name !== undefined || cursor !== undefined) return misused(dashboards.wholeFileOnly);
    let written = 0;
    await shell.ledger.writeFile(output, { overwrite }, async (handle) => {
      const { rows, bytes } = await reader.exportSqlite(chronicle);
      await writeFile(handle, bytes);
      written = rows;
    });
    complain(dashboards.exported(written, output)[shell.lang]);
    return;
  }
  const table = await reader.export(chronicle, name ?? "entries", { cursor });
  let done = 0;
  await withProgress(shell.lang, async (onProgress) => {
    async function* pages(): AsyncGenerator<readonly FlatRow[]> {
      for await (const page of table.pages) {
        yield page;
        onProgress({ step: "write", done: (done += page.length) });
      }
    }
    const chunks = await encoded({ ...table, pages: pages() }, { delimiter, format });
    if (output === undefined) await printFile(chunks);
    else await shell.ledger.writeFile(output, { overwrite }, (handle) => writeFile(handle, chunks));
  });
  complain(cli.exported(done, table.cursor)[shell.lang]);
});
