import type { StreamingRead } from "@eventstore/db-client";
import { SILENT } from "./failures.ts";

/**
 * Takes in a whole read, or fails: a part is never passed off as the end of the log. The client ignores deadlines on
 * reads, so the clock is ours. Call it in the turn that made the read, since a failure that nobody hears ends the process.
 */
export const collect = <Event, Kept>(
  read: StreamingRead<{ readonly event?: Event }>,
  silenceMs: number,
  keep: (event: Event) => Kept,
): Promise<Kept[]> =>
  new Promise((resolve, reject) => {
    const kept: Kept[] = [];
    const fail = (error: Error): void => {
      clearTimeout(timer);
      reject(error);
      read.cancel().catch(() => undefined);
    };
    const timer = setTimeout(() => fail(new Error(SILENT)), silenceMs);
    read
      .on("error", fail)
      .on("data", ({ event }) => {
        timer.refresh();
        if (event) kept.push(keep(event));
      })
      .on("end", () => {
        clearTimeout(timer);
        resolve(kept);
      });
  });
