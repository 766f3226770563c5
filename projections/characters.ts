import { LEVELS } from "../domain/character/track.ts";
import { idOf } from "../domain/ids.ts";
import type { Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";

const register = statement<[number, number, string]>("INSERT INTO characters (key, chronicle, id) VALUES (?, ?, ?)");
const update = statement<unknown[]>(`
  UPDATE characters SET (name, name_id, kind, generation, npc, seen, retired, entry, ignoring_pain, open_cases,
    willpower_max, boxes, blood_max, blood_per_turn, blood_reserve) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  WHERE key = ?`);
const claimAlias = statement<[number, string, number]>("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)");
const offerAlias = statement<[number, string, number]>("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)");
const noteName = statement<[number, number, string]>("INSERT OR IGNORE INTO character_names VALUES (?, ?, ?)");

/** Who each character is now, and every name that they have had. */
export const characters: Projection = {
  name: "characters",
  version: 2,
  tables: `
    CREATE TABLE characters (
      key INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, id TEXT NOT NULL, name TEXT, name_id TEXT,
      kind TEXT, generation INTEGER, npc INTEGER, seen INTEGER, retired INTEGER, entry INTEGER, ignoring_pain INTEGER,
      open_cases INTEGER, willpower_max INTEGER, boxes TEXT, blood_max INTEGER, blood_per_turn INTEGER,
      blood_reserve INTEGER, UNIQUE (chronicle, id)
    );
    CREATE INDEX characters_by_name ON characters (chronicle, name_id);
    CREATE TABLE aliases (
      chronicle INTEGER, alias TEXT, character INTEGER NOT NULL, PRIMARY KEY (chronicle, alias)
    ) WITHOUT ROWID;
    CREATE TABLE character_names (
      chronicle INTEGER, character INTEGER, name TEXT, PRIMARY KEY (chronicle, character, name)
    ) WITHOUT ROWID;`,
  onCharacter: (db, { stream, chronicle, id, before, after }) => {
    if (before.entry === 0) {
      register(db).run(stream, chronicle, id);
      claimAlias(db).run(chronicle, id, stream);
    }
    const { name } = after.profile;
    if (name === before.profile.name) return;
    const alias = idOf(name);
    if (alias !== "" && alias !== id) offerAlias(db).run(chronicle, alias, stream);
    noteName(db).run(chronicle, stream, name);
  },
  onSettled: (db, { stream, after: { profile, entry, ignoringPain, cases } }) => {
    const { name, kind, generation, npc, seen = false, retired, willpower, boxes } = profile;
    const who = [name, idOf(name), kind, generation, Number(npc), Number(seen), Number(retired)];
    const state = [entry, Number(ignoringPain), cases.length, willpower || null];
    const blood = [profile.bloodMax, profile.bloodPerTurn, profile.bloodReserve];
    const figures = [
      LEVELS.map((level) => boxes[level]).join(" "),
      ...blood.map((n) => (kind === "mortal" ? null : n)),
    ];
    update(db).run(...who, ...state, ...figures, stream);
  },
};
