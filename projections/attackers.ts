import type { EventOf } from "../domain/events.ts";
import { idOf } from "../domain/ids.ts";
import { type Db, statement } from "./engine/sql.ts";
import type { Scope } from "./scope.ts";

// Who gets the credit for a hit, and who may see it. The audit, the statistics and the SQL views all ask here.

type Blow = Pick<EventOf<"DamageApplied">, "attacker" | "attackerCharacter">;

/** What a hit's attacker is looked up by, among the characters' ids and names. */
export const attackerAlias = (hit: Blow | undefined): string | null =>
  hit?.attackerCharacter ?? (hit?.attacker === undefined ? null : idOf(hit.attacker));

/** The character that a row's alias names, if there is one, as `n`. It is joined when read, so it follows a rename. */
export const attackerOf = (row: string, alias = "attacker_alias"): string => `
  LEFT JOIN aliases a ON a.chronicle = ${row}.chronicle AND a.alias = ${row}.${alias}
  LEFT JOIN characters n ON n.key = a.character`;

/** Beside `attackerOf`: the attacker is an NPC, or is nobody and shares a word with a name that an NPC has had. */
export const tellsOfNpc = (row: string, alias = "attacker_alias"): string => `coalesce(n.npc, EXISTS (
  SELECT 1 FROM json_each('["' || replace(${row}.${alias}, '-', '","') || '"]') typed
  CROSS JOIN name_words known ON known.chronicle = ${row}.chronicle AND known.word = typed.value
  CROSS JOIN characters named ON named.key = known.character WHERE named.npc))`;

const check = statement<[number, string | null], { tells: 0 | 1 }>(
  `SELECT ${tellsOfNpc("h")} AS tells FROM (SELECT ? AS chronicle, ? AS attacker_alias) h ${attackerOf("h")}`,
);

/** A player always sees what they typed, or its vanishing would tell them that the name is an NPC's. */
export const isAttackerHidden = (db: Db, scope: Scope, hit: Blow, typedBy: () => string | undefined): boolean =>
  !scope.npcs &&
  hit.attacker !== undefined &&
  check(db).get(scope.key, attackerAlias(hit))?.tells === 1 &&
  (scope.player === undefined || typedBy() !== scope.player);
