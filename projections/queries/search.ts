import { anyObject } from "../../domain/codec.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { idOf, normalise } from "../../domain/ids.ts";
import { attackerAlias } from "../attackers.ts";
import { headingOf } from "../effects.ts";
import { type Db, parsed } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { type Sight, sightOf, textsOf } from "../sight/sight.ts";
import { CharacterEvents } from "../states.ts";

/** Words to find, and how an entry reads to whoever looks for them. */
export interface Search {
  readonly words: string;
  readonly describe: (events: readonly CharacterEvent[]) => string;
}

/** The search that each connection is running. */
const running = new WeakMap<Db, Search & { sight: Sight; text: string; alias: string }>();

/** Whether the words are in what the reader sees of an entry or, given its character's name, in how it reads on screen. */
const teach = (db: Db): unknown =>
  db.function("is_found", { deterministic: false }, (command, events, character, entry, actor, name) => {
    const search = running.get(db);
    if (!search) return 0;
    const seen = search.sight.entry({
      ...{ character: String(character), entry: Number(entry), actor: String(actor) },
      ...{ command: parsed(anyObject, String(command)), events: parsed(CharacterEvents, String(events)) },
    });
    const effects = effectsOf(seen.events);
    if (search.alias !== "" && attackerAlias(effects)?.includes(search.alias)) return 1;
    const shown = typeof name === "string" ? [name, actor, search.describe(seen.events)] : [];
    const words = [...textsOf(seen), headingOf(effects.source ?? effects.purpose), ...shown];
    return Number(normalise(words.join("\n")).includes(search.text));
  });

/** Over `journal j`, `characters c` and `placements p`. A correction is also found by what was typed on its original. */
export const searchCondition = (db: Db, scope: Scope, search: Search): string => {
  if (!running.has(db)) teach(db);
  running.set(db, { ...search, sight: sightOf(db, scope), text: normalise(search.words), alias: idOf(search.words) });
  return `EXISTS (SELECT 1 FROM journal w WHERE w.seq IN (j.seq, p.root) AND w.stream = j.stream
    AND is_found(w.command, w.events, c.id, w.entry, w.actor, iif(w.seq = j.seq, c.name, NULL)))`;
};
