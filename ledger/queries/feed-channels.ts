import { LRUCache } from "lru-cache";
import type { Runner } from "../../projections/engine/runner.ts";
import { chroniclesBetween } from "../../projections/queries/feed.ts";
import { KeyedQueue } from "../keyed-queue.ts";

/** Past this many new entries, waking every feed is cheaper than finding out whose they are. */
const MOST_SORTED = 5000;

/** In characters, for all chronicles together. */
const KEPT_TEXT = 4_000_000;

/** The longest sleep. It keeps a program that only follows a feed alive, and lets it notice a closed ledger. */
export const NAP_MS = 1000;

/** Consecutive messages of one chronicle, as readers of one scope see them. They are text, so readers can share them. */
export interface Slice {
  readonly messages: readonly { readonly seq: number; readonly json: string }[];
  /** Where the next slice starts. */
  readonly reached: number;
  readonly more: boolean;
}

/** The feeds of one chronicle. */
export interface Channel {
  readonly chronicle: string;
  readers: number;
  /** Takes a new value whenever the chronicle changes. */
  version: number;
  readonly waiting: Set<() => void>;
}

/** Wakes one ledger's feeds by chronicle, and keeps the latest slices so that those who see alike share a read. */
export class FeedChannels {
  /** A chronicle's feeds catch up one slice at a time, so that they never fill the worker threads. */
  readonly catchingUp = new KeyedQueue();
  readonly slices = new LRUCache<string, Slice>({
    maxSize: KEPT_TEXT,
    sizeCalculation: ({ messages }) => messages.reduce((sum, { json }) => sum + json.length, 1000),
  });
  readonly #views: Runner;
  readonly #channels = new Map<string, Channel>();
  #seen = 0;
  #versions = 0;
  #waiters = 0;
  #nap: ReturnType<typeof setInterval> | undefined;

  constructor(views: Runner) {
    this.#views = views;
  }

  join(chronicle: string): Channel {
    if (this.#channels.size === 0) {
      this.#seen = this.#views.seq;
      this.#views.on("progress", this.#onProgress).on("reset", this.#wakeAll);
    }
    const channel = this.#channels.get(chronicle) ?? {
      chronicle,
      readers: 0,
      version: ++this.#versions,
      waiting: new Set(),
    };
    channel.readers++;
    this.#channels.set(chronicle, channel);
    return channel;
  }

  leave(channel: Channel): void {
    if (--channel.readers === 0) this.#channels.delete(channel.chronicle);
    if (this.#channels.size === 0) this.#views.off("progress", this.#onProgress).off("reset", this.#wakeAll);
  }

  /** Resolves once the chronicle has changed since that version, or the signal is aborted, or the ledger closed. */
  untilChanged(channel: Channel, version: number, signal: AbortSignal | undefined): Promise<void> {
    if (channel.version !== version || signal?.aborted) return Promise.resolve();
    if (this.#waiters++ === 0) this.#nap = setInterval(this.#wakeIfClosed, NAP_MS);
    return new Promise((resolve) => {
      const wake = (): void => {
        channel.waiting.delete(wake);
        signal?.removeEventListener("abort", wake);
        if (--this.#waiters === 0) clearInterval(this.#nap);
        resolve();
      };
      channel.waiting.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }

  #wake(channel: Channel | undefined): void {
    if (!channel) return;
    channel.version = ++this.#versions;
    for (const wake of channel.waiting) wake();
  }

  readonly #wakeAll = (): void => this.#channels.forEach((channel) => this.#wake(channel));

  readonly #wakeIfClosed = (): void => (this.#views.closed ? this.#wakeAll() : undefined);

  readonly #onProgress = (seq: number): void => {
    const seen = this.#seen;
    this.#seen = seq;
    const isStep = seq > seen && seq - seen <= MOST_SORTED;
    const changed = isStep ? this.#views.peek((db) => chroniclesBetween(db, seen, seq)) : undefined;
    if (changed?.length) for (const chronicle of changed) this.#wake(this.#channels.get(chronicle));
    else this.#wakeAll();
  };
}
