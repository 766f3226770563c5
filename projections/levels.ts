import type { Projection } from "./engine/projection.ts";
import { inserter } from "./engine/inserter.ts";

const insert = inserter("level_changes");

/** A row for each level that an entry touched, credited to its hit. */
export const levels: Projection = {
  name: "levels",
  version: 1,
  tables: `
    CREATE TABLE level_changes (
      seq INTEGER, nth INTEGER, kind TEXT NOT NULL, damage TEXT NOT NULL, hit INTEGER NOT NULL,
      change INTEGER NOT NULL, was TEXT, PRIMARY KEY (seq, nth)
    ) WITHOUT ROWID;`,
  onCharacter: (db, { seq, effects }) =>
    effects.levels.forEach(({ kind, damage, hit, change, was }, at) =>
      insert(db, [seq, at + 1, kind, damage, hit, change, was]),
    ),
};

/** What a row of `level_changes l` does to the boxes of one type. */
export const changeTo = (damage: string): string => `(l.damage = '${damage}') * l.change - (l.was IS '${damage}')`;
