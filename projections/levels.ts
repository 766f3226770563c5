import { type Damage, DAMAGES, type Track, wounds } from "../domain/character/track.ts";
import { oneOf, type TypeOf } from "../domain/codec.ts";
import type { CharacterEvent } from "../domain/events.ts";
import type { Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";

export const LevelKind = oneOf("opening", "applied", "overflowed", "upgraded", "healed", "reverted");
type LevelKind = TypeOf<typeof LevelKind>;

/** `change` is to the boxes of type `damage`. An upgrade also takes one box from the type that it `was`. */
type LevelChange = readonly [kind: LevelKind, damage: Damage, hit: number, change: -1 | 0 | 1, was: Damage | null];

const each = (kind: LevelKind, track: Track, change: -1 | 0 | 1): LevelChange[] =>
  track.map(({ damage, hit }) => [kind, damage, hit, change, null]);

const changesOf = (event: CharacterEvent): LevelChange[] => {
  switch (event.type) {
    case "CharacterRegistered":
      return DAMAGES.flatMap((damage) => each("opening", wounds(event.track[damage], damage, 1), 1));
    case "DamageApplied":
      return each("applied", wounds(event.levels, event.damage, event.hit), 1);
    case "OverflowReferred":
      return each("overflowed", wounds(event.levels, event.damage, event.case), 0);
    case "LevelsUpgraded":
      return event.replaced.map((was) => ["upgraded", event.damage, event.hit, 1, was.damage]);
    case "LevelsHealed":
      return each("healed", event.healed, -1);
    case "EntryReverted":
      return [...each("reverted", event.removed, -1), ...each("reverted", event.restored, 1)];
    case "ShortfallRemoved":
      return each("reverted", event.removed, -1);
    default:
      return [];
  }
};

const insert = statement<[number, number, ...LevelChange]>("INSERT INTO level_changes VALUES (?, ?, ?, ?, ?, ?, ?)");

/** A row for each level that an entry touched, credited to its hit. */
export const levels: Projection = {
  name: "levels",
  version: 1,
  tables: `
    CREATE TABLE level_changes (
      seq INTEGER, nth INTEGER, kind TEXT NOT NULL, damage TEXT NOT NULL, hit INTEGER NOT NULL,
      change INTEGER NOT NULL, was TEXT, PRIMARY KEY (seq, nth)
    ) WITHOUT ROWID;`,
  onCharacter: (db, { seq, entry }) => {
    let nth = 0;
    for (const event of entry.events) for (const change of changesOf(event)) insert(db).run(seq, ++nth, ...change);
  },
};
