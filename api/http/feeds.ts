import { http } from "../../wording/http.ts";
import { HttpError } from "./problem.ts";

export const FEED_LIMITS = {
  perToken: 32,
  perChronicle: 128,
  inAll: 2048,
  /** How long a reader may take nothing before it is dropped. It can resume where it left off. */
  stallMs: 30_000,
  heartbeatMs: 15_000,
  /** How often a quiet feed's token is checked again. */
  recheckMs: 1000,
};
export type FeedLimits = typeof FEED_LIMITS;

/** The feeds that are open on one server. */
export class Feeds {
  readonly limits: FeedLimits;
  readonly #open = new Map<AbortController, { readonly token: string; readonly chronicle: string }>();

  constructor(limits: FeedLimits) {
    this.limits = limits;
  }

  get size(): number {
    return this.#open.size;
  }

  /** The feed counts until its controller is aborted. */
  admit(token: string, chronicle: string): AbortController {
    const { perToken, perChronicle, inAll } = this.limits;
    const open = [...this.#open.values()];
    if (
      open.length >= inAll ||
      open.filter((feed) => feed.chronicle === chronicle).length >= perChronicle ||
      open.filter((feed) => feed.token === token).length >= perToken
    ) {
      throw new HttpError("too-many-requests", http.tooManyFeeds);
    }
    const ending = new AbortController();
    this.#open.set(ending, { token, chronicle });
    ending.signal.addEventListener("abort", () => this.#open.delete(ending));
    return ending;
  }

  endAll(): void {
    for (const ending of this.#open.keys()) ending.abort();
  }
}
