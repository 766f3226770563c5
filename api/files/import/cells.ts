import { Name } from "../../../domain/commands.ts";
import { LIMITS } from "../../../domain/limits.ts";
import type { Findings } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { joined, type Text } from "../../../wording/text.ts";
import type { Column, Header, Line } from "./columns.ts";
import { isErrorValue, wholeOf } from "./values.ts";

const tidied = (cell: string): string =>
  (/^[ -~]*$/.test(cell) ? cell : cell.replace(/\r\n?/g, "\n").replaceAll("\u200b", "").normalize()).trim();

const oneLine = (cell: string): string => cell.replace(/\s+/g, " ");

/** One row, read by column. A bad cell reads as undefined, and adds to the row's faults. */
export class Cells {
  readonly faults: Text[] = [];
  readonly #header: Header;
  readonly #line: Line;

  constructor(header: Header, line: Line) {
    this.#header = header;
    this.#line = line;
  }

  #raw(column: Column): string | null | undefined {
    return this.#line.cells[this.#header.at.get(column) ?? -1];
  }

  /** Null where the cell is unusable, which is then its only fault. */
  text(column: Column): string | null {
    const raw = this.#raw(column);
    const cell = raw ? tidied(raw) : "";
    if (raw !== null && !isErrorValue(cell)) return cell;
    this.faults.push(importing.noValue(column));
    return null;
  }

  require(column: Column): void {
    const raw = this.#raw(column);
    if (raw !== null && !raw?.trim()) this.faults.push(importing.blank(column));
  }

  /** What a cell means, unless it is empty. */
  meaning<A>(column: Column, read: (cell: string) => A | undefined, fault: (cell: string) => Text): A | undefined {
    const cell = this.text(column);
    const meaning = cell ? read(cell) : undefined;
    if (cell && meaning === undefined) this.faults.push(fault(cell));
    return meaning;
  }

  words(column: Column, limit: number): string | undefined {
    const read = (cell: string): string | undefined => {
      const words = column === "note" ? cell : oneLine(cell);
      return words.length <= limit || Array.from(words).length <= limit ? words : undefined;
    };
    return this.meaning(column, read, () => importing.tooLong(column, limit));
  }

  whole(column: Column, most: number, read = wholeOf): number | undefined {
    const within = (cell: string): number | undefined => {
      const number = read(cell);
      return number !== undefined && number <= most ? number : undefined;
    };
    return this.meaning(column, within, (cell) => importing.notWhole(column, cell, most));
  }

  name(): string | undefined {
    this.require("character");
    const read = (cell: string): string | undefined =>
      Name.is(oneLine(cell)) && /[\p{L}\p{N}]/u.test(cell) ? oneLine(cell) : undefined;
    return this.meaning("character", read, (cell) => importing.badName(oneLine(cell), LIMITS.name));
  }

  /** The row's faults make one problem. */
  report(findings: Findings): void {
    if (this.faults.length > 0) findings.problem(this.#line.line, joined(this.faults, " "));
  }
}
