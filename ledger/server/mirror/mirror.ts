import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { dashboards } from "../../../wording/dashboards.ts";
import type { Text } from "../../../wording/text.ts";
import { mustBeOwner } from "../../access/caller.ts";
import { finishOpenActions } from "../../commands/finish.ts";
import { failureOf, Halt } from "../../failure.ts";
import type { Context } from "../../queries/scope.ts";
import { type FollowOptions, keepUp } from "../../subscriptions/subscribe.ts";
import { offload } from "../../offload.ts";
import type { UnderWay } from "../../under-way.ts";
import type { Reached, StopFlag, Target } from "./job.ts";

export interface MirrorOptions extends FollowOptions {
  readonly url: string;
  readonly npcs?: boolean;
  /** The mirror holds this many entries, and was level with the log. */
  readonly onLevel?: (entries: number) => void;
  /** A pass failed, for another reason than the one before, and will be tried again. With `once`, the call rejects instead. */
  readonly onFailure?: (reason: Text) => void;
}

/** While nothing is written, the mirror still looks this often whether the database is up and has its rows. */
const IDLE_MS = 15_000;

/** After a pass it rests ten times as long as that took, within these bounds. */
const REST_MS = { least: 500, most: 5000 };

const RETRY_MS = 2000;

/** An action is given so many tries to end by itself. After that, whoever began it is taken to have stopped. */
const OPEN_ACTION = { patience: 5, backOff: { retries: 19, minTimeout: 100, factor: 1 } };

/** PostgreSQL's client is loaded only when it is used. */
export const mirrorPass = async (context: Context, target: Target, stop: StopFlag): Promise<Reached | null> =>
  (await import("./pass.ts")).pass(context, target, stop);

const passBetweenActions = (context: Context, target: Target, stop: StopFlag): Promise<Reached> => {
  const midAction = new Halt("unavailable", dashboards.midAction);
  return pRetry(
    async (tries) => {
      if (tries > OPEN_ACTION.patience) await finishOpenActions(context.core);
      return (await offload(context, mirrorPass, target, stop)) ?? Promise.reject(midAction);
    },
    { ...OPEN_ACTION.backOff, shouldRetry: ({ error }) => error === midAction },
  );
};

/** Rejects an address that could never work. */
export const checkMirror = async ({ caller }: Context, url: string): Promise<void> => {
  mustBeOwner(caller);
  (await import("./postgres.ts")).mirrorClients(url);
};

/** A subscription that keeps its checkpoint in PostgreSQL, and takes rows of the views in place of actions. */
export const mirror = async (context: Context, underWay: UnderWay, options: MirrorOptions): Promise<void> => {
  const { url, npcs = false, once, signal, onLevel, onFailure } = options;
  await checkMirror(context, url);
  const stop = new Int32Array(new SharedArrayBuffer(4));
  signal?.addEventListener("abort", () => Atomics.store(stop, 0, 1), { once: true });
  const rest = (ms: number) => sleep(ms, undefined, { signal }).catch(() => undefined);
  let build: string | undefined;
  let failing: string | undefined;

  await keepUp(context, underWay, { once, signal, idleMs: IDLE_MS }, async () => {
    const started = performance.now();
    try {
      const reached = await underWay.run(() => passBetweenActions(context, { url, npcs, build }, stop));
      [build, failing] = [reached.build, undefined];
      onLevel?.(reached.seq);
      if (!once) await rest(Math.min(REST_MS.most, Math.max(REST_MS.least, 10 * (performance.now() - started))));
      return { head: reached.seq, more: false };
    } catch (error) {
      if (once) throw error;
      const { detail } = failureOf(error);
      if (detail.en !== failing && !signal?.aborted) onFailure?.(detail);
      failing = detail.en;
      await rest(RETRY_MS);
      return { head: 0, more: true };
    }
  });
};
