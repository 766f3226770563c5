import type { Context } from "../queries/scope.ts";
import type { Work } from "./messages.ts";

/** Gives one client's heavy work its turn, or refuses it. The signal tells when that client has gone. */
export type Admit = <A>(work: (signal: AbortSignal) => Promise<A>) => Promise<A>;

/** Runs work in a worker thread if `heavy.ts` lists it and the ledger uses threads, and otherwise here. */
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
