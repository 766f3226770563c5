import type { PutBack } from "../../ledger/maintenance/lost/put-back.ts";
import type { Restored, RestoreOptions } from "../../ledger/maintenance/restore.ts";
import type { FailedBackup, Safety } from "../../ledger/maintenance/safety.ts";
import { json, request } from "./request.ts";

const LONG_WORK = { method: "POST", signal: null } as const;

/** `root` is the chronicle's path. */
export const safety = (root: string) => json<Safety>(`${root}/safety`);
export const failedBackups = () => json<FailedBackup[]>("/v1/failed-backups");
export const restore = (body: Blob, query: RestoreOptions) =>
  json<Restored>("/v1/restores", { ...LONG_WORK, query, body });
export const restoreLost = () => json<PutBack>("/v1/losses/restore", LONG_WORK);
export const acceptLosses = () => request("/v1/losses/accept", LONG_WORK);
