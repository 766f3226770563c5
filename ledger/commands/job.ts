import type { Context } from "../queries/scope.ts";
import type { Intent } from "./entry.ts";

/** One command on its way through the ledger. */
export interface Job extends Context {
  readonly intent: Intent;
  readonly chronicle: string;
}
