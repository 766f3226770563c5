import { END, streamNameFilter } from "@eventstore/db-client";
import { setTimeout as sleep } from "node:timers/promises";
import { isFinal, SILENT } from "./failures.ts";
import type { Link } from "./link.ts";
import type { NodeRoute } from "./route.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 3000;

interface Watch {
  readonly prefix: string;
  readonly wake: () => void;
  readonly stopped: AbortSignal;
  readonly attemptMs: number;
}

/** Runs one subscription until it drops, and gives the error if there was one. A clean end is a drop too. */
const subscribe = (link: Link, { prefix, wake, stopped, attemptMs }: Watch): Promise<Error | null> =>
  new Promise((resolve) => {
    const filter = streamNameFilter({ prefixes: [prefix] });
    const subscription = link.client.subscribeToAll({ fromPosition: END, filter, requiresLeader: true });
    const signals = [stopped, link.retired];
    const drop = (error: Error | null): void => {
      clearTimeout(unconfirmed);
      for (const signal of signals) signal.removeEventListener("abort", end);
      subscription.off("data", wake).off("caughtUp", wake).off("confirmation", wake);
      subscription.unsubscribe().catch(() => undefined);
      resolve(error);
    };
    const end = (): void => drop(null);
    const unconfirmed = setTimeout(() => drop(new Error(SILENT)), attemptMs);
    for (const signal of signals) signal.addEventListener("abort", end);
    subscription.on("error", drop).on("end", end);
    subscription.on("confirmation", () => clearTimeout(unconfirmed));
    // Starting at the end skips whatever was appended while nobody listened, so each start is a reason to look.
    subscription.on("confirmation", wake).on("caughtUp", wake).on("data", wake);
    if (signals.some((signal) => signal.aborted)) end();
  });

/** Keeps a subscription going until stopped. It carries no position and no event, so a drop can lose nothing. */
export const keepWatch = async (route: NodeRoute, watch: Watch): Promise<void> => {
  let pause = FIRST_PAUSE_MS;
  while (!watch.stopped.aborted) {
    const link = await route.link().catch(() => null);
    if (link) {
      const began = performance.now();
      const error = await subscribe(link, watch);
      if (error && !isFinal(error)) route.leave(link, error);
      if (performance.now() - began > LONGEST_PAUSE_MS) pause = FIRST_PAUSE_MS;
    }
    // The jitter keeps several servers from coming back in step.
    await sleep(pause * (0.5 + Math.random() / 2), undefined, { ref: false });
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
};
