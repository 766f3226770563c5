import { stringify } from "csv-stringify/sync";
import { oneOf, shape, type TypeOf } from "../../domain/codec.ts";
import type { Cell, Rows } from "../../ledger/door.ts";

export const formatFields = {
  format: oneOf("csv", "jsonl"),
  /** Excel expects semicolons where the decimal mark is a comma. */
  delimiter: oneOf("comma", "semicolon"),
};
export const Format = shape({}, formatFields);
export type Format = TypeOf<typeof Format>;

/** Without it, Excel reads UTF-8 as the local code page. */
const BYTE_ORDER_MARK = "\ufeff";

/** The library guards a cell's first character. This guards one after blanks, or after a separator that a reader may split on. */
const inert = (cell: string): string => cell.replace(/^(?=\s+[-+=@])|[,;\t\r\n](?=[ "]*=)/g, "$&'");

/** Text that needs neither quotes nor a guard, as most cells are. */
const PLAIN = /^(\w[\w :.-]*)?$/;

/** Writes rows as CSV. The library takes a microsecond a cell, so it gets only those that need it, and each of them once. */
const csvLines = (delimiter: string, rows: readonly (readonly (Cell | undefined)[])[]): string => {
  const options = { delimiter, eof: false, quoted_match: /[\r\n]/, escape_formulas: true, cast: { string: inert } };
  const written = new Map<string, string>();
  const write = (cell: Cell | undefined) => {
    if (typeof cell !== "string" || PLAIN.test(cell)) return cell;
    if (!written.has(cell)) written.set(cell, stringify([[cell]], options));
    return written.get(cell);
  };
  return rows.map((row) => `${row.map(write).join(delimiter)}\r\n`).join("");
};

/** A table as the text of a file, a page at a time. */
export async function* encode({ columns, pages }: Rows, { format = "csv", delimiter }: Format): AsyncGenerator<string> {
  const between = delimiter === "semicolon" ? ";" : ",";
  if (format === "csv") yield BYTE_ORDER_MARK + csvLines(between, [columns]);
  for await (const rows of pages) {
    yield format === "csv"
      ? csvLines(
          between,
          rows.map((row) => columns.map((column) => row[column])),
        )
      : rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  }
}
