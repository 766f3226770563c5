import { signal } from "@preact/signals";
import { QueryClient, useQuery as useCached } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { isTemporary, type Problem, problemOf, sleep } from "../client/request.ts";
import { useChronicle } from "./chronicle-context.ts";
import { token } from "./credentials.ts";
import { language } from "./language.ts";

/** A name for what is asked, then everything that the answer depends on. */
export type Question = readonly [name: string, ...parts: unknown[]];

export interface Queried<T> {
  /** An answer to this very question. It stays while a newer one is on its way, and while the connection is down. */
  readonly data?: T;
  readonly problem?: Problem;
  /** Whether `data` or `problem` was read since the chronicle last changed. */
  readonly fresh: boolean;
  readonly again: () => void;
}

const KEPT_MS = 300_000;

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // A ledger on this machine answers while the browser believes itself offline.
      networkMode: "always",
      staleTime: Infinity,
      gcTime: 0,
      retry: true,
      retryDelay: (failures) => Math.min(500 * 2 ** failures, 4000),
    },
  },
});

/** Has every question of this name asked again. */
export const askAgain = (name: string): Promise<void> =>
  queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[1] === name });

const changes = signal(0);

/** Has the live queries on screen asked again, and forgets the others. */
export const chronicleChanged = (): void => {
  queries.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
  changes.value++;
};

const useAnswer = <T>(key: readonly unknown[], load: () => Promise<T>, pause: number, live: boolean): Queried<T> => {
  const stamp = (): string => `${language.value} ${live ? changes.value : ""}`;
  const queryKey = [token.value, ...key];

  // A refusal is an answer. Only what may pass is thrown, and so retried.
  const queryFn = async ({ signal }: { signal: AbortSignal }): Promise<{ at: string; data?: T; problem?: Problem }> => {
    await sleep(pause);
    signal.throwIfAborted();
    const at = stamp();
    try {
      return { at, data: await load() };
    } catch (error) {
      const problem = problemOf(error);
      if (isTemporary(problem)) throw problem;
      return { at, problem };
    }
  };
  const cached = useCached({ queryKey, queryFn, gcTime: live ? KEPT_MS : 0 }, queries);
  const { data: answer, failureReason, isFetching, refetch } = cached;

  // One read at a time: to start again at every change would never finish on a slow link.
  const fresh = answer?.at === stamp();
  useEffect(() => {
    if (answer && !fresh && !isFetching) void refetch({ cancelRefetch: false });
  }, [answer, fresh, isFetching]);

  return {
    data: answer?.data,
    problem: failureReason ? problemOf(failureReason) : answer?.problem,
    fresh,
    again: () => void queries.cancelQueries({ queryKey, exact: true }).then(() => refetch()),
  };
};

/** The answer to a question. It is asked after a `pause` in milliseconds, unless it has changed by then. */
export const useQuery = <T>(question: Question, load: () => Promise<T>, pause = 0): Queried<T> =>
  useAnswer(question, load, pause, false);

/** Asks again every `ms`, for an answer whose changes the feed does not bring. */
export const useAskedEvery = (ms: number, { again, fresh, problem }: Queried<unknown>): void =>
  useEffect(() => {
    const timer = fresh && !problem ? setInterval(() => document.hidden || again(), ms) : undefined;
    return () => clearInterval(timer);
  }, [ms, fresh, !problem]);

/** As `useQuery`, for a question about the open chronicle, which is asked again whenever that changes. */
export const useLiveQuery = <T>(question: Question, load: () => Promise<T>, pause = 0): Queried<T> =>
  useAnswer([useChronicle().chronicle, ...question], load, pause, true);

/** Keeps the last answer on screen, not `fresh`, while the next question's is on its way. */
export const useSteady = <T>(query: Queried<T>): Queried<T> => {
  const last = useRef(query.data);
  if (query.data !== undefined || query.problem) last.current = query.data;
  return { ...query, data: last.current };
};
