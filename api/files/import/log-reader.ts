import { LIMITS } from "../../../domain/limits.ts";
import {
  type Content,
  type DateOrder,
  type Deed,
  type Findings,
  LogRows,
  type Row,
  Unreadable,
} from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { explain } from "../../../wording/rules.ts";
import type { Cells } from "./cells.ts";
import { datesOf, orderShownBy } from "./dates.ts";
import { actionOf, countOf, damageOf, isPlaceholder, sessionOf, signedOf } from "./values.ts";

/** With room for several spellings of each character. */
const MOST_NAMES = 4 * LIMITS.characters;

/** The sign that would make each action its opposite. Healing is written with either: levels off, or health back. */
const AGAINST: Partial<Record<Deed["action"], string>> = { hit: "-", spend: "+", feed: "-" };

const deedOf = (cells: Cells): Deed | undefined => {
  const [written, type] = [cells.text("action"), cells.text("type")];
  if (written === null || type === null) return undefined;
  const action = written === "" || isPlaceholder(written) ? "hit" : actionOf(written);
  const damage = damageOf(type);
  if (action === undefined) cells.faults.push(importing.badAction(written));
  else if (action === "heal" && damage === "aggravated") cells.faults.push(importing.healsAggravated);
  else if (action !== "hit" && action !== "recover") return { action };
  else if (damage !== undefined) return { action, damage };
  else cells.faults.push(type === "" ? importing.blank("type") : importing.badType(type));
  return undefined;
};

/** Reads rows in the file's order: an empty session, and an empty date within a session, mean the one above. */
export class LogReader {
  readonly #order: DateOrder | undefined;
  readonly #findings: Findings;
  readonly #rows = new LogRows();
  readonly #names = new Set<string>();
  readonly #npcs = new Map<string, number>();
  /** The orders that dates have shown by having only one reading, and whether any had two. */
  readonly #shown = new Set<DateOrder>();
  #isInDoubt = false;
  #session: number | undefined;
  #date: string | undefined;
  #lastDates = { cell: "", dates: new Array<string>() };

  constructor(order: DateOrder | undefined, findings: Findings) {
    this.#order = order;
    this.#findings = findings;
  }

  read(line: number, cells: Cells): void {
    const row = this.#rowOf(line, cells);
    if (!row) return;
    this.#rows.push(row);
    if (this.#names.add(row.name).size > MOST_NAMES)
      throw new Unreadable(explain({ code: "not-allowed", reason: "chronicleFull", limit: LIMITS.characters }));
    // One yes is enough.
    const npc = cells.npc();
    if (npc !== undefined) this.#npcs.set(row.name, npc ? line : (this.#npcs.get(row.name) ?? 0));
  }

  /** The order in which to read the file again, if its own dates settle those that were in doubt. */
  get settledOrder(): DateOrder | undefined {
    return this.#isInDoubt && this.#shown.size === 1 ? [...this.#shown][0] : undefined;
  }

  content(count: number): Content {
    return { kind: "log", log: { rows: this.#rows, names: this.#names, npcs: this.#npcs, count } };
  }

  /** A row whose deed is clear is given without its bad cells, so that the rules do not blame later rows for its absence. */
  #rowOf(line: number, cells: Cells): Row | undefined {
    this.#readWhen(cells);
    const amount = cells.whole("amount", LIMITS.amount, (cell) => countOf(signedOf(cell).digits));
    if (amount === 0 && cells.faults.length === 0) {
      this.#findings.skip(line, importing.zero);
      return undefined;
    }
    const name = cells.name();
    const deed = deedOf(cells);
    const cost = cells.whole("cost", LIMITS.amount);
    const source = cells.words("source", LIMITS.name);
    const attacker = cells.words("attacker", LIMITS.name);
    const purpose = cells.words("purpose", LIMITS.name);
    const note = cells.words("note", LIMITS.note);
    const secret = cells.words("secret", LIMITS.note);
    if (!amount || name === undefined || !deed) return undefined;
    const { sign } = signedOf(cells.text("amount") ?? "");
    if (sign !== undefined && sign === AGAINST[deed.action]) {
      cells.faults.push(importing.wrongSign(sign));
      return undefined;
    }
    const [session, date] = [this.#session, this.#date];
    return { line, name, amount, session, date, cost, source, attacker, purpose, note, secret, deed };
  }

  #readWhen(cells: Cells): void {
    const session = cells.whole("session", LIMITS.session, sessionOf) ?? this.#session;
    if (session !== this.#session) this.#date = undefined;
    this.#session = session;

    const cell = cells.text("date");
    if (!cell || isPlaceholder(cell)) return;
    if (cell !== this.#lastDates.cell) {
      this.#lastDates = { cell, dates: datesOf(cell, this.#order) };
      const shown = this.#order === undefined ? orderShownBy(cell) : undefined;
      if (shown) this.#shown.add(shown);
    }
    const [date, other] = this.#lastDates.dates;
    this.#date = date;
    if (date === undefined) cells.faults.push(importing.badDate(cell, this.#order));
    else if (other !== undefined) {
      cells.faults.push(importing.ambiguousDate(cell, date, other));
      this.#findings.need("dates");
      this.#isInDoubt = true;
    }
  }
}
