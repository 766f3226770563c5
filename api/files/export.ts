import { stringify } from "csv-stringify/sync";
import { oneOf, shape, type TypeOf } from "../../domain/codec.ts";
import type { Rows } from "../../ledger/door.ts";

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

/** A table as the text of a file, a page at a time. */
export async function* encode({ columns, pages }: Rows, { format = "csv", delimiter }: Format): AsyncGenerator<string> {
  const csv = {
    delimiter: delimiter === "semicolon" ? ";" : ",",
    record_delimiter: "windows",
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    cast: { string: inert },
  };
  if (format === "csv") yield BYTE_ORDER_MARK + stringify([[...columns]], csv);
  for await (const rows of pages) {
    yield format === "csv"
      ? stringify(
          rows.map((row) => columns.map((column) => row[column])),
          csv,
        )
      : rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  }
}
