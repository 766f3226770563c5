import { DiscordAPIError } from "@discordjs/rest";
import pRetry from "p-retry";
import { running } from "../../wording/discord/bot.ts";
import type { Text } from "../../wording/text.ts";

const BACK_OFF = { retries: Infinity, minTimeout: 1000, maxTimeout: 60_000, randomize: true };

/** Discord has turned the bot away, and would do so again. */
export class Dismissed extends Error {
  readonly detail: Text;

  constructor(detail: Text) {
    super(detail.en);
    this.detail = detail;
  }
}

/** The message alone: the client's errors also hold an interaction's token and the words that were sent. */
export const causeOf = (error: unknown): string => {
  if (error instanceof AggregateError && error.message === "") return causeOf(error.errors[0]);
  return error instanceof Error ? error.message || error.name : String(error);
};

export const isWrongToken = (error: unknown): boolean => error instanceof DiscordAPIError && error.status === 401;

/**
 * Tries again, each time about twice as late, and reports only the first failure. It rejects when it is stopped, and
 * when the bot is dismissed.
 */
export const persisting = <A>(
  signal: AbortSignal,
  report: (cause: string) => void,
  attempt: () => Promise<A>,
): Promise<A> =>
  pRetry(
    (tries) =>
      attempt().catch((error: unknown) => {
        if (error instanceof Dismissed) throw error;
        if (isWrongToken(error)) throw new Dismissed(running.wrongToken);
        if (tries === 1 && !signal.aborted) report(causeOf(error));
        // p-retry would give up on a TypeError.
        throw new Error(causeOf(error));
      }),
    { ...BACK_OFF, signal, shouldRetry: ({ error }) => !(error instanceof Dismissed) },
  );
