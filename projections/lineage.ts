import type { EntryRef } from "../domain/commands.ts";
import type { Listed } from "../domain/history/character-lineage.ts";
import {
  EntryStatus,
  type EntryStatuses,
  evolveLineage,
  rankOf,
  settle,
  settledBy,
  stands,
} from "../domain/history/lineage.ts";
import type { Head } from "../store/entry.ts";
import { entriesOfAction } from "./actions.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";

/** Fragments over `journal j`, and over the `entry_statuses s` that `WITH_STATUS` joins to it. No row means the plain status. */
export const WITH_STATUS = "LEFT JOIN entry_statuses s ON s.stream = j.stream AND s.entry = j.entry";
export const STANDS = "coalesce(s.stands, TRUE)";

const ENTRY = `SELECT j.seq FROM characters c CROSS JOIN journal j ON j.stream = c.key
  WHERE c.chronicle = :chronicle AND c.id = :character AND j.entry = :entry`;

const find = statement<[EntryRef & { chronicle: number }], { status: string }>(`
  SELECT s.status FROM characters c CROSS JOIN entry_statuses s ON s.stream = c.key
  WHERE c.chronicle = :chronicle AND c.id = :character AND s.entry = :entry`);
const save = statement<[object]>(`
  INSERT OR REPLACE INTO entry_statuses
  SELECT stream, entry, chronicle, seq, :stands, :takenBackBy, :undoState, :topic, :rank, :status FROM journal WHERE seq = (${ENTRY})`);

export const statusesIn = (db: Db, chronicle: number): EntryStatuses => ({
  get: ({ character, entry }) => {
    const row = find(db).get({ chronicle, character, entry });
    return row && parsed(EntryStatus, row.status);
  },
  set: ({ character, entry }, status) => {
    const { takenBackBy, undoState, topic } = status;
    const results = { stands: Number(stands(status)), takenBackBy, undoState, status: JSON.stringify(status) };
    save(db).run({ chronicle, character, entry, topic, rank: rankOf(entry, status), ...results });
  },
});

const listed = statement<[number, string, number, number], Listed>(`
  SELECT entry, rank FROM entry_statuses WHERE stream = ? AND topic = ? AND rank > ?
  ORDER BY rank DESC, status ->> 'origin' DESC LIMIT ?`);

export const listedIn = (db: Db, stream: number, topic: string, after: number, most: number): Listed[] =>
  listed(db).all(stream, topic, after, Math.min(most, Number.MAX_SAFE_INTEGER));

const doubled = statement<[{ only: string | null }], { chronicle: string; status: string }>(`
  SELECT c.id AS chronicle, s.status FROM chronicles c JOIN entry_statuses s ON s.chronicle = c.key
  WHERE c.id = coalesce(:only, c.id) AND json_array_length(s.status, '$.standing') > 1 ORDER BY s.seq LIMIT 100`);

/** The first lineages of which several forms stand, in one chronicle or in all. */
export const doubledIn = (db: Db, only: string | null): { chronicle: string; forms: readonly EntryRef[] }[] =>
  doubled(db)
    .all({ only })
    .map(({ chronicle, status }) => ({ chronicle, forms: parsed(EntryStatus, status).standing }));

const head = statement<[string], Head & { key: number; chronicle: number }>(`
  SELECT key, c.chronicle, s.revision, s.hash, s.entry, s.recorded_at AS recordedAt
  FROM streams s JOIN characters c USING (key) WHERE s.name = ?`);

/** How far a character's stream has been folded. */
export const keptHead = (db: Db, stream: string) => head(db).get(stream);

/** The results of the lineage fold. An entry that mends nothing, and that nothing has mended, has no row. */
export const lineage: Projection = {
  name: "lineage",
  version: 3,
  tables: `
    CREATE TABLE entry_statuses (
      stream INTEGER, entry INTEGER, chronicle INTEGER NOT NULL, seq INTEGER NOT NULL,
      stands INTEGER NOT NULL, reverted_by INTEGER, undo_state TEXT, topic TEXT, rank REAL NOT NULL,
      status TEXT NOT NULL, PRIMARY KEY (stream, entry)
    ) WITHOUT ROWID;
    CREATE INDEX entry_statuses_by_topic ON entry_statuses (stream, topic, rank) WHERE topic IS NOT NULL;
    CREATE INDEX entry_statuses_to_redo ON entry_statuses (chronicle, seq) WHERE undo_state = 'redo';`,
  onCharacter: (db, { chronicle, id, entry, effects, action }) =>
    evolveLineage(statusesIn(db, chronicle), { character: id, entry: entry.stamp.entry }, effects, action),
  onChronicle: (db, { chronicle, action }) => {
    const settled = settledBy(action);
    if (settled !== undefined) settle(statusesIn(db, chronicle), entriesOfAction(db, chronicle, settled));
  },
};
