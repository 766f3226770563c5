import { addEntry, Sum, sumOf } from "../../domain/character/sum.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import { CharacterEvents, characterAfter } from "../queries/past.ts";
import { STANDS } from "./placements.ts";

// A character's course is all their entries in the order of their places, numbered `nth`. Those that do not stand keep
// a number, and add nothing.
//
// `reach` is the highest entry that the first `nth` are, or were taken back by. Where it equals `nth`, every mend of those
// entries is among them, so their sum is the sheet as recorded after entry `nth`. That holds at the end of every course,
// and wherever no mend reaches across. Only the rest have a row here, and every so often a `sum` to go on from.

export const COURSES = `
  CREATE TABLE courses (
    stream INTEGER, nth INTEGER, entry INTEGER NOT NULL, reach INTEGER NOT NULL, sum TEXT, PRIMARY KEY (stream, nth)
  ) WITHOUT ROWID;
  CREATE INDEX courses_by_entry ON courses (stream, entry);`;

interface Stop {
  readonly entry: number;
  readonly reach: number;
  readonly sum: string | null;
}

const stop = statement<[number, number], Stop>("SELECT entry, reach, sum FROM courses WHERE stream = ? AND nth = ?");
const effectOf = statement<[number, number], { events: string | null }>(
  `SELECT iif(${STANDS}, j.events, NULL) AS events FROM journal j WHERE j.stream = ? AND j.entry = ?`,
);

export const stopAt = (db: Db, stream: number, nth: number): Stop =>
  stop(db).get(stream, nth) ?? { entry: nth, reach: nth, sum: null };

/** Reads one character's sums. It remembers the last, so walking forward costs an entry a step. */
export class Course {
  readonly #db: Db;
  readonly #stream: number;
  #last: { readonly nth: number; readonly sum: Sum; readonly recorded: boolean } | undefined;

  constructor(db: Db, stream: number) {
    this.#db = db;
    this.#stream = stream;
  }

  /** The sum of the first `nth`. That of none is the character as registered, since a hit may be moved to before that. */
  sumAt(nth: number): Sum {
    const ahead: number[] = [];
    let sum: Sum | undefined;
    for (let at = nth; !sum; at--) {
      const { entry, reach, sum: kept } = stopAt(this.#db, this.#stream, at);
      if (this.#last?.nth === at) sum = this.#last.sum;
      else if (reach === at) sum = this.#recordedAfter(Math.max(at, 1));
      else if (kept === null) ahead.push(entry);
      else sum = parsed(Sum, kept);
    }
    for (const entry of ahead.reverse()) {
      const { events } = present(effectOf(this.#db).get(this.#stream, entry));
      if (events !== null) sum = addEntry(sum, entry, parsed(CharacterEvents, events));
    }
    this.#last = { nth, sum, recorded: stopAt(this.#db, this.#stream, nth).reach === nth };
    return sum;
  }

  #recordedAfter(entry: number): Sum {
    const known = this.#last?.recorded ? this.#last.sum.character : undefined;
    return sumOf(characterAfter(this.#db, this.#stream, entry, known));
  }
}
