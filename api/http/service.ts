import type { Logger } from "pino";
import type { Door } from "../../ledger/door.ts";
import type { Addresses } from "./addresses.ts";
import type { Feeds } from "./feeds.ts";
import type { Metrics } from "./metrics.ts";
import type { Shares } from "./shares.ts";
import type { SignIn } from "./sign-in.ts";

/** What the requests of one server share. */
export interface Service {
  /** The ledger as its owner sees it. Each request has its own, from `as`. */
  readonly ledger: Door;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly signIn: SignIn;
  readonly feeds: Feeds;
  readonly shares: Shares;
  readonly addresses: () => Addresses;
  /** Absent where the settings decide who can reach the server. */
  readonly letPhonesIn?: (on: boolean) => Promise<void>;
  /** What gives the owner a new link, as it is typed on this machine. */
  readonly ownerCommand?: string;
  /** Paths that each lead once to a sign-in link, by their last part. */
  readonly welcomes: Map<string, string>;
}
