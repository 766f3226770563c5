import Database from "better-sqlite3";
import { existsSync, statSync } from "node:fs";
import { isCorrupt, sqliteCode } from "../busy.ts";

const statOf = (file: string) => statSync(file, { bigint: true, throwIfNoEntry: false });

/**
 * Whether a log is ruined by the `-wal` file that a killed process left. SQLite lays that file over whatever database it
 * finds beside it, such as an older copy that was put back. This connection only reads, so both files stay as they are.
 */
export const isRuinedByItsWal = (file: string): boolean => {
  if (!existsSync(file) || !statOf(`${file}-wal`)?.size) return false;
  const before = statOf(`${file}-shm`)?.mtimeNs;
  const db = new Database(file, { readonly: true });
  try {
    db.exec("BEGIN; SELECT 1 FROM sqlite_schema");
    // Only the first to open a database makes its -shm anew. Any other has joined a ledger that was checked.
    if (statOf(`${file}-shm`)?.mtimeNs === before) return false;
    return (
      db.pragma("integrity_check(1)", { simple: true }) !== "ok" ||
      db.prepare("SELECT count(*) < max(position) FROM events").pluck().get() === 1
    );
  } catch (error) {
    // Opening the log reports any other failure.
    if (sqliteCode(error) === "") throw error;
    return isCorrupt(error);
  } finally {
    db.close();
  }
};
