import type { EntryRef } from "../../domain/commands.ts";
import { statusOf } from "../../domain/history/lineage.ts";
import { type Db, statement } from "../engine/sql.ts";
import { statusesIn, STANDS, WITH_STATUS } from "../lineage.ts";
import type { Scope } from "../scope.ts";

/** Starts the id of every command that an import sends. */
export const IMPORT_PREFIX = "import:";

export interface ImportedEntry {
  readonly id: string;
  /** Taken back with nothing in its place. An entry that was corrected or moved still counts in its new form. */
  readonly undone: 0 | 1;
}

const imported = statement<[number], EntryRef & { id: string; stands: 0 | 1 }>(`
  SELECT j.command_id AS id, c.id AS character, j.entry, ${STANDS} AS stands
  FROM journal j INDEXED BY journal_by_command LEFT JOIN characters c ON c.key = j.stream ${WITH_STATUS}
  WHERE j.command_id GLOB '${IMPORT_PREFIX}*' AND j.chronicle = ? ORDER BY j.seq`);

/** What imports have entered in a chronicle, whoever ran them, in log order. */
export const importedEntries = (db: Db, { key }: Scope): ImportedEntry[] =>
  imported(db)
    .all(key)
    .map((row) => ({
      id: row.id,
      undone: !row.stands && statusOf(statusesIn(db, key), row).standing.length === 0 ? 1 : 0,
    }));
