import type { CharacterEvent } from "../../domain/events.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { attackerOf, tellsOfNpc } from "../attackers.ts";
import { type Db, parsed } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { CharacterEvents } from "./past.ts";
import { redactEvent } from "./redact.ts";

/** Words to find, and how an entry reads to whoever looks for them. */
export interface Search {
  readonly words: string;
  readonly describe: (events: readonly CharacterEvent[]) => string;
}

const searchable = new WeakSet<Db>();

/** A reader without NPCs searches a line that names nobody else, and the attacker's name apart. */
const teach = (db: Db, { describe }: Search): void => {
  if (searchable.has(db)) return;
  searchable.add(db);
  db.function("on_screen", { deterministic: true }, (name, actor, json, npcs) => {
    const events = parsed(CharacterEvents, String(json));
    const seen = npcs ? events : events.map((event) => redactEvent(event, () => true, true));
    return normalise(`${String(name)}\n${String(actor)}\n${describe(seen)}`);
  });
};

/** Over `journal j`, `characters c` and `placements p`. A correction is also found by what was typed on its original. */
export const searchCondition = (db: Db, scope: Scope, search: Search): string => {
  teach(db, search);
  return `(EXISTS (SELECT 1 FROM journal w ${attackerOf("w")}
      WHERE w.seq IN (j.seq, p.root) AND w.stream = j.stream AND (instr(w.words, :text)
        OR :alias <> '' AND instr(w.attacker_alias, :alias) ${scope.npcs ? "" : `AND (w.actor = :player OR NOT ${tellsOfNpc("w")})`}))
    OR instr(on_screen(c.name, j.actor, j.events, ${Number(scope.npcs)}), :text))`;
};

export const searchParams = ({ words }: Search) => ({ text: normalise(words), alias: idOf(words) });
