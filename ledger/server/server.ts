import { failingIn } from "../failure.ts";
import type { Ledger, LongWork } from "../ledger.ts";
import type { BackupOptions } from "../maintenance/backup.ts";
import { restore, type RestoreOptions } from "../maintenance/restore.ts";
import { checkMirror, mirror, type MirrorOptions } from "./mirror/mirror.ts";
import { keepOwedSeals, owedSeals } from "./owed-seals.ts";
import type { DoorWith } from "../open.ts";
import { edgeOf } from "../operations.ts";
import type { Context } from "../queries/scope.ts";
import { offload } from "../offload.ts";
import type { UnderWay } from "../under-way.ts";
import type { DeliverOptions } from "./webhooks/deliver.ts";
import { addWebhook, listWebhooks, removeWebhook, resumeWebhook } from "../webhooks/webhooks.ts";
import { alone, type AloneOptions } from "./alone.ts";
import { archiveAt, backupToFile, exportSqlite, writeFile } from "./files.ts";

const ADDRESS = "address.txt";

/** The operations that need a server: files named by a path, the mirror and webhooks. */
export const serverOperationsOf = (context: Context, underWay: UnderWay) => {
  const { call, bound, refusable } = edgeOf(context, underWay);
  return {
    backup: (file: string, { onProgress, ...options }: BackupOptions = {}) =>
      call(() => offload(context, backupToFile, file, options, onProgress)),
    restore: (file: string, { onProgress, ...options }: RestoreOptions & LongWork = {}) =>
      call(() => restore(context, archiveAt(file), options, onProgress)),
    exportSqlite: bound(exportSqlite),
    writeFile: bound(writeFile<void>),

    alone: <A>(name: string, job: (signal: AbortSignal) => Promise<A>, options: AloneOptions) =>
      alone(context, underWay, name, job, options),

    /** Where this folder's latest server is reached, for the links that the command line prints. */
    noteAddress: (url: string) => call(() => context.core.folder.documents.write(ADDRESS, `${url}\n`)),
    lastAddress: () => call(async () => (await context.core.folder.documents.read(ADDRESS))?.trim() ?? null),

    checkMirror: bound(checkMirror),
    mirror: (options: MirrorOptions) => mirror(context, underWay, options).catch(failingIn(context.lang)),

    owedSeals: bound(owedSeals),
    keepOwedSeals: bound(keepOwedSeals),

    webhooks: bound(listWebhooks),
    addWebhook: refusable(addWebhook),
    resumeWebhook: refusable(resumeWebhook),
    removeWebhook: refusable(removeWebhook),
    deliverWebhooks: async (options?: DeliverOptions) =>
      (await import("./webhooks/deliver.ts")).deliverWebhooks(context, underWay, options),
  };
};

export type Door = DoorWith<ReturnType<typeof serverOperationsOf>>;

const isDoor = (ledger: Ledger): ledger is Door => "asNobody" in ledger;

/** For the library's functions that take a ledger and stand outside it, such as the file readers. */
export const doorOf = (ledger: Ledger): Door => {
  if (!isDoor(ledger)) throw new TypeError("Expected a ledger from openLedger.");
  return ledger;
};
