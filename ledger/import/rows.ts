import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { decoded } from "../failure.ts";

const Deed = c.either(
  c.shape({ action: c.oneOf("hit", "recover"), damage: Damage }),
  c.shape({ action: c.oneOf("heal", "spend", "feed") }),
);
export type Deed = c.TypeOf<typeof Deed>;

const words = { source: c.string, attacker: c.string, purpose: c.string, note: c.string, secret: c.string };

/** One row of a log, the same in whatever form or language the file was saved. */
const Row = c.shape(
  { line: c.integer, name: c.string, deed: Deed, amount: c.integer },
  { session: c.integer, date: c.string, cost: c.integer, ...words },
);
export type Row = c.TypeOf<typeof Row>;

const ROWS_PER_BLOCK = 256;
const Block = c.list(Row);

/** A log's rows, as JSON outside V8's heap, which grows to four times whatever lives in it. */
export class Rows {
  readonly #blocks: Uint8Array[] = [];
  readonly #latest: Row[] = [];

  push(row: Row): void {
    if (this.#latest.push(row) === ROWS_PER_BLOCK)
      this.#blocks.push(new TextEncoder().encode(JSON.stringify(this.#latest.splice(0))));
  }

  *[Symbol.iterator](): Generator<Row> {
    for (const block of this.#blocks) yield* decoded(Block, JSON.parse(new TextDecoder().decode(block)));
    yield* this.#latest;
  }
}
