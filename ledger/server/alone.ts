import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "../../store/hash.ts";
import { mustBeOwner } from "../access/caller.ts";
import { failureOf } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import type { UnderWay } from "../under-way.ts";

const ASK_MS = 1000;

export interface AloneOptions {
  readonly signal: AbortSignal;
  /** Called when another process is found to have the job. */
  readonly onWait?: () => void;
}

/**
 * Does a job that only one of a log's servers may do, and otherwise waits to take it over. If the lock is lost, the job's
 * signal stops it, and it waits again. Undefined if it was stopped as it waited. Only a digest of `name` is stored.
 */
export const alone = async <A>(
  { core, caller }: Context,
  underWay: UnderWay,
  name: string,
  job: (signal: AbortSignal) => Promise<A>,
  { signal, onWait }: AloneOptions,
): Promise<A | undefined> => {
  mustBeOwner(caller);
  for (let waiting = false; !signal.aborted && !underWay.draining;) {
    // A store that is down is for others to report.
    const lock = await core.documents.lock(`locks/${sha256(name)}`).catch((error: unknown) => void failureOf(error));
    if (lock) {
      waiting = false;
      try {
        const result = await job(lock.lost ? AbortSignal.any([signal, lock.lost]) : signal);
        if (!lock.lost?.aborted) return result;
      } finally {
        await lock.close();
      }
    } else if (lock === null && !waiting) {
      waiting = true;
      onWait?.();
    }
    await sleep(ASK_MS, undefined, { signal }).catch(() => undefined);
  }
  return undefined;
};
