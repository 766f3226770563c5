import * as c from "../../domain/codec.ts";
import { ChronicleEvent } from "../../domain/events.ts";
import { idOf } from "../../domain/ids.ts";
import { canonical, hashOf, sha256 } from "../../store/hash.ts";
import type { Append, EventLog, StoredEvent } from "../../store/log.ts";
import { characterStream, chronicleStream, ownerOf } from "../../store/streams.ts";
import { digestOf, isSalted, type Slot, slotsOf, type StandIn } from "../../store/texts.ts";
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
    // What was erased is no longer missing from the copy: its stand-in is the text.
    if (stored.type === "PlacesErased") return { ...stored, data: dataWith(stored, { places: [] }) };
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

/** Takes out of an archive's event all that it or the log has erased, and puts the stand-ins in as its texts. */
const eraser = () => {
  /** By its JSON, what the log has erased and the archive has not. The archive's own later entries may repeat it. */
  const standIns = new Map<string, StandIn>();
  return (event: StoredEvent, held: StoredEvent | undefined): StoredEvent => {
    const same = held?.hash === event.hash ? held : undefined;
    if (!isSalted(event)) return same?.texts === undefined ? event : same;
    const here = (same && slotsOf(same)) ?? [];
    let { data, envelope } = event;
    const slots = (slotsOf(event) ?? []).map((slot, at): Slot => {
      if ("left" in slot) return slot;
      const [other, json] = [here[at], "digest" in slot ? "" : JSON.stringify(slot[1])];
      const erasedHere = other && "erased" in other ? other.erased : undefined;
      if (erasedHere !== undefined) standIns.set(json, erasedHere);
      const standIn = "digest" in slot ? slot.erased : same ? erasedHere : standIns.get(json);
      if (standIn === undefined) return slot;
      const digest = digestOf(slot);
      const plain = [sha256(digest).slice(0, 32), standIn] as const;
      [data, envelope] = [data.replaceAll(digest, digestOf(plain)), envelope.replaceAll(digest, digestOf(plain))];
      return plain;
    });
    return { ...event, data, envelope, texts: canonical(slots) };
  };
};

/** An archive's chronicles under other ids. */
export const asCopy =
  (log: EventLog, read: Reading, nth: number): Reading =>
  (take) => {
    const [copier, erased] = [new Copier(nth), eraser()];
    return read(async (entries, done) => {
      const copied: Append[] = [];
      for (const { batch } of entries) {
        const held = await log.readStream(batch[0].stream, batch[0].revision, batch.length);
        const [first, ...rest] = batch.map((event, at) => copier.copy(erased(event, held[at])));
        if (first) copied.push({ batch: [first, ...rest], follows: copier.follows(first) });
      }
      await take(copied, done);
    });
  };
