import type { Db } from "../../projections/engine/sql.ts";
import { VIEWS_FILE } from "../../projections/engine/views-file.ts";
import { readCheckpoint } from "../../projections/engine/views.ts";
import type { Core } from "../core.ts";

/**
 * Runs long work on one state of the views, which is no older than the call. It has a connection of its own, so the
 * work may pause as it likes while the views move on.
 */
export const withSnapshot = async <A>({ views, folder }: Core, work: (db: Db) => Promise<A>): Promise<A> => {
  for (;;) {
    const { seq } = await views.catchUp();
    const db = folder.snapshot(VIEWS_FILE);
    try {
      const now = readCheckpoint(db);
      // Another process may have started a rebuild since.
      if (now?.indexed && now.seq >= seq) return await work(db);
    } finally {
      db.close();
    }
  }
};
