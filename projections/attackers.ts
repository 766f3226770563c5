import type { EventOf } from "../domain/events.ts";
import { idOf } from "../domain/ids.ts";

// Who gets the credit for a hit. The audit, the statistics and the SQL views all ask here.

/** What a hit's attacker is looked up by, among the characters' ids and names. */
export const attackerAlias = (hit: EventOf<"DamageApplied"> | undefined): string | null =>
  hit?.attacker === undefined ? null : idOf(hit.attacker);

/** The character that a row's alias names, if there is one, as `n`. It is joined when read, so it follows a rename. */
export const attackerOf = (row: string, alias = "attacker_alias"): string => `
  LEFT JOIN aliases a ON a.chronicle = ${row}.chronicle AND a.alias = ${row}.${alias}
  LEFT JOIN characters n ON n.key = a.character`;
