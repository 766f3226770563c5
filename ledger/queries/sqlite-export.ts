import Database from "better-sqlite3";
import { randomUUID } from "node:crypto";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setImmediate as breathe } from "node:timers/promises";
import { typedColumns } from "../../projections/queries/column-types.ts";
import { cellPages, EXPORT_TABLES } from "../../projections/queries/exports.ts";
import { offload } from "../threads/offload.ts";
import { type Context, scopeOf } from "./scope.ts";
import { withSnapshot } from "./snapshot.ts";

const TYPES = { integer: "INTEGER", real: "REAL", flag: "INTEGER", text: "TEXT", time: "TEXT" };

/**
 * Fills an empty file with a table for each public view, as the caller may see one chronicle, and counts the rows.
 * It keeps no journal, so nothing lies beside it, and a reader needs no right to write in its folder.
 */
export const fillSqlite = ({ core, caller }: Context, chronicle: string, file: string): Promise<number> =>
  withSnapshot(core, async (db) => {
    const scope = scopeOf(db, caller, chronicle);
    const copy = new Database(file);
    let count = 0;
    try {
      copy.exec("PRAGMA journal_mode = MEMORY; BEGIN");
      for (const table of EXPORT_TABLES) {
        const columns = typedColumns(db, table);
        copy.exec(`CREATE TABLE ${table} (${columns.map(({ name, type }) => `"${name}" ${TYPES[type]}`).join(", ")})`);
        const insert = copy.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?").join(", ")})`);
        for (const rows of cellPages(db, scope, table, 0)) {
          for (const row of rows) insert.run(row);
          count += rows.length;
          await breathe();
        }
      }
      copy.exec("COMMIT");
      return count;
    } finally {
      copy.close();
    }
  });

/** That file's bytes. It is made in the system's temporary folder, and has no name there by the time it is read. */
export const exportSqlite = async (context: Context, chronicle: string): Promise<{ rows: number; bytes: Readable }> => {
  const file = join(tmpdir(), `vitae-export-${randomUUID()}.db`);
  const handle = await open(file, "wx+", 0o600);
  try {
    return { rows: await offload(context, fillSqlite, chronicle, file), bytes: handle.createReadStream() };
  } catch (error) {
    await handle.close();
    throw error;
  } finally {
    await rm(file);
  }
};
