import type { Logger } from "pino";
import type { Door, Loss } from "../../ledger/door.ts";

const LOOK_MS = 10_000;
const REMIND_MS = 3_600_000;

export interface LossWatch {
  /** Callers share a look that is under way. If the store cannot be read, what was last found stands. */
  readonly look: () => Promise<readonly Loss[]>;
  readonly stop: () => void;
}

/** Puts a loss or a failed backup in the server's log when it is found, and every hour until it is seen to. */
export const watchLosses = (ledger: Door, log: Logger): LossWatch => {
  let known: readonly Loss[] = [];
  let told: readonly string[] = [];
  let remindAt = 0;
  let looking: Promise<readonly Loss[]> | undefined;

  const lookNow = async (): Promise<readonly Loss[]> => {
    const found = await ledger.losses().catch(() => known);
    const isDue = Date.now() > remindAt;
    if (isDue) remindAt = Date.now() + REMIND_MS;
    const details = [...found, ...(await ledger.failedBackups().catch(() => []))].map(({ detail }) => detail);
    for (const detail of details) if (isDue || !told.includes(detail)) log.error(detail);
    told = details;
    return (known = found);
  };
  const look = (): Promise<readonly Loss[]> => (looking ??= lookNow().finally(() => (looking = undefined)));

  const timer = setInterval(() => void look(), LOOK_MS).unref();
  void look();
  return { look, stop: () => clearInterval(timer) };
};
