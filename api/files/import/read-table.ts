import { type Content, type Findings, IMPORT_LIMITS, type ImportOptions, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { Cells } from "./cells.ts";
import { columnsOf, findHeader, type Header, HEADER_WITHIN, type Line, meaningsIn, repeats } from "./columns.ts";
import { readDelimited } from "./delimited.ts";
import type { Form } from "./form.ts";
import { LogReader } from "./log-reader.ts";
import { RosterReader } from "./roster-reader.ts";
import { isUnit, roleOf } from "./values.ts";
import { readSheet } from "./xlsx/workbook.ts";

const headerAmong = (lines: readonly Line[], { columns }: ImportOptions): Header => {
  const meanings = meaningsIn(columns);
  if (typeof meanings === "string") throw new Unreadable(importing.badMeaning(meanings));
  const header = findHeader(lines, meanings);
  if (!header) throw new Unreadable(importing.noHeader);
  // Where unread columns could be the missing ones, a report offers them.
  if (header.missing.length > header.unread.length)
    throw new Unreadable(importing.missingColumns(header.line, header.missing));
  if (header.repeated.length > 0) throw new Unreadable(importing.repeatedColumns(header.line, header.repeated));
  return header;
};

/** Leaving out damage, blood or who is an NPC would give a wrong sheet or tell a secret, so such a column stops the import. */
const reportUnread = (
  { of, line, unread, missing }: Header,
  namingNpcs: ReadonlySet<number>,
  findings: Findings,
): void => {
  const headings = (stops: boolean): string[] =>
    unread.filter(({ vital, index }) => (vital || namingNpcs.has(index)) === stops).map(({ heading }) => heading);
  const [vital, others] = [headings(true), headings(false)];
  if (missing.length > 0) findings.problem(line, importing.missingColumns(line, missing));
  if (vital.length > 0) findings.problem(line, importing.vitalColumns(vital));
  if (missing.length + vital.length > 0) findings.need("columns");
  if (others.length > 0) findings.warn(line, importing.ignoredColumns(others));
  findings.unread = { headings: [...vital, ...others], meanings: columnsOf(of) };
};

const isUnits = ({ at }: Header, { cells }: Line): boolean => {
  const filled = [...at.values()].flatMap((index) => cells[index]?.trim() || []);
  return filled.length > 0 && filled.every(isUnit);
};

/** A merged cell holds for each of its rows, unless it is a heading. An amount could be each row's or their sum, so it stays empty. */
const filledIn = ({ line: header, at }: Header, line: Line): Line => {
  if (!line.merged?.length) return line;
  const cells = [...line.cells];
  for (const { index, from, cell } of line.merged) if (from > header && index !== at.get("amount")) cells[index] = cell;
  return { ...line, cells };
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
  const namingNpcs = new Set<number>();
  let count = 0;
  let table: { header: Header; reader: LogReader | RosterReader } | undefined;

  const readRow = (line: Line, { header, reader }: NonNullable<typeof table>): void => {
    if (header.missing.length > 0 || repeats(header, line) || (count === 0 && isUnits(header, line))) return;
    for (const { index } of header.unread) {
      const cell = line.cells[index];
      if (cell && cell.length < 10 && roleOf(cell)) namingNpcs.add(index);
    }
    if (++count > IMPORT_LIMITS.rows) throw new Unreadable(importing.tooManyRows(IMPORT_LIMITS.rows));
    onRead(count);
    const cells = new Cells(header, filledIn(header, line));
    if (form.is === "text" && spillsOver(header, line)) cells.faults.push(importing.extraCells);
    else reader.read(line.line, cells);
    cells.report(findings);
  };

  const start = (): NonNullable<typeof table> => {
    const header = headerAmong(first, options);
    const reader = header.of === "log" ? new LogReader(options.dates, findings) : new RosterReader(header, findings);
    for (const line of first.slice(first.findIndex(({ line }) => line === header.line)))
      readRow(line, { header, reader });
    return { header, reader };
  };

  const onLine = (line: Line): void => {
    if (table) readRow(line, table);
    else if (first.push(line) === HEADER_WITHIN) table = start();
  };

  await (form.is === "workbook" ? readSheet(form.bytes, options.sheet, onLine) : readDelimited(form.file, onLine));
  const { header, reader } = table ?? start();
  const dates = reader instanceof LogReader ? reader.settledOrder : undefined;
  if (dates) return readTable(form, { ...options, dates }, findings.cleared(), onRead);
  reportUnread(header, namingNpcs, findings);
  return reader.content(count);
};
