import type { ChronicleRecord } from "../../domain/actions/marks.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import type { StoredEvent } from "../../store/log.ts";
import { ownerOf } from "../../store/streams.ts";
import { slotsOf } from "../../store/texts.ts";
import { upcast } from "../../store/upcast.ts";
import { erasure } from "../../wording/erasure.ts";
import { Flaw } from "../maintenance/chain-check.ts";

/** For a reader of the whole log: a text may be missing only if an erasure's entry, which comes later, says so. */
export class ErasureWatch {
  /** How many events of earlier formats rest on an erasure's word. */
  attested = 0;
  /** The erasures that were met, by the hash of their entry, each with its chronicle. */
  readonly recorded = new Map<string, string>();
  /** By a missing text's digest and stand-in, or by the hash of what is left. */
  readonly #missing = new Map<string, { stream: string; entry: number }>();
  readonly #explained = new Set<string>();
  #standIn = "";

  see(stored: StoredEvent, event: CharacterEvent | ChronicleRecord | null): void {
    if (event?.type === "TextErased") this.#standIn = event.standIn;
    if (event?.type === "PlacesErased") {
      this.recorded.set(stored.hash, ownerOf(stored.stream)?.chronicle ?? "");
      for (const { digests = [], left } of event.places) {
        for (const digest of digests) this.#explained.add(digest).add(`${digest} ${this.#standIn}`);
        if (left !== undefined) this.#explained.add(`left ${left}`);
      }
    }
    if (!stored.texts?.includes("{")) return;
    for (const slot of slotsOf(stored) ?? []) {
      if (0 in slot) continue;
      if ("left" in slot) this.attested++;
      const key =
        "left" in slot
          ? `left ${slot.left}`
          : typeof slot.erased === "string"
            ? `${slot.digest} ${slot.erased}`
            : slot.digest;
      this.#missing.set(key, { stream: stored.stream, entry: upcast(stored).envelope.entry });
    }
  }

  /** Throws a `Flaw` for the first event that has lost a text in any other way. */
  end(): void {
    for (const [key, { stream, entry }] of this.#missing) {
      if (!this.#explained.has(key)) throw new Flaw(stream, entry, erasure.unattested);
    }
  }
}
