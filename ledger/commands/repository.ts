import { LRUCache } from "lru-cache";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Runner } from "../../projections/engine/runner.ts";
import { findCommand } from "../../projections/queries/past.ts";
import { assertEvents, type Entry, type Head, headAfter, NO_HEAD } from "../../store/entry.ts";
import type { EventLog, StoredEvent } from "../../store/log.ts";
import { readEntries, readEntriesAfter, readEntry } from "../../store/read.ts";
import { KeyedQueue } from "../keyed-queue.ts";

export interface Aggregate<State, Event> {
  readonly initial: State;
  readonly isEvent: (event: unknown) => event is Event;
  readonly apply: (state: State, events: readonly Event[]) => State;
  /** Where to fold from when nothing is cached. Without one, the fold starts at the beginning. */
  readonly snapshot?: (stream: string) => Promise<{ head: Head; state: State } | undefined>;
  /** The length of whatever in the state can grow. */
  readonly weigh: (state: State) => number;
}

/** An entry too new to be surely in the views' index of command ids. */
interface Recent {
  readonly id: string;
  readonly actor: string;
  readonly revision: number;
}

export interface Loaded<State> {
  readonly head: Head;
  readonly state: State;
  /** The stream's latest entries, without a gap. */
  readonly recent: readonly Recent[];
}

/** More entries than one stream can take while the views linger. */
const RECENT = 1024;
/** Below this many entries, scanning memory is faster than querying the index. */
const SHORT = 32;

/** In list items of roughly 100 bytes: about 30 MB, or some 15,000 quiet characters. */
const CACHE_SIZE = 300_000;
const STATE_SIZE = 15;

/** Loads the streams of one aggregate, and keeps the busiest in a bounded cache. */
export class Repository<State extends object, Event> {
  readonly turns = new KeyedQueue();
  readonly log: EventLog;
  readonly #views: Runner;
  readonly #aggregate: Aggregate<State, Event>;
  readonly #cache: LRUCache<string, Loaded<State>>;
  /** Reads that have yet to start, and so will see every write acknowledged before whoever joins them. */
  readonly #asked = new Map<string, Promise<Loaded<State>>>();

  constructor(log: EventLog, views: Runner, aggregate: Aggregate<State, Event>) {
    this.log = log;
    this.#views = views;
    this.#aggregate = aggregate;
    this.#cache = new LRUCache({
      maxSize: CACHE_SIZE,
      sizeCalculation: ({ state, recent }) => STATE_SIZE + aggregate.weigh(state) + recent.length,
    });
    views.on("reset", () => this.#cache.clear());
  }

  /** Perhaps stale. An append at its revision, or `refresh`, finds that out. */
  cached(stream: string): Loaded<State> | undefined {
    return this.#cache.get(stream);
  }

  /** The stream as the store has it now. */
  load(stream: string): Promise<Loaded<State>> {
    const cached = this.cached(stream);
    return cached ? this.refresh(stream, cached) : this.#loadCold(stream);
  }

  /** The same, for a stream that every command reads. Those that ask in one turn of the event loop share a read. */
  loadShared(stream: string): Promise<Loaded<State>> {
    let shared = this.#asked.get(stream);
    if (!shared) {
      shared = nextTurn().then(() => {
        this.#asked.delete(stream);
        return this.load(stream);
      });
      this.#asked.set(stream, shared);
    }
    return shared;
  }

  /** The same object if the store has nothing newer. */
  async refresh(stream: string, loaded: Loaded<State>): Promise<Loaded<State>> {
    const entries = await readEntriesAfter(this.log, stream, loaded.head);
    if (entries) return this.#fold(loaded, entries);
    // The log was put back, so no cache of any aggregate can be trusted.
    this.#views.emit("reset");
    return this.#loadCold(stream);
  }

  advance(loaded: Loaded<State>, entry: Entry<Event>): Loaded<State> {
    const { commandId: id, actor } = entry.stamp;
    return this.#keep(entry.last.stream, {
      head: headAfter(entry),
      state: this.apply(loaded.state, entry.events),
      recent: [...loaded.recent.slice(1 - RECENT), { id, actor, revision: loaded.head.revision + 1 }],
    });
  }

  apply(state: State, events: readonly Event[]): State {
    return this.#aggregate.apply(state, events);
  }

  /** An event as every later reader will get it. One that they could not decode is stopped before it is written. */
  readBack({ type, data }: StoredEvent): Event {
    const event: unknown = Object.assign({ type }, JSON.parse(data));
    if (!this.#aggregate.isEvent(event)) throw new TypeError(`A decision made a ${type} that does not decode.`);
    return event;
  }

  /** Takes in an entry that this process has just appended. */
  appended(loaded: Loaded<State>, entry: Entry<Event>): Loaded<State> {
    this.#views.wake();
    return this.advance(loaded, entry);
  }

  /** The entry that an actor's command id made, up to `loaded`: from memory, the views' index, or the log between them. */
  async findCommand(
    stream: string,
    loaded: Loaded<State>,
    actor: string,
    id: string,
  ): Promise<Entry<Event> | undefined> {
    const isIt = ({ stamp }: Entry): boolean => stamp.commandId === id && stamp.actor === actor;
    const allInMemory = loaded.head.entry === loaded.recent.length && loaded.recent.length < SHORT;
    const indexed = allInMemory ? undefined : this.#views.peek((db) => findCommand(db, stream, actor, id));
    const through = indexed?.through ?? -1;
    // The search of memory stops where the index takes over.
    const met = loaded.recent.findLast((r) => r.revision <= through || (r.id === id && r.actor === actor));
    const revision = met && met.revision > through ? met.revision : (indexed?.revision ?? null);
    if (revision !== null) {
      const entry = await readEntry(this.log, stream, revision);
      if (entry && isIt(entry)) return this.#decoded(entry);
    }
    const unindexed = revision === null ? through + 1 : 0;
    if (unindexed >= (loaded.recent[0]?.revision ?? loaded.head.revision + 1)) return undefined;
    const entry = (await readEntries(this.log, stream, unindexed)).find(isIt);
    return entry && this.#decoded(entry);
  }

  async #loadCold(stream: string): Promise<Loaded<State>> {
    const snapshot = await this.#aggregate.snapshot?.(stream);
    const entries = snapshot && (await readEntriesAfter(this.log, stream, snapshot.head));
    if (snapshot && entries) {
      return this.#keep(stream, this.#fold({ head: snapshot.head, state: snapshot.state, recent: [] }, entries));
    }
    const blank = { head: NO_HEAD, state: this.#aggregate.initial, recent: [] };
    return this.#fold(blank, await readEntries(this.log, stream, 0));
  }

  #fold(loaded: Loaded<State>, entries: readonly Entry[]): Loaded<State> {
    return entries.reduce((reached, entry) => this.advance(reached, this.#decoded(entry)), loaded);
  }

  #decoded(entry: Entry): Entry<Event> {
    assertEvents(entry, this.#aggregate.isEvent);
    return entry;
  }

  #keep(stream: string, loaded: Loaded<State>): Loaded<State> {
    if (loaded.head.revision > (this.#cache.peek(stream)?.head.revision ?? -1)) this.#cache.set(stream, loaded);
    return loaded;
  }
}
