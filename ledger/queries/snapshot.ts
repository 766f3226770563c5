import Database from "better-sqlite3";
import type { Db } from "../../projections/engine/sql.ts";
import { readCheckpoint } from "../../projections/engine/views.ts";
import type { Core } from "../core.ts";

/**
 * Runs long work on one state of the views, which is no older than the call. It has a connection of its own, so the
 * work may pause as it likes while the views move on.
 */
export const withSnapshot = async <A>({ views }: Core, work: (db: Db) => Promise<A>): Promise<A> => {
  for (;;) {
    const { seq } = await views.catchUp();
    const db = new Database(views.file, { readonly: true });
    try {
      db.exec("BEGIN");
      const now = readCheckpoint(db);
      // Another process may have started a rebuild since.
      if (now?.indexed && now.seq >= seq) return await work(db);
    } finally {
      db.close();
    }
  }
};
