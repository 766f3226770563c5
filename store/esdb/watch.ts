import { END, streamNameFilter } from "@eventstore/db-client";
import pRetry from "p-retry";
import { isFinal, SILENT } from "./failures.ts";
import type { Link } from "./link.ts";
import type { NodeRoute } from "./route.ts";

/** The jitter keeps several servers from coming back in step. */
const BACK_OFF = { retries: Infinity, minTimeout: 25, maxTimeout: 3000, randomize: true, unref: true };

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
  /** A subscription that lasted counts as a success, after which the pauses start short again. */
  const listen = async (): Promise<void> => {
    const link = await route.link();
    const began = performance.now();
    const error = await subscribe(link, watch);
    if (error && !isFinal(error)) route.leave(link, error);
    if (performance.now() - began < BACK_OFF.maxTimeout) throw new Error("the subscription dropped");
  };
  while (!watch.stopped.aborted) {
    await pRetry(listen, { ...BACK_OFF, signal: watch.stopped }).catch((bug: unknown) => {
      if (!watch.stopped.aborted) throw bug;
    });
  }
};
