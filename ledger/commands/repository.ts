import { LRUCache } from "lru-cache";
import type { Runner } from "../../projections/engine/runner.ts";
import { assertEvents, type Entry, type Head, headAfter, NO_HEAD } from "../../store/entry.ts";
import { type EventLog, StoreError } from "../../store/log.ts";
import { readEntries, readEntriesAfter, readTail } from "../../store/read.ts";
import { breathe } from "../../store/timers.ts";
import { KeyedQueue } from "../keyed-queue.ts";
import { type Sent, sentOf } from "./command-ids.ts";

export interface Aggregate<State, Event> {
  readonly initial: State;
  readonly isEvent: (event: unknown) => event is Event;
  readonly evolve: (state: State, events: readonly Event[]) => State;
  /** Whether `evolve` may be given the events of many entries at once. */
  readonly ignoresEntries?: true;
  /** The length of whatever in the state can grow. */
  readonly weigh: (state: State) => number;
  /** A few words on an entry, remembered with the latest ones so that a like entry is noticed without a read. */
  readonly gistOf?: (events: readonly Event[]) => string | undefined;
  /** The latest state that the views keep from before an entry. It is used only if the log holds its head. */
  readonly snapshot?: (stream: string, before: number) => { head: Head; state: State } | undefined;
}

/** An entry too new to be surely in the index of command ids. */
interface Recent extends Sent {
  readonly recordedAt: string;
  readonly gist: string | undefined;
}

export interface Loaded<State> {
  readonly head: Head;
  readonly state: State;
  /** The stream's latest entries, without a gap. */
  readonly recent: readonly Recent[];
}

/** More entries than one stream can take while the views linger. */
const RECENT = 1024;

/** With this many entries to read, as after an import in another thread, a snapshot is the quicker way. */
const FAR_BEHIND = 64;

/** In list items of roughly 100 bytes: about 30 MB, or some 15,000 quiet characters. */
const CACHE_SIZE = 300_000;
const STATE_SIZE = 15;

/** Loads the streams of one aggregate from the log, and keeps the busiest in a bounded cache. */
export class Repository<State extends object, Event> {
  readonly queue = new KeyedQueue();
  readonly log: EventLog;
  readonly #views: Pick<Runner, "emit" | "wake">;
  readonly aggregate: Aggregate<State, Event>;
  readonly #cache: LRUCache<string, Loaded<State>>;
  /** Reads that have yet to start, and so will see every write acknowledged before whoever joins them. */
  readonly #asked = new Map<string, Promise<Loaded<State>>>();

  constructor(log: EventLog, views: Runner, aggregate: Aggregate<State, Event>) {
    this.log = log;
    this.#views = views;
    this.aggregate = aggregate;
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
      shared = breathe().then(() => {
        this.#asked.delete(stream);
        return this.load(stream);
      });
      this.#asked.set(stream, shared);
    }
    return shared;
  }

  /** The same object if the store has nothing newer. */
  async refresh(stream: string, loaded: Loaded<State>): Promise<Loaded<State>> {
    const entries = await readEntriesAfter(this.log, stream, loaded.head, FAR_BEHIND);
    if (entries) return entries.length < FAR_BEHIND ? this.#fold(loaded, entries) : this.#loadCold(stream);
    // The log was put back, so no cache of any aggregate can be trusted.
    this.#views.emit("reset");
    return this.#loadCold(stream);
  }

  /** The entries from one number to another, or else to the head. */
  async since(stream: string, head: Head, from: number, to = head.entry): Promise<Entry<Event>[]> {
    return (await readTail(this.log, stream, head, from, to)).map((entry) => this.decoded(entry));
  }

  /** The entries after one head, up to another. Null unless the log holds the first, and that comes first. */
  async between(stream: string, earlier: Head, head: Head): Promise<Entry<Event>[] | null> {
    if (earlier.entry >= head.entry) return earlier.hash === head.hash ? [] : null;
    const entries = await readEntriesAfter(this.log, stream, earlier, head.entry - earlier.entry);
    return entries && entries.map((entry) => this.decoded(entry));
  }

  /** One entry, and the state that it left. */
  async at(stream: string, number: number): Promise<{ entry: Entry<Event>; state: State }> {
    const { base, entries } = await this.#readOn(stream, number);
    const decoded = entries.map((entry) => this.decoded(entry));
    const entry = decoded.at(-1);
    if (entry?.stamp.entry !== number) throw new StoreError("unreadable", `${stream} lacks its entry ${number}`);
    return { entry, state: decoded.reduce((state, { events }) => this.aggregate.evolve(state, events), base.state) };
  }

  advance(loaded: Loaded<State>, entry: Entry<Event>): Loaded<State> {
    return this.#keep(entry.last.stream, {
      head: headAfter(entry),
      state: this.aggregate.evolve(loaded.state, entry.events),
      recent: [...loaded.recent.slice(1 - RECENT), this.#recentOf(entry)],
    });
  }

  /** Takes in an entry that this process has just appended. */
  appended(loaded: Loaded<State>, entry: Entry<Event>): Loaded<State> {
    this.#views.wake();
    return this.advance(loaded, entry);
  }

  /** The entries up to a number, from the nearest snapshot that the log bears out. */
  async #readOn(stream: string, last: number): Promise<{ base: Loaded<State>; entries: Entry[] }> {
    const snapshot = this.aggregate.snapshot?.(stream, last);
    const entries = snapshot && (await readEntriesAfter(this.log, stream, snapshot.head, last - snapshot.head.entry));
    return snapshot && entries
      ? { base: { head: snapshot.head, state: snapshot.state, recent: [] }, entries }
      : {
          base: { head: NO_HEAD, state: this.aggregate.initial, recent: [] },
          entries: await readEntries(this.log, stream, 0, last),
        };
  }

  async #loadCold(stream: string): Promise<Loaded<State>> {
    const { base, entries } = await this.#readOn(stream, Infinity);
    return this.#keep(stream, this.#fold(base, entries));
  }

  #fold(loaded: Loaded<State>, entries: readonly Entry[]): Loaded<State> {
    const last = entries.at(-1);
    if (!last) return loaded;
    const each = entries.map((entry) => this.decoded(entry).events);
    const steps = this.aggregate.ignoresEntries ? [each.flat()] : each;
    return this.#keep(last.last.stream, {
      head: headAfter(last),
      state: steps.reduce((state, events) => this.aggregate.evolve(state, events), loaded.state),
      recent: [...loaded.recent, ...entries.slice(-RECENT).map((entry) => this.#recentOf(this.decoded(entry)))].slice(
        -RECENT,
      ),
    });
  }

  #recentOf(entry: Entry<Event>): Recent {
    const { id, actor, revision } = sentOf(entry);
    return { id, actor, revision, recordedAt: entry.stamp.recordedAt, gist: this.aggregate.gistOf?.(entry.events) };
  }

  decoded(entry: Entry): Entry<Event> {
    assertEvents(entry, this.aggregate.isEvent);
    return entry;
  }

  #keep(stream: string, loaded: Loaded<State>): Loaded<State> {
    if (loaded.head.revision > (this.#cache.peek(stream)?.head.revision ?? -1)) this.#cache.set(stream, loaded);
    return loaded;
  }
}
