import { Character, effectivePenaltyOf } from "../domain/character/state.ts";
import { LEVELS } from "../domain/character/track.ts";
import { idOf } from "../domain/ids.ts";
import { significantWords } from "../domain/names.ts";
import type { Projection } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";
import {
  type Snapshot,
  SNAPSHOT_COLUMNS,
  snapshotIn,
  snapshotOf,
  type SnapshotRow,
  snapshotValues,
} from "./streams.ts";
import { VITALS_COLUMNS, vitalsValues } from "./vitals.ts";

const register = statement<[number, number, string]>("INSERT INTO characters (key, chronicle, id) VALUES (?, ?, ?)");
const update = statement<unknown[]>(`
  UPDATE characters SET (name, name_id, kind, generation, npc, retired, entry, blood_max, ignoring_pain, open_cases,
    effective_penalty, willpower_max, blood_per_turn, blood_reserve, boxes,
    bashing, lethal, aggravated, level, penalty, blood, condition) =
    (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
  WHERE key = ?`);
const claimAlias = statement<[number, string, number]>("INSERT OR REPLACE INTO aliases VALUES (?, ?, ?)");
const offerAlias = statement<[number, string, number]>("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)");
const noteWord = statement<[number, string, number]>("INSERT OR IGNORE INTO name_words VALUES (?, ?, ?)");
const keep = statement<unknown[]>("INSERT INTO past_states VALUES (?, ?, ?, ?, ?, ?, ?)");

/**
 * A past sheet is folded from the last state kept, at most this many entries back. Open cases make a state larger,
 * so they space the states out in step, and the table grows no faster than the log.
 */
export const spacing = (openCases: number): number => 32 << Math.max(0, Math.ceil(Math.log2(openCases / 32)));

/** Each character's current track and penalty, every name that they have had, and states to fold the past from. */
export const track: Projection = {
  name: "track",
  version: 3,
  tables: `
    CREATE TABLE characters (
      key INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, id TEXT NOT NULL, name TEXT, name_id TEXT,
      kind TEXT, generation INTEGER,
      npc INTEGER, retired INTEGER, entry INTEGER, blood_max INTEGER, ignoring_pain INTEGER, open_cases INTEGER,
      effective_penalty INTEGER, willpower_max INTEGER, blood_per_turn INTEGER, blood_reserve INTEGER, boxes TEXT,
      ${VITALS_COLUMNS}, UNIQUE (chronicle, id)
    );
    CREATE INDEX characters_by_name ON characters (chronicle, name_id);
    CREATE TABLE aliases (
      chronicle INTEGER, alias TEXT, character INTEGER NOT NULL, PRIMARY KEY (chronicle, alias)
    ) WITHOUT ROWID;
    CREATE TABLE name_words (
      chronicle INTEGER, word TEXT, character INTEGER, PRIMARY KEY (chronicle, word, character)
    ) WITHOUT ROWID;
    CREATE TABLE past_states (
      stream INTEGER, revision INTEGER, hash TEXT, entry INTEGER, recorded_at TEXT, state TEXT NOT NULL, digest TEXT,
      PRIMARY KEY (stream, entry)
    );`,
  onCharacter: (db, { stream, chronicle, id, entry, before, after }) => {
    if (before.entry === 0) {
      register(db).run(stream, chronicle, id);
      claimAlias(db).run(chronicle, id, stream);
    }
    const alias = after.profile.name === before.profile.name ? "" : idOf(after.profile.name);
    if (alias !== "" && alias !== id) offerAlias(db).run(chronicle, alias, stream);
    if (alias !== "") for (const word of significantWords(alias)) noteWord(db).run(chronicle, word, stream);
    if (after.entry % spacing(after.cases.length) === 0) keep(db).run(stream, snapshotValues(entry, after));
  },
  onSettled: (db, { stream, after }) => {
    const {
      name,
      kind,
      generation,
      npc,
      retired,
      bloodMax,
      bloodPerTurn,
      bloodReserve,
      boxes,
      willpower = 0,
    } = after.profile;
    const flags = [Number(npc), Number(retired), after.entry, bloodMax, Number(after.ignoringPain), after.cases.length];
    update(db).run(
      name,
      idOf(name),
      kind,
      generation,
      flags,
      effectivePenaltyOf(after),
      willpower || null,
      kind === "mortal" ? [null, null] : [bloodPerTurn, bloodReserve],
      LEVELS.map((level) => boxes[level]).join(" "),
      vitalsValues(after),
      stream,
    );
  },
};

const keptBefore = statement<[string, number], SnapshotRow>(`
  SELECT stream AS key, ${SNAPSHOT_COLUMNS} FROM past_states
  WHERE stream = (SELECT key FROM streams WHERE name = ?) AND entry < ? ORDER BY entry DESC LIMIT 1`);

/** A character's latest snapshot from before an entry. */
export const characterSnapshot = (db: Db, stream: string, before: number): Snapshot<Character> | undefined => {
  const latest = snapshotOf(db, stream, Character);
  return latest && latest.head.entry >= before ? snapshotIn(keptBefore(db).get(stream, before), Character) : latest;
};
