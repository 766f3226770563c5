import * as c from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { idOf } from "../../domain/ids.ts";
import { canonical, hashOf, sha256 } from "../../store/hash.ts";
import type { Append, EventLog, StoredEvent } from "../../store/log.ts";
import { characterStream, chronicleStream, ownerOf } from "../../store/streams.ts";
import { digestOf, isSalted, slotsOf } from "../../store/texts.ts";
import { upcast } from "../../store/upcast.ts";
import { sealingOf } from "../commands/seal.ts";
import type { Reading } from "./compare.ts";

// A hash covers its stream's name, so a chronicle under another id is chained and sealed anew. The same archive always
// gives the same copy, which can therefore be finished, or brought forward, like any other chronicle.

/** Short enough to leave room for the ending, whatever its script. */
const STEM = 20;

const endingOf = (nth: number): string => (nth === 1 ? "copy" : `copy ${nth}`);

export const copyId = (chronicle: string, nth: number): string =>
  idOf(`${Array.from(chronicle).slice(0, STEM).join("")} ${endingOf(nth)}`);

type Content = Pick<StoredEvent, "data" | "texts">;

const dataWith = ({ data }: StoredEvent, fields: object): string => {
  const stored: unknown = JSON.parse(data);
  return canonical({ ...(c.anyObject.is(stored) && stored), ...fields });
};

class Copier {
  readonly #nth: number;
  readonly #hashes = new Map<string, string[]>();
  readonly #seals = new Map<string, string>();

  constructor(nth: number) {
    this.#nth = nth;
  }

  copy(event: StoredEvent): StoredEvent {
    const { chronicle = "", character = null } = ownerOf(event.stream) ?? {};
    const id = copyId(chronicle, this.#nth);
    const stream = character === null ? chronicleStream(id) : characterStream(id, character);
    const hashes = this.#hashes.get(stream) ?? [];
    this.#hashes.set(stream, hashes);
    const { texts, data } = character === null ? this.#contentIn(id, event) : event;
    const { revision, type, envelope } = event;
    // What is left of an erased event of an earlier format is simply what the copy's hash covers.
    const copy = { id: crypto.randomUUID(), stream, revision, type, data, envelope, ...(isSalted(event) && { texts }) };
    const hash = hashOf(copy, hashes.at(-1) ?? null);
    hashes.push(hash);
    if (type === "SessionEnded") this.#seals.set(id, hash);
    return { ...copy, hash };
  }

  follows({ stream, revision }: StoredEvent): string | null {
    return this.#hashes.get(stream)?.[revision - 1] ?? null;
  }

  #contentIn(chronicle: string, stored: StoredEvent): Content {
    const event = { ...upcast(stored).data, type: stored.type };
    if (!ChronicleEvent.is(event)) return stored;
    if (event.type === "ChronicleCreated")
      return { ...stored, data: dataWith(stored, { name: `${event.name} (${endingOf(this.#nth)})` }) };
    if (event.type !== "SessionEnded") return stored;

    const whole = event.heads.map(({ character, revision }) => ({
      character,
      revision,
      hash: this.#hashes.get(characterStream(chronicle, character))?.[revision] ?? "",
    }));
    const { heads, digest } = sealingOf(whole, this.#seals.get(chronicle) ?? null);
    if (!isSalted(stored)) return { data: dataWith(stored, { heads, digest: sha256(canonical(whole)) }) };
    const slots = slotsOf(stored) ?? [];
    const old = slots.find((slot) => 0 in slot && stored.data.includes(digestOf(slot)));
    const slot = [old && 0 in old ? old[0] : "", heads] as const;
    return {
      data: dataWith(stored, { heads: { "#": digestOf(slot) }, digest }),
      texts: canonical(slots.map((each) => (each === old ? slot : each))),
    };
  }
}

/** An archive's chronicles under other ids. An event that the log has is taken from there, so that erased text stays erased. */
export const asCopy =
  (log: EventLog, read: Reading, nth: number): Reading =>
  (take) => {
    const copier = new Copier(nth);
    return read(async (entries, done) => {
      const copied: Append[] = [];
      for (const { batch } of entries) {
        const held = await log.readStream(batch[0].stream, batch[0].revision, batch.length);
        const [first, ...rest] = batch.map((event, at) =>
          copier.copy(held[at]?.hash === event.hash ? held[at] : event),
        );
        if (first) copied.push({ batch: [first, ...rest], follows: copier.follows(first) });
      }
      await take(copied, done);
    });
  };
