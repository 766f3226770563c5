const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs work that ends when its signal is aborted, as the first Ctrl+C does. A second one ends the process at once. */
export const untilStopped = async <A>(work: (signal: AbortSignal) => Promise<A>): Promise<A> => {
  const stop = new AbortController();
  const abort = (): void => {
    for (const name of SIGNALS) process.off(name, abort);
    stop.abort();
  };
  for (const name of SIGNALS) process.on(name, abort);
  return work(stop.signal).finally(abort);
};
