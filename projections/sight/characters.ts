import { idOf } from "../../domain/ids.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";

// Whom a reader sees. It goes by who is an NPC now, and by today's house rules, at every point in history.

const sheetsArePrivate = statement<[number], { private: 1 | null }>(
  "SELECT state ->> '$.houseRules.privateSheets' AS private FROM streams WHERE key = ?",
);

interface Reader extends Pick<Scope, "npcs" | "player"> {
  readonly characters?: readonly string[];
}

export const scopeFor = (
  db: Db,
  { chronicle, key }: Pick<Scope, "chronicle" | "key">,
  { npcs, player, characters = [] }: Reader,
): Scope => ({
  ...{ chronicle, key, npcs, player },
  ...(!npcs && sheetsArePrivate(db).get(key)?.private === 1 && { only: characters }),
});

/** For naming someone in a command, such as whom to give blood to. Private sheets keep no player's name secret. */
export const byName = ({ only, ...scope }: Scope): Scope => scope;

/** Whether the reader has whole sight of a character. */
export const sees = (
  { npcs, only }: Pick<Scope, "npcs" | "only">,
  { id, npc }: { readonly id: string; readonly npc: boolean | 0 | 1 },
): boolean => npcs || (!npc && (only?.includes(id) ?? true));

/** `sees`, as a condition on `characters c` or on other columns. An id is only letters, digits and hyphens. */
export const visible = ({ npcs, only }: Scope, npc = "c.npc", id = "c.id"): string => {
  if (npcs) return "TRUE";
  return only ? `(NOT ${npc} AND +${id} IN (${only.map((each) => `'${idOf(each)}'`).join(", ")}))` : `NOT ${npc}`;
};

/** A column about another character, `characters n`. */
export const unlessHidden = (scope: Scope, column: string): string =>
  scope.npcs ? column : `iif(n.npc, NULL, ${column})`;

const bearer = statement<[number, string], { npc: 0 | 1 }>(
  "SELECT c.npc FROM aliases a JOIN characters c ON c.key = a.character WHERE a.chronicle = ? AND a.alias = ?",
);

/** Whether this is the id of someone whose id the reader may not know. */
export const isHidden = (db: Db, scope: Scope, name: string | null): boolean =>
  !scope.npcs && name !== null && bearer(db).get(scope.key, idOf(name))?.npc === 1;
