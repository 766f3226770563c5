import { normalise } from "../domain/ids.ts";
import { attackerAlias } from "./attackers.ts";
import type { Projection } from "./engine/projection.ts";
import { inserter } from "./engine/inserter.ts";

/** What a source or a purpose is grouped by. */
export const headingOf = (words: string | null): string | null =>
  (words && normalise(words).match(/\S+/g)?.join(" ")) || null;

export const WITH_EFFECTS = "CROSS JOIN effects e ON e.seq = j.seq";

/** Joins to `journal j` the effects of the hit with this number, as `h`. */
export const hitOf = (hit: string): string => `LEFT JOIN effects h ON h.seq =
  iif(${hit} = j.entry, j.seq, (SELECT seq FROM journal WHERE stream = j.stream AND entry = ${hit}))`;

const insert = inserter("effects");

/** The figures of `effectsOf` that SQL shows or filters on, for each entry of a character. */
export const effects: Projection = {
  name: "effects",
  version: 1,
  tables: `
    CREATE TABLE effects (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, reverts INTEGER,
      hit INTEGER, damage TEXT, applied INTEGER, overflowed INTEGER, outcome TEXT, attacker TEXT, attacker_alias TEXT,
      blood INTEGER, spent INTEGER, gained INTEGER, lost INTEGER, surplus INTEGER, partner TEXT, willpower INTEGER,
      source TEXT, purpose TEXT, heading TEXT, turn TEXT, night INTEGER
    );
    CREATE INDEX effects_by_night ON effects (chronicle, night) WHERE night IS NOT NULL;`,
  onCharacter: (db, { seq, chronicle, effects: e }) =>
    insert(db, [
      seq,
      chronicle,
      e.reverts,
      e.hit,
      e.damage,
      e.applied,
      e.overflowed,
      e.outcome,
      e.attacker,
      attackerAlias(e),
      e.blood,
      e.spent,
      e.gained,
      e.lost,
      e.surplus,
      e.partner?.character ?? null,
      e.willpower,
      e.source,
      e.purpose,
      headingOf(e.source ?? e.purpose),
      e.turn,
      e.night,
    ]),
};
