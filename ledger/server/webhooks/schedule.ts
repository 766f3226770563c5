import { Undelivered } from "./send.ts";

// What follows a failure, as Standard Webhooks advises.

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15 * 60_000;
const LONGEST_ASKED_MS = 24 * 3_600_000;

/** The share by which a wait may be longer, so that senders who failed together do not come back together. */
const JITTER = 0.25;

/** Failures in a row. The first is about ten minutes of trying, which outlasts a deployment, and the second three days. */
const MOST_FAILURES = { refused: 10, unanswered: 270 };

/** The statuses below 500 that ask for the same request later. */
const LATER = [408, 425, 429];

/** Whether the address is taken for dead. A failure of the ledger's own says nothing about it. */
export const isDead = (error: unknown, failures: number, final: readonly number[]): boolean => {
  if (!(error instanceof Undelivered)) return false;
  const { status = 500 } = error;
  const isRefusal = status < 500 && !LATER.includes(status);
  return final.includes(status) || failures >= (isRefusal ? MOST_FAILURES.refused : MOST_FAILURES.unanswered);
};

export const waitAfter = (error: unknown, failures: number): number => {
  const own = Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_WAIT_MS) * (1 + JITTER * Math.random());
  return Math.max(own, Math.min(error instanceof Undelivered ? error.waitMs : 0, LONGEST_ASKED_MS));
};
