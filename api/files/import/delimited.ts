import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { IMPORT_LIMITS, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { findHeader, HEADER_WITHIN, type Line } from "./columns.ts";
import type { TextFile } from "./text.ts";

const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  record_delimiter: "\n",
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
  max_record_size: IMPORT_LIMITS.rowBytes,
  // Empty cells do not count toward that size. Past the widest spreadsheet, their delimiters do.
  ignore_last_delimiters: 20_000,
};

/** The delimiter under which the most headings appear. Counting commas would be misled by notes and by "2,0". */
const delimiterOf = (head: string): string => {
  const headings = DELIMITERS.map((delimiter) => {
    const records = parseAll(head, {
      ...LENIENT,
      delimiter,
      skip_records_with_error: true,
      skip_records_with_empty_values: true,
      to: HEADER_WITHIN,
    });
    return findHeader(records.map((cells) => ({ line: 0, cells })))?.at.size ?? 0;
  });
  return DELIMITERS[headings.indexOf(Math.max(...headings))] ?? ",";
};

const breaksIn = (text: string): number => (text.includes("\n") ? text.split("\n").length - 1 : 0);

/** A quote left open runs on to the next quote in the file, and would take the rows between for part of a note. */
const swallowsRows = (cell: string, delimiter: string): boolean =>
  cell.startsWith('"') && cell.slice(cell.indexOf("\n")).split(delimiter).length > 2 && cell.includes("\n");

/** A table that was pasted from a chat may still have the code fence around it. */
const isFence = ([first = "", ...rest]: string[]): boolean => rest.length === 0 && /^```\w*\s*$/.test(first);

/** An empty row, or the line of dashes under a Markdown table's header. */
const isRule = (cells: readonly string[]): boolean => cells.every((cell) => /^\s*(:?-+:?\s*)?$/.test(cell));

const unemphasised = (cell: string): string => cell.replace(/^(\*\*|__|`)(.+)\1\s*$/, "$2");

/** The parser leaves the quotes on a cell that has spaces after them. */
const unquoted = (cell: string): string => (cell.startsWith('"') ? cell.replace(/^"(.*)"[ \t]+$/s, "$1") : cell);

/** A pass of its own, since counting lines is far quicker than parsing them. */
const mustHaveFewLines = async (file: TextFile): Promise<void> => {
  let lines = 0;
  for await (const text of file.pieces()) {
    if ((lines += breaksIn(text)) > IMPORT_LIMITS.lines)
      throw new Unreadable(importing.tooManyLines(IMPORT_LIMITS.lines));
  }
};

/** Reads CSV or TSV, and hands over each row that is not empty. */
export const readDelimited = async (file: TextFile, onLine: (line: Line) => void): Promise<void> => {
  const delimiter = delimiterOf(file.head);
  await mustHaveFewLines(file);
  // The parser's own count tells where a row ends, and a problem is reported where its row starts.
  let taken = 0;
  const nextLine = (): number => taken + parser.info.empty_lines + 1;
  const onRecord = (record: string[]): null => {
    const line = nextLine();
    if (record.some((cell) => swallowsRows(cell, delimiter))) throw new Unreadable(importing.openQuote(line));
    const row = { line, cells: record.map(delimiter === "|" ? (cell) => unemphasised(unquoted(cell)) : unquoted) };
    if (!isRule(row.cells) && !isFence(record)) onLine(row);
    taken += record.reduce((lines, cell) => lines + breaksIn(cell), 1);
    return null;
  };
  const parser = parse({ ...LENIENT, delimiter, on_record: onRecord });
  const feed = async (): Promise<void> => {
    for await (const piece of file.pieces()) {
      await new Promise((taken, failed) => parser.write(piece, (error) => (error ? failed(error) : taken(null))));
    }
    parser.end();
  };
  try {
    await Promise.all([new Promise((ended, failed) => parser.on("end", ended).on("error", failed).resume()), feed()]);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Unreadable(importing[error.code === "CSV_MAX_RECORD_SIZE" ? "longRow" : "openQuote"](nextLine()));
  }
};
