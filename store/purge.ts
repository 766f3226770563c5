import { whenFree } from "./busy.ts";
import type { Db } from "./sql.ts";

/** How long another connection may go on reading an earlier state. */
export const PATIENCE_MS = 30_000;

/** Leaves nothing that was deleted or overwritten in a database's free pages, or in its write-ahead log. */
export const purge = async (db: Db, patienceMs = PATIENCE_MS): Promise<void> => {
  await whenFree(patienceMs, () => db.exec("VACUUM"));
  await whenFree(patienceMs, () => {
    // SQLite tells of a reader in the way by a row, and not by an error.
    if (db.prepare("PRAGMA wal_checkpoint(TRUNCATE)").pluck().get() === 1) {
      throw Object.assign(new Error("another program is reading it"), { code: "SQLITE_BUSY" });
    }
  });
};
