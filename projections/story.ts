import { turnNumber } from "../domain/character/turns.ts";
import { fightOf } from "../domain/chronicle/chronicle.ts";
import { integer, nullable, shape, type TypeOf } from "../domain/codec.ts";
import { findEvent } from "../domain/events.ts";
import { settledBy } from "../domain/history/lineage.ts";
import { actionNamed } from "./actions.ts";
import { inserter } from "./engine/inserter.ts";
import type { CharacterStep, ChronicleStep, Projection } from "./engine/projection.ts";
import { type Db, present, statement } from "./engine/sql.ts";
import { isPlaced, placementIn } from "./mended/placements.ts";

/** When something happened in the story. `night` is how many nights had passed. Outside a fight the other two are null. */
export const storyFields = { night: integer, fight: nullable(integer), turn: nullable(integer) };
export const StoryTime = shape(storyFields);
export type StoryTime = TypeOf<typeof StoryTime>;

const rowFor = (chronicle: string, seq: string): string => `coalesce((SELECT seq FROM story_times WHERE seq = ${seq}),
  (SELECT max(seq) FROM story_times INDEXED BY story_times_marked WHERE chronicle = ${chronicle} AND marks AND seq < ${seq}))`;

/** Joins to `journal j` its time in the story, as `y`. SQLite drops the join from a query that does not read it. */
export const WITH_STORY = `LEFT JOIN story_times y ON y.seq = ${rowFor("j.chronicle", "j.seq")}`;
export const STORY = "y.night, y.fight, y.turn";

const timeAt = statement<[{ chronicle: number; seq: number }], StoryTime>(
  `SELECT ${STORY} FROM story_times y WHERE y.seq = ${rowFor(":chronicle", ":seq")}`,
);

const marked = statement<[number, number], StoryTime>(`
  SELECT ${STORY} FROM story_times y INDEXED BY story_times_marked WHERE chronicle = ? AND marks AND seq <= ? ORDER BY seq DESC LIMIT 1`);

/** The table's time just after a `seq` or, with none, now. */
export const markedAt = (db: Db, chronicle: number, seq = Number.MAX_SAFE_INTEGER): StoryTime =>
  marked(db).get(chronicle, seq) ?? { night: 0, fight: null, turn: null };

/** The time of the entry with this `seq` or, with none, the table's now. */
export const storyTimeAt = (db: Db, chronicle: number, seq?: number): StoryTime =>
  seq === undefined ? markedAt(db, chronicle) : present(timeAt(db).get({ chronicle, seq }));

const insert = inserter("story_times");

const passedBy = statement<[number, number], { nights: number }>(
  "SELECT total(passed) AS nights FROM story_times WHERE seq IN (?, ?)",
);

/** The nights that an entry lets pass. A night that is undone, or abandoned, has not passed after all. */
const nightsPassing = (db: Db, { chronicle, entry, action }: ChronicleStep): number => {
  const settled = settledBy(action);
  const undone = settled === undefined ? undefined : actionNamed(db, chronicle, settled);
  if (undone) return 0 - present(passedBy(db).get(undone.first, undone.last)).nights;
  return findEvent(entry.events, "NightStarted")?.nights ?? 0;
};

const onChronicle = (db: Db, step: ChronicleStep): void => {
  const { seq, chronicle, entry, before, after } = step;
  const [passed, set] = [nightsPassing(db, step), findEvent(entry.events, "TurnSet")];
  if (before.entry > 0 && passed === 0 && !set && before.turn === after.turn) return;
  const night = storyTimeAt(db, chronicle).night + passed;
  insert(db, [seq, chronicle, 1, night, fightOf(after), after.turn ?? null, passed, Number(set?.title !== undefined)]);
};

const seqOf = statement<[number, number], { seq: number }>("SELECT seq FROM journal WHERE stream = ? AND entry = ?");

/** The entry whose time a mend or a forgotten entry takes. */
const standsFor = (db: Db, step: CharacterStep): number | undefined => {
  const { chronicle, stream, id: character, after, effects } = step;
  if (isPlaced(step)) return placementIn(db, chronicle, { character, entry: after.entry })?.place;
  return effects.reverts === null ? undefined : seqOf(db).get(stream, effects.reverts)?.seq;
};

const onCharacter = (db: Db, step: CharacterStep): void => {
  const { seq, chronicle, effects, marker } = step;
  const [original, named] = [standsFor(db, step), turnNumber(effects.turn)];
  if (original === undefined && (marker === undefined || (named ?? marker) === marker)) return;
  const { night, fight, turn } = storyTimeAt(db, chronicle, original);
  insert(db, [seq, chronicle, 0, night, fight, fight === null ? null : (named ?? turn), 0, 0]);
};

/**
 * The story's time. A row that `marks` it is one of the chronicle's own entries, and holds for the entries after it. Any
 * other row is for one entry that is out of its time: a mend, a forgotten entry, or one that names another turn.
 */
export const story: Projection = {
  name: "story",
  version: 1,
  tables: `
    CREATE TABLE story_times (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, marks INTEGER NOT NULL,
      night INTEGER NOT NULL, fight INTEGER, turn INTEGER, passed INTEGER NOT NULL, titles INTEGER NOT NULL
    );
    CREATE INDEX story_times_marked ON story_times (chronicle, seq) WHERE marks;`,
  afterwards: `
    CREATE INDEX story_times_by_night ON story_times (chronicle, night);
    CREATE INDEX story_times_by_fight ON story_times (chronicle, fight) WHERE fight IS NOT NULL;`,
  onChronicle,
  onCharacter,
};

/** A night, a fight, and a turn of that fight or of any. */
export type StoryFilter = Partial<Record<keyof StoryTime, number>>;

/** A condition on `journal j`, given the filter as parameters. The bounds keep the search to that stretch of the log. */
export const inStory = (filter: StoryFilter): string | false => {
  const asked = (["night", "fight", "turn"] as const).filter((field) => filter[field] !== undefined);
  const holds = asked.map((field) => `${field} = :${field}`).join(" AND ");
  const its = (end: string) => `(SELECT ${end}(seq) FROM story_times WHERE chronicle = :chronicle AND ${holds})`;
  return (
    asked.length > 0 &&
    `j.seq >= ${its("min")} AND j.seq < coalesce((SELECT min(seq) FROM story_times INDEXED BY story_times_marked
      WHERE chronicle = :chronicle AND marks AND seq > ${its("max")}), ${Number.MAX_SAFE_INTEGER})
    AND EXISTS (SELECT 1 FROM story_times WHERE seq = ${rowFor("j.chronicle", "j.seq")} AND ${holds})`
  );
};
