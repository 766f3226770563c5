import { Name } from "../../../domain/commands.ts";
import { LIMITS } from "../../../domain/limits.ts";
import type { Findings } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { onSheets } from "../../../wording/import-sheets.ts";
import { joined, type Text } from "../../../wording/text.ts";
import type { Column, Header, Line } from "./columns.ts";
import { countOf, isErrorValue, isNotApplicable, isPlaceholder, roleOf, yesOrNo } from "./values.ts";

const tidied = (cell: string): string =>
  (/^[ -~]*$/.test(cell) ? cell : cell.replace(/\r\n?/g, "\n").replaceAll("\u200b", "").normalize()).trim();

const oneLine = (cell: string): string => cell.replace(/\s+/g, " ");

const REQUIRED: readonly Column[] = ["character", "amount"];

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
    if (raw !== null && !isErrorValue(cell)) return isNotApplicable(cell) ? "" : cell;
    this.faults.push(importing.noValue(column));
    return null;
  }

  /** What a cell means, unless it is empty. */
  meaning<A>(column: Column, read: (cell: string) => A | undefined, fault: (cell: string) => Text): A | undefined {
    const cell = this.text(column);
    const meaning = cell ? read(cell) : undefined;
    if (cell === null || meaning !== undefined) return meaning;
    if (cell && !isPlaceholder(cell)) this.faults.push(fault(cell));
    else if (REQUIRED.includes(column)) this.faults.push(importing.blank(column));
    return meaning;
  }

  words(column: Column, limit: number): string | undefined {
    const read = (cell: string): string | undefined => {
      const words = column === "note" || column === "secret" ? cell : oneLine(cell);
      return words.length <= limit || Array.from(words).length <= limit ? words : undefined;
    };
    return this.meaning(column, read, () => importing.tooLong(column, limit));
  }

  whole(column: Column, most: number, read = countOf): number | undefined {
    const within = (cell: string): number | undefined => {
      const number = read(cell);
      return number !== undefined && number <= most ? number : undefined;
    };
    return this.meaning(column, within, (cell) => importing.notWhole(column, cell, most));
  }

  name(): string | undefined {
    const read = (cell: string): string | undefined =>
      Name.is(oneLine(cell)) && /[\p{L}\p{N}]/u.test(cell) ? oneLine(cell) : undefined;
    return this.meaning("character", read, (cell) => importing.badName(oneLine(cell), LIMITS.name));
  }

  /** Whether the row's character is an NPC, by either of the columns that may say. */
  npc(): boolean | undefined {
    const said = (column: "npc" | "pc"): boolean | undefined => {
      const read = (cell: string): boolean | undefined => {
        const yes = yesOrNo(cell);
        return yes === undefined ? roleOf(cell) : yes === (column === "npc");
      };
      return this.meaning(column, read, (cell) => importing.badCell(column, cell, onSheets.expected.npc));
    };
    return this.agreed(["npc", said("npc")], ["pc", said("pc")]);
  }

  /** What two columns say of one thing, unless they differ. */
  agreed<A>([first, a]: [Column, A | undefined], [second, b]: [Column, A | undefined]): A | undefined {
    if (a !== undefined && b !== undefined && a !== b) this.faults.push(importing.disagree(first, second));
    return a ?? b;
  }

  /** The row's faults make one problem. */
  report(findings: Findings): void {
    if (this.faults.length > 0) findings.problem(this.#line.line, joined(this.faults, " "));
  }
}
