import type { Place } from "../domain/commands.ts";
import {
  EntryStatus,
  type EntryStatuses,
  evolveLineage,
  settle,
  settledBy,
  stands,
} from "../domain/history/lineage.ts";
import { entriesOfAction } from "./actions.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";

/** Fragments over `journal j`, and over the `entry_statuses s` that `WITH_STATUS` joins to it. No row means the plain status. */
export const WITH_STATUS = "LEFT JOIN entry_statuses s ON s.stream = j.stream AND s.entry = j.entry";
export const STANDS = "coalesce(s.stands, TRUE)";

const ENTRY = `SELECT j.seq FROM characters c CROSS JOIN journal j ON j.stream = c.key
  WHERE c.chronicle = :chronicle AND c.id = :character AND j.entry = :entry`;

const find = statement<[Place & { chronicle: number }], { status: string }>(`
  SELECT s.status FROM characters c CROSS JOIN entry_statuses s ON s.stream = c.key
  WHERE c.chronicle = :chronicle AND c.id = :character AND s.entry = :entry`);
const save = statement<[object]>(`
  INSERT OR REPLACE INTO entry_statuses
  SELECT stream, entry, chronicle, seq, :stands, :takenBackBy, :undoState, :status FROM journal WHERE seq = (${ENTRY})`);

export const statusesIn = (db: Db, chronicle: number): EntryStatuses => ({
  get: ({ character, entry }) => {
    const row = find(db).get({ chronicle, character, entry });
    return row && parsed(EntryStatus, row.status);
  },
  set: ({ character, entry }, status) => {
    const { takenBackBy, undoState } = status;
    const results = { stands: Number(stands(status)), takenBackBy, undoState, status: JSON.stringify(status) };
    save(db).run({ chronicle, character, entry, ...results });
  },
});

/** The results of the lineage fold. An entry that mends nothing, and that nothing has mended, has no row. */
export const lineage: Projection = {
  name: "lineage",
  version: 1,
  tables: `
    CREATE TABLE entry_statuses (
      stream INTEGER, entry INTEGER, chronicle INTEGER NOT NULL, seq INTEGER NOT NULL,
      stands INTEGER NOT NULL, reverted_by INTEGER, undo_state TEXT, status TEXT NOT NULL, PRIMARY KEY (stream, entry)
    ) WITHOUT ROWID;
    CREATE INDEX entry_statuses_to_redo ON entry_statuses (chronicle, seq) WHERE undo_state = 'redo';`,
  onCharacter: (db, { chronicle, id, entry, effects, action }) =>
    evolveLineage(statusesIn(db, chronicle), { character: id, entry: entry.stamp.entry }, effects, action),
  onChronicle: (db, { chronicle, action }) => {
    const settled = settledBy(action);
    if (settled !== undefined) settle(statusesIn(db, chronicle), entriesOfAction(db, chronicle, settled));
  },
};
