import { LIMITS } from "../../../domain/limits.ts";
import { type SheetInFile, type Content, type Findings, LEVELS, perLevel, Unreadable } from "../../../ledger/door.ts";
import { importing } from "../../../wording/import.ts";
import { onSheets } from "../../../wording/import-sheets.ts";
import { explain } from "../../../wording/rules.ts";
import type { Cells } from "./cells.ts";
import type { Column, Header } from "./columns.ts";
import {
  conditionOf,
  generationOf,
  isTotal,
  kindOf,
  levelsOf,
  natureOf,
  poolOf,
  statusesOf,
  wholeOf,
  yesOrNo,
} from "./values.ts";

const boxesOf = (cell: string): SheetInFile["profile"]["boxes"] => {
  const counts = cell.split(/[\s,]+/).flatMap((count) => wholeOf(count) ?? NaN);
  const whole = counts.length === LEVELS.length && !counts.includes(NaN);
  return whole ? perLevel((level) => counts[LEVELS.indexOf(level)]) : undefined;
};

/** An export puts an apostrophe before whatever a spreadsheet would take for a formula. */
const unescaped = (cell: string): string => cell.replace(/^'(?=\s*[-+=@])|(?<=[,;])'(?=[ "]*=)/g, "");

/** Reads a row for each character. An empty count of damage is 0, and any other empty cell says nothing. */
export class RosterReader {
  readonly #header: Header;
  readonly #findings: Findings;
  readonly #actors: SheetInFile[] = [];

  constructor(header: Header, findings: Findings) {
    this.#header = header;
    this.#findings = findings;
  }

  read(line: number, cells: Cells): void {
    const pick = <A>(column: keyof typeof onSheets.expected, read: (cell: string) => A | undefined): A | undefined =>
      cells.meaning(column, read, (cell) => importing.badCell(column, cell, onSheets.expected[column]));
    const figure = (column: Column): number | undefined => cells.whole(column, LIMITS.amount);
    const damage = (column: Column): number | undefined =>
      this.#header.at.has(column) ? (cells.whole(column, LIMITS.boxes, levelsOf) ?? 0) : undefined;

    const name = cells.name();
    if (isTotal(name ?? "") && !this.#header.at.has("id")) {
      this.#findings.skip(line, onSheets.totals);
      return;
    }
    const blood = pick("blood", poolOf);
    const willpower = pick("willpower", poolOf);
    const rating = willpower?.max ?? cells.whole("willpowerMax", LIMITS.willpower);
    const nature = pick("kind", natureOf);
    // Those who have no generation often have their kind in its place.
    const rank = pick("generation", (cell) => generationOf(cell) ?? kindOf(cell));
    const actor: SheetInFile = {
      line,
      id: cells.words("id", LIMITS.name),
      profile: {
        name: unescaped(name ?? ""),
        kind: cells.agreed(["kind", nature?.kind], ["generation", typeof rank === "string" ? rank : undefined]),
        generation: typeof rank === "number" ? rank : undefined,
        npc: cells.agreed(["npc", cells.npc()], ["kind", nature?.npc]),
        bloodMax: blood?.max ?? figure("bloodMax"),
        bloodPerTurn: figure("bloodPerTurn"),
        bloodReserve: figure("bloodReserve"),
        // A lone figure is the rating, and a rating of 0 is none.
        willpower: (rating ?? willpower?.current) === 0 ? undefined : (rating ?? willpower?.current),
        boxes: pick("boxes", boxesOf),
      },
      blood: blood?.current,
      track: { bashing: damage("bashing"), lethal: damage("lethal"), aggravated: damage("aggravated") },
      willpower: rating ? willpower?.current : undefined,
      condition: pick("condition", conditionOf),
      statuses: this.#header.at.has("statuses")
        ? (pick("statuses", (cell) => statusesOf(unescaped(cell))) ?? [])
        : undefined,
      ignoringPain: pick("ignoringPain", yesOrNo),
      retired: pick("retired", yesOrNo),
    };
    if (cells.text("openCases")?.match(/^[1-9]/)) this.#findings.warn(line, onSheets.openCases);
    if (cells.faults.length === 0 && this.#actors.push(actor) > LIMITS.characters)
      throw new Unreadable(explain({ code: "not-allowed", reason: "chronicleFull", limit: LIMITS.characters }));
  }

  content(count: number): Content {
    return { kind: "roster", actors: this.#actors, count };
  }
}
