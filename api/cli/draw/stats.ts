import type { Cell, FlatRow } from "../../../ledger/door.ts";
import { STAT_HEADINGS } from "../../../wording/cli.ts";
import type { Lang } from "../../../wording/text.ts";
import { paint, plain } from "../terminal.ts";
import { columns, localTime } from "./columns.ts";

const LEADING = ["session", "night", "fight", "turn"];

const cellOf = (name: string, value: Cell | undefined): string =>
  name === "occurredAt" ? localTime(String(value)) : plain(String(value ?? "-"));

/** The columns that a person reads: those with a heading, and something in them. */
export const drawStats = (names: readonly string[], rows: readonly FlatRow[], lang: Lang): string[] => {
  // A file has the story's times last, where they disturb no older column.
  const shown = [...new Set([...LEADING.filter((name) => names.includes(name)), ...names])].filter(
    (name) => name in STAT_HEADINGS && rows.some((row) => row[name] !== null),
  );
  const isFigure = shown.map((name) => rows.some((row) => typeof row[name] === "number"));
  const headings = shown.map((name) => paint.bold(STAT_HEADINGS[name]?.[lang] ?? name));
  const cells = rows.map((row) => shown.map((name) => cellOf(name, row[name])));
  return rows.length === 0 ? [] : columns([headings, ...cells], (column) => isFigure[column] === true);
};
