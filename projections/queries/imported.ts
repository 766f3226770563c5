import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { LATEST_FORM } from "./actions.ts";

/** Starts the id of every command that an import sends. */
export const IMPORT_PREFIX = "import:";

export interface ImportedEntry {
  readonly id: string;
  /** Taken back with nothing in its place. An entry that was corrected or moved still counts in its new form. */
  readonly undone: 0 | 1;
}

const imported = statement<[number], ImportedEntry>(`
  SELECT j.command_id AS id, l.reverted_by IS NOT NULL AND EXISTS (
    SELECT 1 FROM journal r WHERE r.stream = j.stream AND r.entry = l.reverted_by
      AND r.type = 'RevertEntry' AND r.command ->> 'movedTo' IS NULL) AS undone
  FROM journal j INDEXED BY journal_by_command ${LATEST_FORM}
  WHERE j.command_id GLOB '${IMPORT_PREFIX}*' AND j.chronicle = ? ORDER BY j.seq`);

/** What imports have entered in a chronicle, whoever ran them, in log order. */
export const importedEntries = (db: Db, scope: Scope): ImportedEntry[] => imported(db).all(scope.key);
