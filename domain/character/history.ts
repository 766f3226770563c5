import { type CharacterEvent, findEvent } from "../events.ts";
import type { PastEntry } from "./context.ts";
import type { Track } from "./track.ts";

/** An entry as the log has it. */
export interface Recorded {
  readonly entry: number;
  readonly events: readonly CharacterEvent[];
  readonly actor: string;
  readonly session: number | null;
  readonly occurredAt?: string;
  readonly recordedAt?: string;
  readonly note?: string;
  /** For a step of a larger action: the chronicle's entry that started it, and which step this is. */
  readonly action?: number;
  readonly step?: number;
}

/** A character's latest entries, oldest first and without a gap. What became of an entry is told by those after it. */
export type History = readonly Recorded[];

export interface Past extends Recorded, PastEntry {
  readonly origin: number;
  /** The correction that stands in its place, perhaps as the correction of a correction. */
  readonly replacedBy?: number;
  /** The character that it went to in the end, as itself or as corrected. */
  readonly endedUpOn?: string;
  /** The character that the hit went to, by a move or, if `returned`, by the undoing of one. */
  readonly movedTo?: string;
  readonly returned?: boolean;
}

const BOOKKEEPING = new Set<CharacterEvent["type"]>(["EntryReverted", "EntryReinstated", "ShortfallRemoved"]);

/** What an entry did itself. For a correction that is its replacement: its reversal stays. */
export const ownEvents = (events: readonly CharacterEvent[]): CharacterEvent[] =>
  events.filter(({ type }) => !BOOKKEEPING.has(type));

/** Whether an entry did something of its own that a reversal can take back. */
export const isRevertible = (events: readonly CharacterEvent[]): boolean =>
  events.some(({ type }) => !BOOKKEEPING.has(type) && type !== "CharacterRegistered");

/** The harm of a transfer is no hit of its own: it goes where the blood goes. */
export const isHit = ({ entry, events }: Recorded): boolean =>
  findEvent(events, "DamageApplied")?.hit === entry && !findEvent(events, "BloodLost");

export const recordedAt = (history: History, entry: number): Recorded | undefined =>
  history[entry - (history[0]?.entry ?? 0)];

/** What became of the entries of a history. */
export class Fates {
  readonly #history: History;
  readonly #reversals = new Map<number, Recorded>();
  readonly #successors = new Map<number, number>();
  readonly #rulings = new Map<number, number>();
  readonly #heirs: { readonly of: number; readonly boxes: Track }[] = [];

  constructor(history: History) {
    this.#history = history;
    for (const recorded of history) for (const event of recorded.events) this.#see(event, recorded);
  }

  #see(event: CharacterEvent, recorded: Recorded): void {
    if (event.type === "EntryReinstated") this.#successors.set(event.entry, recorded.entry);
    if (event.type === "OverflowRuled") this.#rulings.set(event.case, recorded.entry);
    if (event.type === "ShortfallRemoved") this.#heirs.push({ of: event.entry, boxes: event.removed });
    if (event.type !== "EntryReverted") return;
    this.#reversals.set(event.entry, recorded);
    if (event.reopenedCase) this.#rulings.delete(event.reopenedCase.case);
  }

  /** An entry that was put back lives on as the entry that put it back, and naming it means that one. */
  readonly #current = (entry: number): number => {
    let latest = entry;
    for (let next; (next = this.#successors.get(latest)) !== undefined;) latest = next;
    return latest;
  };

  /** The entry itself, if it was not corrected. */
  #lastCorrectionOf(entry: number): number {
    let last = entry;
    for (let by; (by = this.#reversals.get(last)) && isRevertible(by.events);) last = this.#current(by.entry);
    return last;
  }

  stands(entry: number): boolean {
    return !this.#reversals.has(this.#current(entry));
  }

  /** Undefined for an entry that is not in the history. */
  of(named: number): Past | undefined {
    const recorded = recordedAt(this.#history, named) && recordedAt(this.#history, this.#current(named));
    if (!recorded) return undefined;
    const { entry, events } = recorded;
    const reversal = this.#reversals.get(entry);
    const reverted = findEvent(reversal?.events ?? [], "EntryReverted");
    const last = this.#lastCorrectionOf(entry);
    const end = this.#reversals.get(last);
    return {
      ...recorded,
      origin: findEvent(events, "EntryReinstated")?.origin ?? entry,
      revertedBy: reversal?.entry ?? null,
      replacedBy: last === entry || end ? undefined : last,
      endedUpOn: findEvent(end?.events ?? [], "EntryReverted")?.movedTo,
      movedTo: reverted?.movedTo,
      returned: reverted?.returned,
      ruledBy: this.#rulings.get(entry) ?? null,
      // Only a hit reverted since can have had levels that this entry took off the track.
      heirs: this.#heirs.filter(({ of }) => (this.#reversals.get(of)?.entry ?? 0) > entry),
      current: this.#current,
    };
  }

  /** The latest entry that still stands and passes the test. */
  latest(test: (recorded: Recorded) => boolean): Past | undefined {
    const found = this.#history.findLast((recorded) => !this.#reversals.has(recorded.entry) && test(recorded));
    return found && this.of(found.entry);
  }

  /** The entry last taken back with nothing in its place, here or on another character. */
  lastTakenBack(): Past | undefined {
    for (const [entry, { events }] of [...this.#reversals].reverse()) {
      const vacant = !isRevertible(events) && findEvent(events, "EntryReverted")?.movedTo === undefined;
      if (vacant && !this.#successors.has(entry)) return this.of(entry);
    }
    return undefined;
  }
}
