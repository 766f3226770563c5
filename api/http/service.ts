import type { Logger } from "pino";
import type { Context } from "../../ledger/queries/scope.ts";
import type { Feeds } from "./feeds.ts";
import type { Metrics } from "./metrics.ts";
import type { SignIn } from "./sign-in.ts";

/** What the requests of one server share. */
export interface Service {
  /** The ledger as its owner sees it. A request's context has its own caller and language. */
  readonly ledger: Context;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly signIn: SignIn;
  readonly feeds: Feeds;
  /** The server's URLs on the local network. */
  readonly addresses: () => string[];
}
