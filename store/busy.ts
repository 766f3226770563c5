import pRetry from "p-retry";

/** SQLite's name for an error, such as SQLITE_FULL, or "" for any other. */
export const sqliteCode = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" && error.code.startsWith("SQLITE_")
    ? error.code
    : "";

export const isBusy = (error: unknown): boolean => sqliteCode(error).startsWith("SQLITE_BUSY");

export const isCorrupt = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCode(error));

/** Waits for another connection to let go, with the event loop running. */
export const whenFree = <A>(patienceMs: number, attempt: () => A | Promise<A>): Promise<A> =>
  pRetry(attempt, {
    retries: Infinity,
    minTimeout: 10,
    factor: 1,
    randomize: true,
    maxRetryTime: patienceMs,
    shouldRetry: ({ error }) => isBusy(error),
  });
