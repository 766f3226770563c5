import { attackerOf } from "./attackers.ts";
import type { Projection } from "./engine/projection.ts";
import { TRACK_CHANGES } from "./queries/levels.ts";

const ENTRY = "j.seq, k.id AS chronicle, c.id AS character, c.name, c.npc, j.entry, j.session, j.occurred_at";
const ENTRIES = "chronicles k CROSS JOIN journal j ON j.chronicle = k.key CROSS JOIN characters c ON c.key = j.stream";

/** The entry of the hit that an entry made or ruled on, as `h`. */
export const hitOf = (hit: string): string => `LEFT JOIN journal h ON h.stream = j.stream AND h.entry = ${hit}`;

/** The other character in a transfer, as `t`. */
const PARTNER = "LEFT JOIN characters t ON t.chronicle = j.chronicle AND t.id = j.partner";

const LOSS = "j.lost, j.surplus, j.partner, t.npc AS partner_npc, j.turn";

const BLOW = "h.attacker, n.id AS attacker_character, n.npc AS attacker_npc";

// A key is the same for all the spellings that the statistics count together.
const PURPOSE_KEY = "iif(j.purpose IS NULL, NULL, j.heading) AS purpose_key";
const ATTACKER_KEY = "coalesce(n.id, nullif(h.attacker_alias, ''), nullif(trim(h.attacker), '')) AS attacker_key";

/** The SQL views of docs/dashboards.md. They are public: a column may be added at the end, and never changed. */
export const analytics: Projection = {
  name: "analytics",
  version: 2,
  tables: `
    CREATE VIEW entries AS SELECT ${ENTRY}, j.recorded_at, j.late, j.type AS command, j.actor,
      j.command ->> 'note' AS note, j.reverts, j.reverted_by, j.damage, j.applied, j.overflowed, j.outcome,
      coalesce(j.source, h.source) AS source, ${BLOW}, j.spent, j.purpose, j.gained,
      j.bashing, j.lethal, j.aggravated, j.level, j.penalty, j.blood, j.condition, j.hash,
      ${LOSS}, j.willpower, j.willpower_change, j.statuses, j.command_id,
      iif(coalesce(j.source, h.source) IS NULL, NULL, coalesce(j.heading, h.heading)) AS source_key, ${PURPOSE_KEY},
      ${ATTACKER_KEY}
    FROM ${ENTRIES} ${hitOf("j.hit")} ${attackerOf("h")} ${PARTNER};

    CREATE VIEW levels AS SELECT ${ENTRY}, l.nth, l.kind, l.damage, l.hit, ${TRACK_CHANGES},
      h.source, ${BLOW}, j.actor, j.reverted_by, h.heading AS source_key, ${ATTACKER_KEY}
    FROM ${ENTRIES} CROSS JOIN level_changes l ON l.seq = j.seq ${hitOf("l.hit")} ${attackerOf("h")};

    CREATE VIEW blood AS SELECT ${ENTRY}, j.type AS command, j.blood_change AS change, j.spent, j.purpose, j.gained,
      iif(j.hit IS NULL, j.source, NULL) AS source, j.blood, j.actor, j.reverts, j.reverted_by, ${LOSS},
      iif(j.hit IS NULL AND j.source IS NOT NULL, j.heading, NULL) AS source_key, ${PURPOSE_KEY}
    FROM ${ENTRIES} ${PARTNER}
    WHERE j.blood_change <> 0 OR j.spent > 0 OR j.gained > 0 OR j.lost > 0 OR j.partner IS NOT NULL;

    CREATE VIEW sessions AS SELECT coalesce(s.ended_seq, s.started_seq) AS seq, k.id AS chronicle,
      s.number AS session, s.title, s.started_at, s.ended_at, s.seal
    FROM chronicles k CROSS JOIN chronicle_sessions s ON s.chronicle = k.key;

    CREATE VIEW sheets AS SELECT j.seq, k.id AS chronicle, c.id AS character, c.name, c.npc, c.entry, c.kind,
      c.generation, c.retired, c.bashing, c.lethal, c.aggravated, c.level, c.penalty,
      c.effective_penalty, c.blood,
      iif(c.blood IS NULL, NULL, c.blood_max) AS blood_max, c.condition, c.ignoring_pain, c.open_cases,
      j.willpower, c.willpower_max, j.statuses, c.blood_per_turn, c.blood_reserve, c.boxes
    FROM chronicles k CROSS JOIN characters c ON c.chronicle = k.key
    CROSS JOIN journal j ON j.stream = c.key AND j.entry = c.entry;`,
};
