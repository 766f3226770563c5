import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 15_000;

/** SQLite's name for an error, such as SQLITE_FULL, or "" for any other. */
export const sqliteCode = (error: unknown): string =>
  error instanceof Error && "code" in error && typeof error.code === "string" && error.code.startsWith("SQLITE_")
    ? error.code
    : "";

export const isBusy = (error: unknown): boolean => sqliteCode(error).startsWith("SQLITE_BUSY");

/** SQLite's own busy timeout does not cover two processes that turn a new file to WAL at the same moment. */
export const whenFree = async <A>(attempt: () => A): Promise<A> => {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(5 + Math.random() * 20);
    }
  }
};
