// The types of `vitae-ledger/browser`, which are built with the library's own. What stands here is public for good.

import type { CallerRequest } from "../ledger/access/narrow.ts";
import type { Ledger as ServerLedger, LongWork } from "../ledger/ledger.ts";
import type { ArchiveSummary } from "../ledger/maintenance/archive.ts";
import type { Restored, RestoreOptions } from "../ledger/maintenance/restore.ts";
import type { Lang } from "../wording/text.ts";

export type * from "../api/types.ts";
export { LedgerError } from "../ledger/failure.ts";
export { verifyProof } from "../ledger/proofs/check.ts";

export interface LedgerOptions {
  /** Tells this ledger from others of the same site. By default "ledger". */
  readonly name?: string;
  /** Keeps everything in memory, until the ledger is closed. For tests and trials. */
  readonly memory?: boolean;
  readonly lang?: Lang;
  /** Who the audit says made the entries. By default "owner". */
  readonly actor?: string;
}

type OfServer = "webhooks" | "addWebhook" | "resumeWebhook" | "removeWebhook" | "deliverWebhooks";

/** The library's ledger, without webhooks, and with a `Blob` in place of a file's path. */
export interface Ledger extends Omit<ServerLedger, OfServer | "as" | "backup" | "restore"> {
  as(caller: CallerRequest, options?: { readonly lang?: Lang }): Ledger;
  backup(options?: { readonly chronicle?: string } & LongWork): Promise<ArchiveSummary & { readonly file: Blob }>;
  restore(file: Blob, options?: RestoreOptions & LongWork): Promise<Restored>;
}

/** Opens a ledger in this browser. Every tab that opens the same name has the same one. */
export declare function openLedger(options?: LedgerOptions): Promise<Ledger>;
