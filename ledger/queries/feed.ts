import { between, shape } from "../../domain/codec.ts";
import { rewindsOf } from "../../projections/engine/rewinds.ts";
import type { Runner } from "../../projections/engine/runner.ts";
import { type Db, parsed } from "../../projections/engine/sql.ts";
import { feedAfter, FeedMessage } from "../../projections/queries/feed.ts";
import type { Scope } from "../../projections/scope.ts";
import { breathe } from "../../store/timers.ts";
import { decoded, errorIn, failureOf } from "../failure.ts";
import { offload } from "../offload.ts";
import { type Channel, NAP_MS, type Slice } from "./feed-channels.ts";
import { type Context, scopeOf } from "./scope.ts";

/** What a feed reads on the command thread, when it is level or nearly so, and in a worker, when it is behind. */
const SLICES = { live: { entries: 8, bytes: 32_000 }, behind: { entries: 200, bytes: 256_000 } };

const Start = shape({}, { after: between(0, Number.MAX_SAFE_INTEGER) });

export interface FeedOptions {
  /** The `seq` of the last message seen. By default the feed starts now. */
  readonly after?: number;
  readonly signal?: AbortSignal;
}

export interface Feed extends AsyncIterable<FeedMessage> {
  /** Where it starts. */
  readonly seq: number;
}

/** For a server, which passes the messages on as text. */
export interface SlicedFeed extends Feed {
  readonly slices: () => AsyncGenerator<Slice["messages"]>;
}

/** Resolves once the views have moved past `seen`, or the signal is aborted, or the ledger closed. */
export const untilBeyond = async (views: Runner, seen: number, signal: AbortSignal | undefined): Promise<void> => {
  while (views.seq === seen && !signal?.aborted && !views.closed) {
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        views.off("progress", wake);
        signal?.removeEventListener("abort", wake);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(wake, NAP_MS);
      views.on("progress", wake);
      signal?.addEventListener("abort", wake);
    });
  }
};

const sliceOf = (db: Db, scope: Scope, after: number, head: number, size: keyof typeof SLICES): Slice => {
  const { messages, reached, more } = feedAfter(db, scope, after, SLICES[size].entries, SLICES[size].bytes);
  // The reader has seen more than the log holds: it was put back to an earlier day.
  const told: FeedMessage[] = after > head ? [{ type: "refresh", seq: head }] : messages;
  return {
    messages: told.map((message) => ({ seq: message.seq, json: JSON.stringify(message) })),
    reached: more ? reached : head,
    more,
  };
};

export const feedSlice = ({ core, caller }: Context, chronicle: string, after: number): Promise<Slice> =>
  core.views.read((db, { seq }) => sliceOf(db, scopeOf(db, caller, chronicle), after, seq, "behind"));

/** The next slice, read once for all who stand at the same place and see alike, and the version that it is true for. */
const nextSlice = async (context: Context, channel: Channel, after: number, isBehind: boolean) => {
  const { views, feeds } = context.core;
  const { chronicle } = channel;
  const { key, version, found } = await views.read((db, { seq }) => {
    const scope = scopeOf(db, context.caller, chronicle);
    const key = JSON.stringify([channel.version, after, scope]);
    if (!isBehind && !feeds.slices.has(key)) feeds.slices.set(key, sliceOf(db, scope, after, seq, "live"));
    return { key, version: channel.version, found: feeds.slices.get(key) };
  });
  const inWorker = async (): Promise<Slice> => {
    // Feeds have limits of their own, and one that is open is never refused.
    const slice =
      feeds.slices.get(key) ?? (await offload({ ...context, admit: undefined }, feedSlice, chronicle, after));
    feeds.slices.set(key, slice);
    return slice;
  };
  return { version, slice: found ?? (await feeds.catchingUp.take(chronicle, inWorker)) };
};

/** Each reader pulls from the views at its own pace, so nothing is buffered for it, missed or repeated. */
export const feed = async (context: Context, name: string, options: FeedOptions = {}): Promise<SlicedFeed> => {
  const { core, caller, lang } = context;
  const { views, feeds } = core;
  const { signal, ...given } = options;
  const asked = decoded(Start, given).after;
  const { chronicle, now } = await views.read((db, { seq }) => ({ ...scopeOf(db, caller, name), now: seq }));
  const start = asked ?? now;
  const rewinds = asked === undefined || asked > now ? [] : await rewindsOf(core.folder);
  const mayBeLost = rewinds.some(({ kept, reached }) => kept < start && start <= reached);
  core.follow();
  const ended = (): boolean => signal?.aborted === true || views.closed;

  async function* slices(): AsyncGenerator<Slice["messages"]> {
    const channel = feeds.join(chronicle);
    try {
      if (mayBeLost)
        yield [{ seq: start, json: JSON.stringify({ type: "refresh", seq: start } satisfies FeedMessage) }];
      for (let after = start, isBehind = false; !ended();) {
        const { slice, version } = await nextSlice(context, channel, after, isBehind);
        if (slice.messages.length > 0 && !ended()) yield slice.messages;
        after = slice.reached;
        isBehind = slice.more;
        await (isBehind ? breathe() : feeds.untilChanged(channel, version, signal));
      }
    } catch (error) {
      // The reader iterates beyond the library's edge, so a failure becomes a `LedgerError` here.
      const cause = failureOf(error);
      if (!ended()) throw errorIn(lang, cause);
    } finally {
      feeds.leave(channel);
    }
  }

  async function* messages(): AsyncGenerator<FeedMessage> {
    for await (const slice of slices()) {
      for (const { json } of slice) if (!ended()) yield parsed(FeedMessage, json);
    }
  }
  return { seq: start, slices, [Symbol.asyncIterator]: messages };
};
