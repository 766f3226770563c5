import type { CharacterEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { attackerOf } from "../attackers.ts";
import { headingOf } from "../effects.ts";
import { type Db, parsed } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { seesAttacker } from "../sight/columns.ts";
import { namingNobody } from "../sight/sight.ts";
import { CharacterEvents } from "../states.ts";

/** Words to find, and how an entry reads to whoever looks for them. */
export interface Search {
  readonly words: string;
  readonly describe: (events: readonly CharacterEvent[]) => string;
}

const searchable = new WeakSet<Db>();

/** What was typed on an entry and, given its character's name and its actor, how it reads on screen. */
const teach = (db: Db, { describe }: Search): void => {
  if (searchable.has(db)) return;
  searchable.add(db);
  db.function("words_of", { deterministic: true }, (json, note, who, seesAll) => {
    const events = parsed(CharacterEvents, String(json));
    const { source, purpose, remarks } = effectsOf(events);
    const shown = typeof who === "string" ? [who, describe(seesAll ? events : namingNobody(events))] : [];
    return normalise([note, headingOf(source ?? purpose), ...remarks, ...shown].join("\n"));
  });
};

/** Over `journal j`, `characters c` and `placements p`. A correction is also found by what was typed on its original. */
export const searchCondition = (db: Db, scope: Scope, search: Search): string => {
  teach(db, search);
  const who = "iif(w.seq = j.seq, c.name || char(10) || j.actor, NULL)";
  return `EXISTS (SELECT 1 FROM journal w CROSS JOIN effects h ON h.seq = w.seq ${attackerOf()}
    WHERE w.seq IN (j.seq, p.root) AND w.stream = j.stream AND (
      :alias <> '' AND instr(h.attacker_alias, :alias) AND ${seesAttacker(scope)}
      OR instr(words_of(w.events, w.command ->> 'note', ${who}, ${Number(scope.npcs)}), :text)))`;
};

export const searchParams = ({ words }: Search) => ({ text: normalise(words), alias: idOf(words) });
