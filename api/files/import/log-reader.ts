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
import { datesOf } from "./dates.ts";
import { actionOf, damageOf, sessionOf, yesOrNo } from "./values.ts";

/** With room for several spellings of each character. */
const MOST_NAMES = 4 * LIMITS.characters;

const deedOf = (cells: Cells): Deed | undefined => {
  const [written, type] = [cells.text("action"), cells.text("type")];
  if (written === null || type === null) return undefined;
  const action = written === "" ? "hit" : actionOf(written);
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
  readonly #npcs = new Map<string, boolean>();
  #doubtedNpc = false;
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
    this.#readNpc(row, cells.text("npc") ?? "");
  }

  content(count: number): Content {
    return { kind: "log", log: { rows: this.#rows, names: this.#names, npcs: this.#npcs, count } };
  }

  /** A row whose deed is clear is given without its bad cells, so that the rules do not blame later rows for its absence. */
  #rowOf(line: number, cells: Cells): Row | undefined {
    this.#readWhen(cells);
    cells.require("amount");
    const amount = cells.whole("amount", LIMITS.amount);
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
    if (!amount || name === undefined || !deed) return undefined;
    const [session, date] = [this.#session, this.#date];
    return { line, name, amount, session, date, cost, source, attacker, purpose, note, deed };
  }

  /** Only a warning, since a log may use a column of this name for something else. One yes is enough. */
  #readNpc({ line, name }: Row, cell: string): void {
    if (cell === "") return;
    const npc = yesOrNo(cell);
    if (npc !== undefined) this.#npcs.set(name, npc || this.#npcs.get(name) === true);
    else if (!this.#doubtedNpc) this.#findings.warn(line, importing.npcNotRead(cell));
    this.#doubtedNpc ||= npc === undefined;
  }

  #readWhen(cells: Cells): void {
    const session = cells.whole("session", LIMITS.session, sessionOf) ?? this.#session;
    if (session !== this.#session) this.#date = undefined;
    this.#session = session;

    const cell = cells.text("date");
    if (!cell) return;
    if (cell !== this.#lastDates.cell) this.#lastDates = { cell, dates: datesOf(cell, this.#order) };
    const [date, other] = this.#lastDates.dates;
    this.#date = date;
    if (date === undefined) cells.faults.push(importing.badDate(cell, this.#order));
    else if (other !== undefined) {
      cells.faults.push(importing.ambiguousDate(cell, date, other));
      this.#findings.need("dates");
    }
  }
}
