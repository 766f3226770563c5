import { type FactSource, type Later, planOn } from "../../domain/actions/fact-source.ts";
import {
  type Facts,
  type Known,
  NO_ENTRIES,
  type Planned,
  type Wanted,
  withEntries,
} from "../../domain/actions/facts.ts";
import type { Recorded } from "../../domain/character/history.ts";
import type { Character } from "../../domain/character/state.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { CharacterLineage } from "../../domain/history/character-lineage.ts";
import type { Decision } from "../../domain/refusal.ts";
import { keptHead } from "../../projections/lineage.ts";
import { entryAtEndOf } from "../../projections/queries/course.ts";
import type { Entry } from "../../store/entry.ts";
import { characterStream } from "../../store/streams.ts";
import type { Core } from "../core.ts";
import { keptLineage, ViewsChanged } from "./kept-lineage.ts";
import type { Loaded } from "./repository.ts";

const recordedOf = ({ events, stamp }: Entry<CharacterEvent>): Recorded => {
  const { entry, actor, session, occurredAt, recordedAt, action, step } = stamp;
  const { note, secret } = stamp.command;
  return {
    entry,
    events,
    actor,
    session,
    occurredAt,
    recordedAt,
    note: typeof note === "string" ? note : undefined,
    secret: typeof secret === "string" ? secret : undefined,
    action,
    step,
  };
};

const AT_ONCE = 64;

/** Reads many streams: enough at once to overlap a remote store's round trips, and never thousands. */
export const readEach = async <A, B>(items: readonly A[], read: (item: A) => Promise<B>): Promise<B[]> => {
  const results: B[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(read))));
  }
  return results;
};

/** After this many, a lineage is folded from the whole stream. */
const MOST_VIEW_CHANGES = 3;

/** The characters that one attempt at a command has read from the log. Each stays as it was first read. */
export class LoadedCharacters {
  readonly known = new Map<string, Known>();
  readonly #loaded = new Map<string, Loaded<Character>>();
  readonly #core: Core;
  readonly #chronicle: string;
  readonly fresh: boolean;
  #viewsChanged = 0;

  /** Unless `fresh`, a cached state will do: the append, or `isCurrent`, tests it. */
  constructor(core: Core, chronicle: string, fresh: boolean) {
    this.#core = core;
    this.#chronicle = chronicle;
    this.fresh = fresh;
  }

  streamOf(character: string): string {
    return characterStream(this.#chronicle, character);
  }

  async load(character: string): Promise<Loaded<Character>> {
    let loaded = this.#loaded.get(character);
    if (loaded) return loaded;
    const stream = this.streamOf(character);
    loaded =
      (this.fresh ? undefined : this.#core.characters.cached(stream)) ?? (await this.#core.characters.load(stream));
    this.#loaded.set(character, loaded);
    this.known.set(character, { state: loaded.state, entries: NO_ENTRIES });
    return loaded;
  }

  async entries(character: string, from: number, to = Infinity): Promise<Recorded[]> {
    const { head } = await this.load(character);
    return from > head.entry
      ? []
      : (await this.#core.characters.since(this.streamOf(character), head, from, to)).map(recordedOf);
  }

  /** Adds to `known` what a plan has asked for. */
  async supply(wanted: readonly Wanted[]): Promise<void> {
    const add = (character: string, more: (known: Known) => Known): void => {
      const known = this.known.get(character);
      if (known) this.known.set(character, more(known));
    };
    await readEach([...new Set(wanted.map(({ character }) => character))], (character) => this.load(character));
    await readEach(
      [...new Set(wanted.filter(({ lineage }) => lineage).map(({ character }) => character))],
      async (character) => {
        const lineage = await this.#lineageOf(character);
        add(character, (known) => ({ ...known, lineage }));
      },
    );
    await readEach(wanted, async ({ character, entries }) => {
      const found = entries && (await this.entries(character, entries.from, entries.to));
      if (found) add(character, (known) => withEntries(known, found));
    });
    for (const { character, endOf } of wanted) {
      if (endOf === undefined) continue;
      const entry = await this.#core.views.read((db) => {
        const kept = keptHead(db, this.streamOf(character));
        return entryAtEndOf(db, kept?.chronicle ?? 0, kept, endOf);
      });
      add(character, (known) => ({ ...known, atEndOf: { ...known.atEndOf, [endOf]: entry } }));
    }
  }

  /** As `planOn`. If the views change beneath a lineage, it is read anew. */
  async plan<A>(source: FactSource<Later>, plan: (facts: Facts) => Planned<A>): Promise<Decision<A> | null> {
    try {
      return await planOn(source, plan);
    } catch (error) {
      if (!(error instanceof ViewsChanged)) throw error;
      this.#viewsChanged++;
      for (const [character, { state, entries }] of this.known) this.known.set(character, { state, entries });
      return this.plan(source, plan);
    }
  }

  /** The views' results, if the log bears out their head, and the entries after it. Otherwise the whole stream. */
  async #lineageOf(character: string): Promise<CharacterLineage> {
    const stream = this.streamOf(character);
    const { head } = await this.load(character);
    const kept = this.#viewsChanged < MOST_VIEW_CHANGES ? keptLineage(this.#core, stream, head.entry) : undefined;
    const tail = kept && (await this.#core.characters.between(stream, kept.head, head));
    return kept && tail
      ? new CharacterLineage(character, kept.statuses).add(tail.map(recordedOf))
      : new CharacterLineage(character).add(await this.entries(character, 1));
  }

  /** Whether the store still has each of them as read. */
  async isCurrent(): Promise<boolean> {
    const same = await readEach(
      [...this.#loaded],
      async ([character, loaded]) => (await this.#core.characters.refresh(this.streamOf(character), loaded)) === loaded,
    );
    return same.every(Boolean);
  }
}
