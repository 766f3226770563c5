import { type Line, MEASURES, type Tally } from "./tally.ts";

/** A key cannot be null, so these stand for a session's number. */
export const BETWEEN_SESSIONS = -1;
export const EVERY_SESSION = -2;

/** What some entries of one character add to a line. `first` is the earliest one's `seq`, and `sums` follow `MEASURES`. */
export interface Total {
  readonly line: Line;
  readonly session: number;
  first: number;
  entries: number;
  readonly sums: number[];
}

const NOTHING: readonly number[] = MEASURES.map(() => 0);

/** One character's totals being gathered, so that many entries make one write. */
export class Gathered {
  readonly #sessions = new Map<number, Map<string, Total>>();

  #total(session: number, line: Line, seq: number): Total {
    let lines = this.#sessions.get(session);
    if (!lines) this.#sessions.set(session, (lines = new Map<string, Total>()));
    let total = lines.get(line.key);
    if (!total) lines.set(line.key, (total = { line, session, first: seq, entries: 0, sums: NOTHING.slice() }));
    total.first = Math.min(total.first, seq);
    return total;
  }

  add(session: number | null, seq: number, { lines, amounts }: Tally, sign: 1 | -1): void {
    for (const line of lines) {
      const total = this.#total(session ?? BETWEEN_SESSIONS, line, seq);
      total.entries += sign;
      for (const { index, amount } of amounts) total.sums[index] = (total.sums[index] ?? 0) + sign * amount;
    }
  }

  bySession(): Total[] {
    const totals: Total[] = [];
    for (const lines of this.#sessions.values()) for (const total of lines.values()) totals.push(total);
    return totals;
  }

  overall(): Total[] {
    const all = new Gathered();
    for (const { line, first, entries, sums } of this.bySession()) {
      const total = all.#total(EVERY_SESSION, line, first);
      total.entries += entries;
      sums.forEach((sum, index) => (total.sums[index] = (total.sums[index] ?? 0) + sum));
    }
    return all.bySession();
  }
}
