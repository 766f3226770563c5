import { attackerOf } from "../attackers.ts";
import { hitOf, WITH_EFFECTS } from "../effects.ts";
import type { Scope } from "../scope.ts";

// The rules of sight.ts, as SQL. A statement that uses `seesAttacker` or `seenColumn` binds the scope's `:player`.

/** A condition on the character of a row, by default `characters c`. */
export const visible = (scope: Scope, npc = "c.npc"): string => (scope.npcs ? "TRUE" : `NOT ${npc}`);

/** A column about another character, by default `characters n`. */
export const unlessHidden = (scope: Scope, column: string, npc = "n.npc"): string =>
  scope.npcs ? column : `iif(${npc}, NULL, ${column})`;

/** Beside `attackerOf`: the attacker is an NPC, or is nobody and shares a word with a name that an NPC has had. */
export const tellsOfNpc = (chronicle: string, alias: string): string => `coalesce(n.npc, EXISTS (
  SELECT 1 FROM json_each('["' || replace(${alias}, '-', '","') || '"]') typed
  CROSS JOIN name_words known ON known.chronicle = ${chronicle} AND known.word = typed.value
  CROSS JOIN characters named ON named.key = known.character WHERE named.npc))`;

const TYPED_BY_READER = "(SELECT actor FROM journal WHERE seq = h.seq) IS :player";

/** A condition beside `attackerOf`, by default on the hit `h` of `journal j`. */
export const seesAttacker = (
  scope: Scope,
  [chronicle, alias, isTheirs] = ["j.chronicle", "h.attacker_alias", TYPED_BY_READER],
): string => (scope.npcs ? "TRUE" : `(${isTheirs} OR NOT ${tellsOfNpc(chronicle, alias)})`);

/** A column of the public view `o`, whose hit has this number. An NPC whom the reader named reads as a stranger does. */
export const seenColumn = (scope: Scope, name: string, hit: string): string => {
  const other = /^(attacker|partner)/.exec(name)?.[0];
  if (scope.npcs || other === undefined) return name;
  const ofHit = (value: string): string => `iif(o.attacker IS NULL, NULL, (
    SELECT ${value} FROM journal j ${WITH_EFFECTS} ${hitOf(hit)} ${attackerOf()}
    WHERE j.seq = o.seq AND ${seesAttacker(scope)})) AS ${name}`;
  if (name === "attacker") return ofHit("h.attacker");
  if (name === "attacker_key") return ofHit("iif(n.npc, h.attacker_alias, o.attacker_key)");
  return `${unlessHidden(scope, name, `${other}_npc`)} AS ${name}`;
};
