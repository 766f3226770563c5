import { Name } from "../../../domain/commands.ts";
import { LIMITS } from "../../../domain/limits.ts";
import type { DateOrder, Deed, Findings, Row } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { joined, type Text } from "../../../wording/text.ts";
import type { Column, Header, Line } from "./columns.ts";
import { datesOf } from "./dates.ts";
import { actionOf, damageOf, isErrorValue, sessionOf, wholeOf } from "./values.ts";

const tidied = (cell: string): string =>
  (/^[ -~]*$/.test(cell) ? cell : cell.replace(/\r\n?/g, "\n").replaceAll("\u200b", "").normalize()).trim();

const oneLine = (cell: string): string => cell.replace(/\s+/g, " ");

/** Reads rows in the file's order: an empty session, and an empty date within a session, mean the one above. */
export class RowReader {
  readonly #header: Header;
  readonly #order: DateOrder | undefined;
  readonly #findings: Findings;
  #session: number | undefined;
  #date: string | undefined;
  #lastDates = { cell: "", dates: new Array<string>() };
  #cells: Line["cells"] = [];
  #faults: Text[] = [];

  constructor(header: Header, order: DateOrder | undefined, findings: Findings) {
    this.#header = header;
    this.#order = order;
    this.#findings = findings;
  }

  /**
   * Faults go to the findings. A row whose deed is clear is given all the same, without its bad cells, so that the
   * rules do not blame later rows for its absence.
   */
  read({ line, cells }: Line): Row | undefined {
    this.#cells = cells;
    this.#faults = [];
    this.#readWhen();
    const amount = this.#amount();
    if (amount === 0 && this.#faults.length === 0) {
      this.#findings.skip(line, importing.zero);
      return undefined;
    }
    const name = this.#name();
    const deed = this.#deed();
    const cost = this.#whole("cost", wholeOf, LIMITS.amount);
    const source = this.#words("source", LIMITS.name);
    const attacker = this.#words("attacker", LIMITS.name);
    const purpose = this.#words("purpose", LIMITS.name);
    const note = this.#words("note", LIMITS.note);
    if (this.#faults.length > 0) this.#findings.problem(line, joined(this.#faults, " "));
    if (!amount || name === undefined || !deed) return undefined;
    const [session, date] = [this.#session, this.#date];
    return { line, name, amount, session, date, cost, source, attacker, purpose, note, deed };
  }

  /** Null where the cell is unusable, which is then its only fault. */
  #cell(column: Column): string | null {
    const raw = this.#cells[this.#header.at.get(column) ?? -1];
    const cell = raw ? tidied(raw) : "";
    if (raw !== null && !isErrorValue(cell)) return cell;
    this.#faults.push(importing.noValue(column));
    return null;
  }

  #isBlank(column: Column): boolean {
    const raw = this.#cells[this.#header.at.get(column) ?? -1];
    return raw !== null && !raw?.trim();
  }

  #words(column: Column, limit: number): string | undefined {
    const cell = this.#cell(column);
    if (!cell) return undefined;
    const words = column === "note" ? cell : oneLine(cell);
    if (words.length <= limit || Array.from(words).length <= limit) return words;
    this.#faults.push(importing.tooLong(column, limit));
    return undefined;
  }

  #whole(column: Column, read: typeof wholeOf, most: number): number | undefined {
    const cell = this.#cell(column);
    if (!cell) return undefined;
    const number = read(cell);
    if (number !== undefined && number <= most) return number;
    this.#faults.push(importing.notWhole(column, cell, most));
    return undefined;
  }

  #amount(): number | undefined {
    if (this.#isBlank("amount")) this.#faults.push(importing.blank("amount"));
    return this.#whole("amount", wholeOf, LIMITS.amount);
  }

  #name(): string | undefined {
    if (this.#isBlank("character")) this.#faults.push(importing.blank("character"));
    const name = oneLine(this.#cell("character") ?? "");
    if (Name.is(name) && /[\p{L}\p{N}]/u.test(name)) return name;
    if (name !== "") this.#faults.push(importing.badName(name, LIMITS.name));
    return undefined;
  }

  #deed(): Deed | undefined {
    const [written, type] = [this.#cell("action"), this.#cell("type")];
    if (written === null || type === null) return undefined;
    const action = written === "" ? "hit" : actionOf(written);
    const damage = damageOf(type);
    if (action === undefined) this.#faults.push(importing.badAction(written));
    else if (action === "heal" && damage === "aggravated") this.#faults.push(importing.healsAggravated);
    else if (action !== "hit" && action !== "recover") return { action };
    else if (damage !== undefined) return { action, damage };
    else this.#faults.push(type === "" ? importing.blank("type") : importing.badType(type));
    return undefined;
  }

  #readWhen(): void {
    const session = this.#whole("session", sessionOf, LIMITS.session) ?? this.#session;
    if (session !== this.#session) this.#date = undefined;
    this.#session = session;

    const cell = this.#cell("date");
    if (!cell) return;
    if (cell !== this.#lastDates.cell) this.#lastDates = { cell, dates: datesOf(cell, this.#order) };
    const [date, other] = this.#lastDates.dates;
    this.#date = date;
    if (date === undefined) this.#faults.push(importing.badDate(cell, this.#order));
    else if (other !== undefined) {
      this.#faults.push(importing.ambiguousDate(cell, date, other));
      this.#findings.need("dates");
    }
  }
}
