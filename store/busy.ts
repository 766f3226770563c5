import pRetry from "p-retry";

/** SQLite's name for an error, such as SQLITE_FULL, or "" for any other. */
export const sqliteCode = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" && error.code.startsWith("SQLITE_")
    ? error.code
    : "";

export const isBusy = (error: unknown): boolean => sqliteCode(error).startsWith("SQLITE_BUSY");

export const isCorrupt = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(sqliteCode(error));

const BACK_OFF = { retries: Infinity, minTimeout: 10, factor: 1, randomize: true };

/** Waits for another connection to let go, with the event loop running. */
export const whenFree = async <A>(patienceMs: number, attempt: () => A | Promise<A>): Promise<A> => {
  try {
    // Every query comes this way, and nearly none has to wait.
    return await attempt();
  } catch (error) {
    if (!isBusy(error)) throw error;
    return pRetry(attempt, { ...BACK_OFF, maxRetryTime: patienceMs, shouldRetry: ({ error }) => isBusy(error) });
  }
};
