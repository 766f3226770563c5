import { IMPORT_LIMITS, Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import { isEmpty, type Line } from "../columns.ts";
import type { Attributes, Visitor } from "./parts.ts";
import { dateOfSerial } from "./serials.ts";
import { Gatherer, textAllowance } from "./strings.ts";

/** What a workbook's sheets have in common. */
export interface Shared {
  readonly strings: readonly string[];
  readonly dateStyles: readonly boolean[];
  readonly from1904: boolean;
}

/** Columns beyond this are not read. */
export const WIDEST = 256;

/** From a reference such as AB12, counted from 0. */
export const columnOf = (reference: string): number =>
  Array.from(/^[A-Z]{1,3}/.exec(reference)?.[0] ?? "A").reduce((n, letter) => n * 26 + letter.charCodeAt(0) - 64, 0) -
  1;

const valueOf = ({ t: type = "n", s: style }: Attributes, text: string, formula: boolean, shared: Shared) => {
  if (type === "e" || (formula && text === "" && type !== "str")) return null;
  if (type === "b") return text === "1" ? "TRUE" : "FALSE";
  if (text === "" || (type !== "s" && type !== "n")) return text;
  const number = Number(text);
  if (type === "s") return shared.strings[number] ?? null;
  const date = shared.dateStyles[Number(style ?? 0)] ? dateOfSerial(number, shared.from1904) : undefined;
  // A spreadsheet shows 15 digits, and a formula's result may be off in the 17th.
  return date ?? String(Number(number.toPrecision(15)));
};

/** Hands over each row that is not empty, with its cells as a CSV file would hold them. */
export const sheetVisitor = (shared: Shared, onLine: (line: Line) => void): Visitor => {
  const gatherer = new Gatherer();
  const spend = textAllowance();
  let cells: (string | null)[] = [];
  let cell: Attributes = {};
  let [rows, line, column, formula] = [0, 0, -1, false];
  return {
    open: (tag, attributes) => {
      gatherer.open(tag);
      if (tag === "f") formula = true;
      if (tag === "c") {
        [cell, formula] = [attributes, false];
        column = attributes.r === undefined ? column + 1 : columnOf(attributes.r);
      }
      if (tag === "row") {
        if (++rows > IMPORT_LIMITS.lines) throw new Unreadable(importing.tooManyLines(IMPORT_LIMITS.lines));
        [cells, column] = [[], -1];
        line = /^\d{1,9}$/.test(attributes.r ?? "") ? Number(attributes.r) : line + 1;
      }
    },
    text: gatherer.text,
    close: (tag) => {
      gatherer.close(tag);
      if (tag === "c") {
        const value = valueOf(cell, gatherer.take(), formula, shared);
        spend(value?.length ?? 0);
        if (value !== "" && column < WIDEST) cells[column] = value;
      }
      if (tag === "row" && !isEmpty({ line, cells })) onLine({ line, cells });
    },
  };
};
