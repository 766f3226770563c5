import type { Context } from "./queries/scope.ts";

export type Work<Args extends unknown[] = never, Result = unknown> = (
  context: Context,
  ...args: Args
) => Promise<Result>;

/** The port to other threads. */
export interface Offloader {
  isHeavy(work: Work): boolean;
  /** Once `signal` is aborted, the work stops at its next read. */
  run<Args extends unknown[], Result>(
    context: Context,
    work: Work<Args, Result>,
    args: Args,
    signal?: AbortSignal,
  ): Promise<Result>;
  close(): Promise<void>;
}

/** Gives one client's heavy work its turn, or refuses it. The signal tells when that client has gone. */
export type Admit = <A>(work: (signal: AbortSignal) => Promise<A>) => Promise<A>;

/** Runs work in a worker thread if `server/threads/heavy.ts` lists it and the ledger uses threads, and otherwise here. */
export const offload = <Args extends unknown[], Result>(
  context: Context,
  work: Work<Args, Result>,
  ...args: Args
): Promise<Result> => {
  const { core, admit } = context;
  const { threads } = core;
  if (!threads?.isHeavy(work)) return work(context, ...args);
  return admit ? admit((signal) => threads.run(context, work, args, signal)) : threads.run(context, work, args);
};
