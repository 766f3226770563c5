import type { Known, Reach } from "../../domain/actions/facts.ts";
import type { Recorded } from "../../domain/character/history.ts";
import type { Character } from "../../domain/character/state.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import type { Entry } from "../../store/entry.ts";
import { characterStream } from "../../store/streams.ts";
import type { Core } from "../core.ts";
import type { Loaded } from "./repository.ts";

const recordedOf = ({ events, stamp }: Entry<CharacterEvent>): Recorded => {
  const { entry, actor, session, occurredAt, recordedAt, action, step } = stamp;
  const { note } = stamp.command;
  return {
    entry,
    events,
    actor,
    session,
    occurredAt,
    recordedAt,
    note: typeof note === "string" ? note : undefined,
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

/** The characters that one attempt at a command has read from the log. Each stays as it was first read. */
export class Cast {
  readonly known = new Map<string, Known>();
  readonly #loaded = new Map<string, Loaded<Character>>();
  readonly #characters: Core["characters"];
  readonly #chronicle: string;
  readonly #fresh: boolean;

  /** Unless `fresh`, a cached state will do: the append, or `isCurrent`, tests it. */
  constructor({ characters }: Core, chronicle: string, fresh: boolean) {
    this.#characters = characters;
    this.#chronicle = chronicle;
    this.#fresh = fresh;
  }

  streamOf(character: string): string {
    return characterStream(this.#chronicle, character);
  }

  async load(character: string): Promise<Loaded<Character>> {
    let loaded = this.#loaded.get(character);
    if (loaded) return loaded;
    const stream = this.streamOf(character);
    loaded = (this.#fresh ? undefined : this.#characters.cached(stream)) ?? (await this.#characters.load(stream));
    this.#loaded.set(character, loaded);
    this.known.set(character, { state: loaded.state, history: [] });
    return loaded;
  }

  async reach(wanted: readonly Reach[]): Promise<void> {
    const furthest = new Map<string, number>();
    for (const { character, from = Infinity } of wanted) {
      furthest.set(character, Math.min(from, furthest.get(character) ?? Infinity));
    }
    await readEach([...furthest], async ([character, from]) => {
      const { head, state } = await this.load(character);
      if (from > head.entry) return;
      const entries = await this.#characters.since(this.streamOf(character), head, from);
      this.known.set(character, { state, history: entries.map(recordedOf) });
    });
  }

  /** Whether the store still has each of them as read. */
  async isCurrent(): Promise<boolean> {
    const same = await readEach(
      [...this.#loaded],
      async ([character, loaded]) => (await this.#characters.refresh(this.streamOf(character), loaded)) === loaded,
    );
    return same.every(Boolean);
  }
}
