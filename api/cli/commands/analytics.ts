import { writeFile } from "node:fs/promises";
import { EXPORT_TABLES, type FlatRow, REPORTS, type Rows, type StatsOptions } from "../../../ledger/door.ts";
import { cli } from "../../../wording/cli.ts";
import { DASHBOARD_HELP, dashboards } from "../../../wording/dashboards.ts";
import { FLAG, HEADING, HELP } from "../../../wording/help.ts";
import type { Format } from "../../files/export.ts";
import { drawStats } from "../draw/stats.ts";
import type { Shell } from "../shell.ts";
import { complain, plainLines, withProgress, write } from "../terminal.ts";
import { type Flag, numeric, readBy, type Verbs } from "../verbs.ts";
import { choice, Misuse } from "../words.ts";
import { SESSION, SPAN } from "./history.ts";

const DELIMITER: Flag = [
  "--delimiter <name>",
  FLAG.delimiter,
  readBy((word) => (word === ";" ? "semicolon" : choice(["comma", "semicolon"])(word))),
];

export const FORMAT: readonly Flag[] = [
  ["--format <format>", FLAG.format, readBy(choice(["csv", "jsonl"]))],
  DELIMITER,
];

const CHARACTERS: Flag = [
  "--character <names>",
  FLAG.onlyCharacters,
  readBy<string[]>((word, earlier = []) => [...earlier, ...word.split(",")]),
];

export const encoded = async (rows: Rows, format: Format) =>
  (await import("../../files/export.ts")).encode(rows, format);

export const printFile = async (chunks: AsyncIterable<string>): Promise<void> => {
  for await (const chunk of chunks) await write(process.stdout.isTTY ? plainLines(chunk) : chunk);
};

const stats = async (
  shell: Shell,
  word = "summary",
  {
    format,
    delimiter,
    mended,
    ...flags
  }: Format & StatsOptions & { readonly mended?: boolean } & { readonly character?: readonly string[] },
): Promise<void> => {
  const report = choice([...REPORTS, "timeline"])(word);
  const by = flags.by ?? (report === "summary" ? "character" : undefined);
  const character = flags.character && (await Promise.all(flags.character.map((name) => shell.character(name))));
  const options = { ...flags, by, character, ...(report === "timeline" && { mended }) };
  const table = await shell.ledger.statsTable(await shell.chronicle(), report, options);
  if (format) return printFile(await encoded(table, { format, delimiter }));
  const rows: FlatRow[] = [];
  for await (const page of table.pages) for (const row of page) rows.push(row);
  return shell.show(rows, () => drawStats(table.columns, rows, shell.lang));
};

interface ExportFlags extends Omit<Format, "format"> {
  readonly format?: Format["format"] | "sqlite";
  readonly cursor?: number;
  readonly output?: string;
  readonly overwrite?: boolean;
  readonly npcs?: boolean;
}

const formatOf = ({ settings }: Shell, { format, output = "" }: ExportFlags) => {
  if (format) return format;
  return settings.json || /\.(nd)?jsonl?$/i.test(output) ? "jsonl" : "csv";
};

const exportRows = async (shell: Shell, word: string | undefined, flags: ExportFlags): Promise<void> => {
  const { cursor, output, overwrite, delimiter, npcs } = flags;
  const [chronicle, format] = [await shell.chronicle(), formatOf(shell, flags)];
  const reader = npcs ? shell.ledger : shell.ledger.as({ name: shell.ledger.caller.name, role: "viewer", chronicle });
  if (format === "sqlite") {
    if (output === undefined || word !== undefined || cursor !== undefined) throw new Misuse(dashboards.wholeFileOnly);
    let written = 0;
    await shell.ledger.writeFile(output, { overwrite }, async (handle) => {
      const { rows, bytes } = await reader.exportSqlite(chronicle);
      await writeFile(handle, bytes);
      written = rows;
    });
    complain(dashboards.exported(written, output)[shell.lang]);
    return;
  }
  const table = await reader.export(chronicle, choice(EXPORT_TABLES)(word ?? "entries"), { cursor });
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
};

export const analyticsCommands = (verbs: Verbs): void => {
  verbs.add(
    "stats [report]",
    HELP.stats,
    [["--by <grouping>", FLAG.by], SESSION, CHARACTERS, ...SPAN, ["--mended", FLAG.mendedTimeline], ...FORMAT],
    stats,
  );
  verbs.under(HEADING.data);
  verbs.add(
    "export [table]",
    HELP.export,
    [
      ["--format <format>", DASHBOARD_HELP.format, readBy(choice(["csv", "jsonl", "sqlite"]))],
      DELIMITER,
      ["--no-npcs", DASHBOARD_HELP.noNpcs],
      ["--cursor <seq>", FLAG.cursor, numeric],
      ["-o, --output <file>", FLAG.output],
      ["--overwrite", FLAG.overwrite],
    ],
    exportRows,
  );
};
