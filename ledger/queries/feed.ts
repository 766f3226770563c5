import { once } from "node:events";
import { between, shape } from "../../domain/codec.ts";
import type { Runner } from "../../projections/engine/runner.ts";
import { feedAfter, type FeedMessage } from "../../projections/queries/feed.ts";
import { decoded, errorIn, failureOf } from "../failure.ts";
import { type Context, scopeOf } from "./scope.ts";

const BATCH = 100;

/** The longest sleep. It keeps a program that only follows the feed alive, and lets it notice a closed ledger. */
const NAP_MS = 1000;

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

/** Resolves once the views have moved past `seen`, or the signal is aborted, or the ledger closed. */
export const untilBeyond = async (views: Runner, seen: number, signal: AbortSignal | undefined): Promise<void> => {
  while (views.seq === seen && !signal?.aborted && !views.closed) {
    const nap = new AbortController();
    const wake = (): void => nap.abort();
    const timer = setTimeout(wake, NAP_MS);
    signal?.addEventListener("abort", wake);
    await once(views, "progress", { signal: nap.signal }).catch(() => undefined);
    signal?.removeEventListener("abort", wake);
    clearTimeout(timer);
  }
};

/** Each reader pulls from the views at its own pace, so nothing is buffered, missed or repeated. */
export const feed = async (context: Context, chronicle: string, options: FeedOptions = {}): Promise<Feed> => {
  const { core, caller, lang } = context;
  const { views } = core;
  const { signal, ...given } = options;
  const asked = decoded(Start, given).after;
  const now = await views.read((db, { seq }) => (scopeOf(db, caller, chronicle), seq));
  const start = asked ?? now;
  core.follow();
  const ended = (): boolean => signal?.aborted === true || views.closed;

  async function* pull(): AsyncGenerator<FeedMessage> {
    for (let after = start; !ended();) {
      const { seq, batch } = await views.read((db, { seq }) => ({
        seq,
        batch: feedAfter(db, scopeOf(db, caller, chronicle), after, BATCH),
      }));
      // The reader has seen more than the log holds: it was put back to an earlier day.
      if (after > seq) yield { type: "refresh", seq };
      yield* batch.messages;
      after = batch.more ? batch.reached : seq;
      if (!batch.more) await untilBeyond(views, seq, signal);
    }
  }

  /** The reader iterates beyond the library's edge, so a failure becomes a `LedgerError` here. */
  async function* messages(): AsyncGenerator<FeedMessage> {
    try {
      for await (const message of pull()) {
        if (ended()) return;
        yield message;
      }
    } catch (error) {
      const cause = failureOf(error);
      if (!ended()) throw errorIn(lang, cause);
    }
  }
  return { seq: start, [Symbol.asyncIterator]: messages };
};
