import { addEntry, Sum, sumOf } from "../../domain/character/sum.ts";
import type { Span } from "../../domain/history/placement.ts";
import { type Db, parsed, statement } from "../engine/sql.ts";
import { entryAt, streamOf } from "../queries/points.ts";
import { characterAfter, CharacterEvents } from "../states.ts";

/** A point in the order of mended history. */
export interface Position {
  readonly place: number;
  readonly root: number;
  readonly seq: number;
}

/** After all that stands at a place or, given a `root`, after that entry there. */
export const endOfPlace = (place: number, root = Number.MAX_SAFE_INTEGER): Position => ({
  place,
  root,
  seq: Number.MAX_SAFE_INTEGER,
});

const spanFrom = statement<[number, number], Span>(
  "SELECT first, last FROM mended_spans WHERE stream = ? AND first <= ? ORDER BY first DESC LIMIT 1",
);

/** The span that a place lies in, its end included. */
export const spanAt = (db: Db, stream: number, place: number): Span | undefined => {
  const span = spanFrom(db).get(stream, place);
  return span && place <= span.last ? span : undefined;
};

interface Row {
  readonly seq: number;
  readonly nth: number;
  readonly entry: number;
  readonly events: string;
  readonly sum: string | null;
}

const backFrom = statement<[Position & { stream: number; first: number }], Row>(`
  SELECT m.seq, m.nth, j.entry, j.events, m.sum FROM mended_entries m CROSS JOIN journal j ON j.seq = m.seq
  WHERE m.stream = :stream AND m.place >= :first AND (m.place, m.root, m.seq) <= (:place, :root, :seq)
  ORDER BY m.place DESC, m.root DESC, m.seq DESC`);

/** `nth` counts the entries of its span that are in it. */
interface Reached {
  readonly sum: Sum;
  readonly nth: number;
  readonly seq?: number;
}

/** Adds up one character's entries within a span. It remembers the last sum, so walking forward costs an entry a step. */
export class MendedSums {
  readonly #db: Db;
  readonly #stream: number;
  #last: Reached | undefined;

  constructor(db: Db, stream: number) {
    this.#db = db;
    this.#stream = stream;
  }

  /** The sum of all that stands up to a position. */
  through({ first }: Span, { place, root, seq }: Position): Reached {
    const ahead: Row[] = [];
    let reached: Reached | undefined;
    for (const row of backFrom(this.#db).iterate({ stream: this.#stream, first, place, root, seq })) {
      if (row.seq === this.#last?.seq) reached = this.#last;
      else if (row.sum !== null) reached = { ...row, sum: parsed(Sum, row.sum) };
      if (reached) break;
      ahead.push(row);
    }
    return (this.#last = ahead.reduceRight(
      ({ sum }, row) => ({ ...row, sum: addEntry(sum, row.entry, parsed(CharacterEvents, row.events)) }),
      reached ?? { sum: this.#before(first), nth: 0 },
    ));
  }

  /** A hit may be moved to before its character joined, so the least is the character as registered. */
  #before(place: number): Sum {
    const entry = entryAt(this.#db, streamOf(this.#db, this.#stream), { seq: place - 1 });
    return sumOf(characterAfter(this.#db, this.#stream, Math.max(1, entry)));
  }
}
