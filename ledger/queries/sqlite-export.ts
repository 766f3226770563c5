import { typedColumns } from "../../projections/queries/column-types.ts";
import { cellPages, EXPORT_TABLES } from "../../projections/queries/exports.ts";
import type { Db } from "../../store/sql.ts";
import { breathe } from "../../store/timers.ts";
import { type Context, scopeOf } from "./scope.ts";
import { withSnapshot } from "./snapshot.ts";

const TYPES = { integer: "INTEGER", real: "REAL", flag: "INTEGER", text: "TEXT", time: "TEXT" };

/**
 * Fills an empty database with a table for each public view, as the caller may see one chronicle, and counts the rows.
 * It keeps no journal, so nothing lies beside it, and a reader needs no right to write in its folder.
 */
export const fillSqlite = ({ core, caller }: Context, chronicle: string, copy: Db): Promise<number> =>
  withSnapshot(core, async (db) => {
    const scope = scopeOf(db, caller, chronicle);
    let count = 0;
    copy.exec("PRAGMA journal_mode = MEMORY; BEGIN");
    for (const table of EXPORT_TABLES) {
      const columns = typedColumns(db, table);
      copy.exec(`CREATE TABLE ${table} (${columns.map(({ name, type }) => `"${name}" ${TYPES[type]}`).join(", ")})`);
      const insert = copy.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?").join(", ")})`);
      for (const rows of cellPages(db, scope, table, 0)) {
        for (const row of rows) insert.run(...row);
        count += rows.length;
        await breathe();
      }
    }
    copy.exec("COMMIT");
    return count;
  });
