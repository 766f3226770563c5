import { Damage } from "../../domain/character/track.ts";
import * as c from "../../domain/codec.ts";
import { decoded } from "../failure.ts";

const Deed = c.either(
  c.shape({ action: c.oneOf("hit", "recover"), damage: Damage }),
  c.shape({ action: c.oneOf("heal", "spend", "feed") }),
);
export type Deed = c.TypeOf<typeof Deed>;

const words = { source: c.string, attacker: c.string, purpose: c.string, note: c.string };

/** One row of a log, the same in whatever form or language the file was saved. */
const Row = c.shape(
  { line: c.integer, name: c.string, deed: Deed, amount: c.integer },
  { session: c.integer, date: c.string, cost: c.integer, ...words },
);
export type Row = c.TypeOf<typeof Row>;

const BLOCK_BYTES = 2 ** 18;

/** A log's rows, as JSON lines outside V8's heap, which grows to four times whatever lives in it. */
export class Rows {
  readonly #blocks: Buffer[] = [];
  #used = BLOCK_BYTES;

  push(row: Row): void {
    const json = `${JSON.stringify(row)}\n`;
    let block = this.#blocks.at(-1);
    if (!block || this.#used + Buffer.byteLength(json) > BLOCK_BYTES) {
      this.#blocks.push((block = Buffer.alloc(BLOCK_BYTES)));
      this.#used = 0;
    }
    this.#used += block.write(json, this.#used);
  }

  *[Symbol.iterator](): Generator<Row> {
    for (const block of this.#blocks) {
      for (let start = 0, end; (end = block.indexOf(0x0a, start)) >= 0; start = end + 1) {
        yield decoded(Row, JSON.parse(block.toString("utf8", start, end)));
      }
    }
  }
}
