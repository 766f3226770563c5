import { actionAt } from "../actions/marks.ts";
import type { Recorded } from "../character/history.ts";
import type { EntryRef } from "../commands.ts";
import { effectsOf } from "./effects.ts";
import { type EntryStatus, type EntryStatuses, evolveForms, rankOf, stands, statusOf } from "./lineage.ts";

export interface Listed {
  readonly entry: number;
  readonly rank: number;
}

/** The fold's results for one character, up to some entry. */
export interface KeptStatuses extends Pick<EntryStatuses, "get"> {
  /** The entries that have a topic and rank above `after`, the highest first and, of one rank, the last made. */
  listed(topic: string, after: number, most: number): readonly Listed[];
}

const NONE_KEPT: KeptStatuses = { get: () => undefined, listed: () => [] };

/**
 * What has become of one character's entries: the fold goes on in memory from results that are kept elsewhere, and
 * leaves those as they are. It follows no hit to another character, so a decision rests on one stream.
 */
export class CharacterLineage implements KeptStatuses, EntryStatuses {
  readonly #character: string;
  readonly #kept: KeptStatuses;
  readonly #changed = new Map<string, EntryRef & { readonly status: EntryStatus }>();

  constructor(character: string, kept = NONE_KEPT) {
    this.#character = character;
    this.#kept = kept;
  }

  /** Folds in the character's next entries. */
  add(entries: Iterable<Pick<Recorded, "entry" | "events">>): this {
    for (const { entry, events } of entries) {
      evolveForms(this, { character: this.#character, entry }, { ...effectsOf(events), movedFrom: null });
    }
    return this;
  }

  get(place: EntryRef): EntryStatus | undefined {
    return this.#changed.get(actionAt(place.character, place.entry))?.status ?? this.#kept.get(place);
  }

  set({ character, entry }: EntryRef, status: EntryStatus): void {
    this.#changed.set(actionAt(character, entry), { character, entry, status });
  }

  listed(topic: string, after: number, most: number): Listed[] {
    const changed = [...this.#changed.values()]
      .filter(({ character, status }) => character === this.#character && status.topic === topic)
      .map(({ entry, status }) => ({ entry, rank: rankOf(entry, status) }));
    const kept = this.#kept
      .listed(topic, after, most + this.#changed.size)
      .filter(({ entry }) => !this.#changed.has(actionAt(this.#character, entry)));
    return [...changed.filter(({ rank }) => rank > after), ...kept]
      .sort((a, b) => b.rank - a.rank || this.statusOf(b.entry).origin - this.statusOf(a.entry).origin)
      .slice(0, most);
  }

  statusOf(entry: number): EntryStatus {
    return statusOf(this, { character: this.#character, entry });
  }

  stands(entry: number): boolean {
    return stands(this.statusOf(entry));
  }

  /** An entry that was put back lives on as the entry that put it back, and naming it means that one. */
  current(entry: number): number {
    const { isForm, origin } = this.statusOf(entry);
    return isForm ? this.statusOf(origin).currentForm : entry;
  }

  /** Another form of an entry that stands. */
  replacementOf(entry: number): number | undefined {
    const { first, home } = this.statusOf(entry);
    return statusOf(this, first).standing.findLast(
      (form) => form.character === this.#character && form.entry !== entry && this.statusOf(form.entry).home === home,
    )?.entry;
  }

  /** The ruling that stands on a hit's case. */
  rulingOn(hit: number): number | null {
    const { ruledBy } = this.statusOf(hit);
    return ruledBy !== null && this.stands(ruledBy) ? ruledBy : null;
  }
}
