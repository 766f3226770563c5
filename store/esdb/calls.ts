import type { EventStoreDBClient } from "@eventstore/db-client";
import pLimit from "p-limit";
import pRetry from "p-retry";
import { StoreError, type StoreFailure } from "../log.ts";
import { isFinal, reasonOf, wroteNothing } from "./failures.ts";
import type { Link } from "./link.ts";
import type { NodeRoute } from "./route.ts";

/** Each call is a stream of one HTTP/2 connection, and a server takes only so many. */
const CONCURRENCY = 64;
const BACK_OFF = { retries: Infinity, minTimeout: 20, maxTimeout: 400 };

/** After a call has run out of patience, those queued behind it share its verdict and do not each wait as long again. */
const VERDICT_MS = 200;

/** One try. It must be safe to repeat, and must end by itself. A `StoreError` that it throws is passed on as it is. */
type Attempt<A> = (client: EventStoreDBClient) => Promise<A>;

export interface Calls {
  read<A>(attempt: Attempt<A>): Promise<A>;
  write<A>(attempt: Attempt<A>): Promise<A>;
  /** Refuses new calls, and lets each one already made have one last attempt. */
  close(): Promise<void>;
}

/** Calls to the leader, repeated until one is answered or `patienceMs` have passed. */
export const callsOn = (route: NodeRoute, where: string, patienceMs: number): Calls => {
  const inSlot = pLimit(CONCURRENCY);
  const running = new Set<Promise<unknown>>();
  let verdict: { readonly reason: string; readonly until: number } | null = null;
  let closed = false;

  const failed = (failure: StoreFailure, reason: string): StoreError =>
    new StoreError(failure, `EventStoreDB at ${where}: ${reason}`);

  const persist = async <A>(attempt: Attempt<A>, writes: boolean): Promise<A> => {
    if (verdict && performance.now() < verdict.until) throw failed("unavailable", verdict.reason);
    const deadline = performance.now() + patienceMs;
    let failure: StoreFailure = "unavailable";
    const tryOnce = async (nth: number): Promise<A> => {
      let link: Link | undefined;
      try {
        link = await route.link();
        const answer = await attempt(link.client);
        verdict = null;
        return answer;
      } catch (error) {
        if (error instanceof StoreError) throw error;
        if (writes && !wroteNothing(error)) failure = "outcome-unknown";
        const reason = reasonOf(error);
        if (isFinal(error)) throw failed(failure, reason);
        if (link) route.leave(link, error);
        // Never at the first failure: the time may have gone on this process, blocked or suspended.
        if (!closed && (nth === 1 || performance.now() < deadline)) throw new Error(reason, { cause: error });
        verdict = { reason, until: performance.now() + VERDICT_MS };
        throw failed(failure, reason);
      }
    };
    return pRetry(tryOnce, { ...BACK_OFF, shouldRetry: ({ error }) => !(error instanceof StoreError) });
  };

  const call = <A>(attempt: Attempt<A>, writes: boolean): Promise<A> => {
    if (closed) return Promise.reject(failed("unavailable", "the log is closed"));
    const answer = inSlot(() => persist(attempt, writes)).finally(() => running.delete(answer));
    running.add(answer);
    return answer;
  };

  return {
    read: (attempt) => call(attempt, false),
    write: (attempt) => call(attempt, true),
    close: async () => {
      closed = true;
      await Promise.allSettled(running);
    },
  };
};
