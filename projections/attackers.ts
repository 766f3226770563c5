import type { EntryEffects } from "../domain/history/effects.ts";
import { idOf } from "../domain/ids.ts";

// Who gets the credit for a hit. The audit, the statistics and the SQL views all ask here.

/** What a hit's attacker is looked up by, among the characters' ids and names. */
export const attackerAlias = ({ attacker, attackerCharacter }: EntryEffects): string | null =>
  attackerCharacter ?? (attacker === null ? null : idOf(attacker));

/** Joins the character that an alias names, if there is one, as `n`. It is joined when read, so it follows a rename. */
export const attackerOf = (chronicle = "j.chronicle", alias = "h.attacker_alias"): string => `
  LEFT JOIN aliases a ON a.chronicle = ${chronicle} AND a.alias = ${alias}
  LEFT JOIN characters n ON n.key = a.character`;
