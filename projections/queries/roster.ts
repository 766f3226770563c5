import { idOf } from "../../domain/ids.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { sees, visible } from "../sight/characters.ts";

export interface Member {
  readonly key: number;
  readonly id: string;
  readonly name: string;
  readonly npc: 0 | 1;
  readonly retired: 0 | 1;
  readonly entry: number;
}

const COLUMNS = "c.key, c.id, c.name, c.npc, c.retired, c.entry";

const byAlias = statement<[number, string], Member>(
  `SELECT ${COLUMNS} FROM aliases a JOIN characters c ON c.key = a.character WHERE a.chronicle = ? AND a.alias = ?`,
);
const count = statement<[string], { count: number }>(
  "SELECT count(*) AS count FROM characters WHERE chronicle = (SELECT key FROM chronicles WHERE id = ?)",
);

/** Everyone that the reader may see, in order of registration. */
export const roster = (db: Db, scope: Scope): Member[] =>
  db
    .prepare<[number], Member>(
      `SELECT ${COLUMNS} FROM characters c WHERE chronicle = ? AND ${visible(scope)} ORDER BY key`,
    )
    .all(scope.key);

const byName = statement<[number, string], Member>(
  `SELECT ${COLUMNS} FROM characters c WHERE c.chronicle = ? AND c.name_id = ? ORDER BY c.retired, c.key`,
);

/** By id, or else by the name that a character has, or else by one that they had. An id as it is written never changes hands. */
export const findMember = (db: Db, scope: Scope, name: string): Member | undefined => {
  const id = idOf(name);
  const isSeen = (member: Member): boolean => sees(scope, member);
  const first = byAlias(db).get(scope.key, id);
  const seen = first && isSeen(first) ? first : undefined;
  if (seen && (seen.id === name || idOf(seen.name) === id)) return seen;
  return (id === "" ? undefined : byName(db).all(scope.key, id).find(isSeen)) ?? seen;
};

const namesake = statement<[string, string, string], { id: string }>(`
  SELECT id FROM characters
  WHERE chronicle = (SELECT key FROM chronicles WHERE id = ?) AND name_id = ? AND id <> ? AND NOT retired`);

/** The id of someone else at the table who has this name. */
export const namesakeOf = (db: Db, chronicle: string, name: string, character: string): string | undefined =>
  namesake(db).get(chronicle, idOf(name), character)?.id;

export const countCharacters = (db: Db, chronicle: string): number => count(db).get(chronicle)?.count ?? 0;
