import { nextTurn } from "../timers.ts";

interface Waiting<Job, Result> {
  readonly job: Job;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

interface GroupCommit<Job, Result> {
  readonly submit: (job: Job) => Promise<Result>;
  readonly flush: () => void;
}

/**
 * Jobs that arrive in one turn of the event loop share a transaction, and so one sync to disk.
 * When `oneAtFault` says that a single job may have spoilt it, each runs again alone, so that it cannot fail the others.
 */
export const groupCommit = <Job, Result>(
  transact: (work: () => void) => void,
  perform: (job: Job) => Result,
  oneAtFault: (error: unknown) => boolean,
): GroupCommit<Job, Result> => {
  let queue: Waiting<Job, Result>[] = [];

  const commit = (group: readonly Waiting<Job, Result>[]): void => {
    const done: [Waiting<Job, Result>, Result][] = [];
    try {
      transact(() => {
        for (const waiting of group) done.push([waiting, perform(waiting.job)]);
      });
    } catch (error) {
      const again = group.length > 1 && oneAtFault(error);
      for (const waiting of group) {
        if (again) commit([waiting]);
        else waiting.reject(error);
      }
      return;
    }
    for (const [waiting, result] of done) waiting.resolve(result);
  };

  const flush = (): void => {
    const group = queue;
    queue = [];
    if (group.length > 0) commit(group);
  };

  const submit = (job: Job): Promise<Result> =>
    new Promise((resolve, reject) => {
      if (queue.push({ job, resolve, reject }) === 1) nextTurn(flush);
    });

  return { submit, flush };
};
