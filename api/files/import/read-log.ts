import { LIMITS } from "../../../domain/limits.ts";
import {
  type Findings,
  IMPORT_LIMITS,
  type ImportOptions,
  type Log,
  LogRows,
  Unreadable,
} from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { explain } from "../../../wording/rules.ts";
import { findHeader, type Header, HEADER_WITHIN, headerOf, type Line, repeats } from "./columns.ts";
import { readDelimited } from "./delimited.ts";
import { RowReader } from "./row-reader.ts";
import { readSheet } from "./xlsx/workbook.ts";

/** With room for several spellings of each character. */
const MOST_NAMES = 4 * LIMITS.characters;

const noHeader = (above: readonly Line[]): Unreadable => {
  const closest = findHeader(above);
  return new Unreadable(closest ? importing.missingColumns(closest.line, closest.missing) : importing.noHeader);
};

/** In text, a cell past the header's last means that a delimiter inside a cell has shifted the rest. */
const spillsOver = ({ headings }: Header, { cells }: Line): boolean =>
  cells.slice(headings.length).some((cell) => cell?.trim());

export const readLog = async (
  path: string,
  form: "text" | "workbook",
  options: ImportOptions,
  findings: Findings,
  onRead: (count: number) => void,
): Promise<Log> => {
  const above: Line[] = [];
  const rows = new LogRows();
  const names = new Set<string>();
  let count = 0;
  let table: { header: Header; reader: RowReader } | undefined;

  const seekHeader = (line: Line): void => {
    const header = headerOf(line);
    if (header.missing.length > 0) {
      if (above.push(line) === HEADER_WITHIN) throw noHeader(above);
      return;
    }
    if (header.repeated.length > 0) throw new Unreadable(importing.repeatedColumns(header.line, header.repeated));
    if (header.ignored.length > 0) findings.warn(header.line, importing.ignoredColumns(header.ignored));
    table = { header, reader: new RowReader(header, options.dates, findings) };
  };

  const readRow = (line: Line, header: Header, reader: RowReader): void => {
    if (++count > IMPORT_LIMITS.rows) throw new Unreadable(importing.tooManyRows(IMPORT_LIMITS.rows));
    onRead(count);
    const shifted = form === "text" && spillsOver(header, line);
    if (shifted) findings.problem(line.line, importing.extraCells);
    const row = shifted ? undefined : reader.read(line);
    if (!row) return;
    rows.push(row);
    if (names.add(row.name).size > MOST_NAMES)
      throw new Unreadable(explain({ code: "not-allowed", reason: "chronicleFull", limit: LIMITS.characters }));
  };

  const onLine = (line: Line): void => {
    if (!table) seekHeader(line);
    else if (!repeats(table.header, line)) readRow(line, table.header, table.reader);
  };

  await (form === "text" ? readDelimited(path, onLine) : readSheet(path, options.sheet, onLine));
  if (!table) throw noHeader(above);
  return { rows, names, count };
};
