import { type Content, type Findings, IMPORT_LIMITS, type ImportOptions, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { Cells } from "./cells.ts";
import { findHeader, type Header, HEADER_WITHIN, type Line, repeats } from "./columns.ts";
import { readDelimited } from "./delimited.ts";
import type { Form } from "./form.ts";
import { LogReader } from "./log-reader.ts";
import { RosterReader } from "./roster-reader.ts";
import { readSheet } from "./xlsx/workbook.ts";

const headerAmong = (lines: readonly Line[], findings: Findings): Header => {
  const header = findHeader(lines);
  if (!header) throw new Unreadable(importing.noHeader);
  if (header.missing.length > 0) throw new Unreadable(importing.missingColumns(header.line, header.missing));
  if (header.repeated.length > 0) throw new Unreadable(importing.repeatedColumns(header.line, header.repeated));
  if (header.ignored.length > 0) findings.warn(header.line, importing.ignoredColumns(header.ignored));
  return header;
};

/** In text, a cell past the header's last means that a delimiter inside a cell has shifted the rest. */
const spillsOver = ({ headings }: Header, { cells }: Line): boolean =>
  cells.slice(headings.length).some((cell) => cell?.trim());

/** Reads a log or a roster, whichever its header says that it is. */
export const readTable = async (
  form: Form,
  options: ImportOptions,
  findings: Findings,
  onRead: (count: number) => void,
): Promise<Content> => {
  const first: Line[] = [];
  let count = 0;
  let table: { header: Header; reader: LogReader | RosterReader } | undefined;

  const readRow = (line: Line, { header, reader }: NonNullable<typeof table>): void => {
    if (repeats(header, line)) return;
    if (++count > IMPORT_LIMITS.rows) throw new Unreadable(importing.tooManyRows(IMPORT_LIMITS.rows));
    onRead(count);
    const cells = new Cells(header, line);
    if (form.is === "text" && spillsOver(header, line)) cells.faults.push(importing.extraCells);
    else reader.read(line.line, cells);
    cells.report(findings);
  };

  const start = (): NonNullable<typeof table> => {
    const header = headerAmong(first, findings);
    const reader = header.of === "log" ? new LogReader(options.dates, findings) : new RosterReader(header, findings);
    for (const line of first.slice(first.findIndex(({ line }) => line === header.line)))
      readRow(line, { header, reader });
    return { header, reader };
  };

  const onLine = (line: Line): void => {
    if (table) readRow(line, table);
    else if (first.push(line) === HEADER_WITHIN) table = start();
  };

  await (form.is === "workbook" ? readSheet(form.path, options.sheet, onLine) : readDelimited(form.file, onLine));
  return (table ?? start()).reader.content(count);
};
