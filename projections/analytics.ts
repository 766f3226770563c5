import { DAMAGES } from "../domain/character/track.ts";
import { ACTION_ID } from "./actions.ts";
import { attackerOf } from "./attackers.ts";
import { hitOf, WITH_EFFECTS } from "./effects.ts";
import type { Projection } from "./engine/projection.ts";
import { changeTo } from "./levels.ts";
import { STANDS, WITH_STATUS } from "./lineage.ts";
import { HAPPENED_AT, KIND, PLACE, PLACED } from "./mended/placements.ts";
import { TRACK_CHANGES } from "./queries/levels.ts";
import { WITH_STORY } from "./story.ts";
import { GAUGES, WITH_VITALS, WITH_VITALS_BEFORE } from "./vitals.ts";

const WHOSE = "j.seq, k.id AS chronicle, c.id AS character, c.name, c.npc, j.entry, j.session";
const ENTRIES = `chronicles k CROSS JOIN journal j ON j.chronicle = k.key CROSS JOIN characters c ON c.key = j.stream
  ${WITH_STATUS} ${WITH_STORY}`;

/** An entry's effects `e` and vitals `v`, and the other character in a transfer, `t`. */
const FIGURES = `${WITH_EFFECTS} ${WITH_VITALS} LEFT JOIN characters t ON t.chronicle = j.chronicle AND t.id = e.partner`;

const LOSS = "e.lost, e.surplus, e.partner, t.npc AS partner_npc, CAST(coalesce(e.turn, y.turn) AS TEXT) AS turn";
/** The older column `turn` is text, since it may be any label. */
const WHEN = "y.night, y.fight, y.turn AS turn_number";
const BLOW = "h.attacker, n.id AS attacker_character, n.npc AS attacker_npc";
const DEEDS = `e.damage, e.applied, e.overflowed, e.outcome, coalesce(e.source, h.source) AS source, ${BLOW},
  e.spent, e.purpose, e.gained`;

// A key is the same for all the spellings that the statistics count together.
const PURPOSE_KEY = "iif(e.purpose IS NULL, NULL, e.heading) AS purpose_key";
const ATTACKER_KEY = "coalesce(n.id, nullif(h.attacker_alias, ''), nullif(trim(h.attacker), '')) AS attacker_key";
const KEYS = `j.command_id, iif(coalesce(e.source, h.source) IS NULL, NULL, coalesce(e.heading, h.heading)) AS source_key,
  ${PURPOSE_KEY}, ${ATTACKER_KEY}`;

const each = (names: readonly string[], column: (name: string) => string): string => names.map(column).join(", ");

/** From `mended_entries m` within a span, and as recorded elsewhere. */
const asMended = (name: string, recorded = `v.${name}`, type = "INTEGER"): string =>
  `CAST(iif(m.seq IS NULL, ${recorded}, m.${name}) AS ${type}) AS ${name}`;

const ownChange = (damage: string): string => `CAST((SELECT total(${changeTo(damage)}) FROM level_changes l
  WHERE l.seq = j.seq AND l.kind <> 'reverted') AS INTEGER) AS ${damage}_change`;

/** The forgotten entries of a session share its end, so a fraction keeps them in the order in which they were made. */
const ORDER = `CAST(${PLACE} + coalesce(min(p.root - p.place, 9999999), 0) / 1e7 AS REAL)`;

/** The SQL views of docs/dashboards.md. They are public: a column may be added at the end, and never changed. */
export const analytics: Projection = {
  name: "analytics",
  version: 5,
  // Until then a dashboard gets an error, and never the sums of half a campaign.
  afterwards: `
    CREATE VIEW entries AS SELECT ${WHOSE}, j.occurred_at, j.recorded_at, j.late, j.type AS command, j.actor,
      j.command ->> 'note' AS note, e.reverts, s.reverted_by, ${DEEDS},
      v.bashing, v.lethal, v.aggravated, v.level, v.penalty, v.blood, v.condition, j.hash,
      ${LOSS}, v.willpower, v.willpower_change, v.statuses, ${KEYS}, ${WHEN}
    FROM ${ENTRIES} ${FIGURES} ${hitOf("e.hit")} ${attackerOf()};

    CREATE VIEW history AS SELECT ${WHOSE}, ${ORDER} AS place, ${ACTION_ID} AS action, ${HAPPENED_AT} AS occurred_at,
      j.recorded_at, j.late, ${KIND} AS command, j.actor, j.command ->> 'note' AS note,
      ${each(DAMAGES, ownChange)}, e.blood AS blood_change, e.willpower AS willpower_change,
      ${each(GAUGES, (name) => asMended(`${name}_before`, `b.${name}`))},
      ${each([...GAUGES, "willpower"], (name) => asMended(name))},
      ${each(["level", "condition", "statuses"], (name) => asMended(name, `v.${name}`, "TEXT"))},
      ${DEEDS}, ${LOSS}, ${KEYS}, ${WHEN}
    FROM ${ENTRIES} ${FIGURES} ${PLACED} LEFT JOIN mended_entries m ON m.seq = j.seq ${WITH_VITALS_BEFORE}
      ${hitOf("e.hit")} ${attackerOf()}
    WHERE ${STANDS};

    CREATE VIEW levels AS SELECT ${WHOSE}, j.occurred_at, l.nth, l.kind, l.damage, l.hit, ${TRACK_CHANGES},
      h.source, ${BLOW}, j.actor, s.reverted_by, h.heading AS source_key, ${ATTACKER_KEY}, ${WHEN}
    FROM ${ENTRIES} CROSS JOIN level_changes l ON l.seq = j.seq ${hitOf("l.hit")} ${attackerOf()};

    CREATE VIEW blood AS SELECT ${WHOSE}, j.occurred_at, j.type AS command, v.blood_change AS change,
      e.spent, e.purpose, e.gained, iif(e.hit IS NULL, e.source, NULL) AS source, v.blood, j.actor, e.reverts,
      s.reverted_by, ${LOSS}, iif(e.hit IS NULL AND e.source IS NOT NULL, e.heading, NULL) AS source_key, ${PURPOSE_KEY},
      ${WHEN}
    FROM ${ENTRIES} ${FIGURES}
    WHERE v.blood_change <> 0 OR e.spent > 0 OR e.gained > 0 OR e.lost > 0 OR e.partner IS NOT NULL;

    CREATE VIEW sessions AS SELECT coalesce(s.ended_seq, s.started_seq) AS seq, k.id AS chronicle,
      s.number AS session, s.title, s.started_at, s.ended_at, s.seal
    FROM chronicles k CROSS JOIN chronicle_sessions s ON s.chronicle = k.key;

    CREATE VIEW sheets AS SELECT j.seq, k.id AS chronicle, c.id AS character, c.name, c.npc, c.entry, c.kind,
      c.generation, c.retired, v.bashing, v.lethal, v.aggravated, v.level, v.penalty, v.effective_penalty, v.blood,
      c.blood_max, v.condition, c.ignoring_pain, c.open_cases, v.willpower, c.willpower_max, v.statuses,
      c.blood_per_turn, c.blood_reserve, c.boxes
    FROM chronicles k CROSS JOIN characters c ON c.chronicle = k.key
    CROSS JOIN journal j ON j.stream = c.key AND j.entry = c.entry ${WITH_VITALS};`,
};
