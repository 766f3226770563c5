import { effectsOf, type EntryEffects } from "../../domain/history/effects.ts";
import { inserter } from "../engine/inserter.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import { STANDS, WITH_STATUS } from "../lineage.ts";
import { CharacterEvents } from "../states.ts";
import { type StoryTime, WITH_STORY } from "../story.ts";
import { BETWEEN_SESSIONS, EVERY_SESSION, Gathered, type Total } from "./gathered.ts";
import {
  indexOf,
  KEPT,
  type Line,
  type Measure,
  MEASURES,
  type Report,
  SUMMARY_LINE,
  type Tally,
  tallyOf,
} from "./tally.ts";

interface Counted {
  readonly seq: number;
  readonly stream: number;
  readonly entry: number;
  readonly session: number | null;
  readonly events: string;
}

const COUNTED = "j.seq, j.stream, j.entry, j.session, j.events";
const entryAt = statement<[number, number], Counted>(`SELECT ${COUNTED} FROM journal j WHERE stream = ? AND entry = ?`);

const effectsIn = ({ events }: Counted): EntryEffects => effectsOf(parsed(CharacterEvents, events));

const tallyIn = (db: Db, stream: number, entry: number, effects: EntryEffects): Tally =>
  tallyOf(entry, effects, (hit) => effectsIn(present(entryAt(db).get(stream, hit))));

const storedTally = (db: Db, row: Counted): Tally => tallyIn(db, row.stream, row.entry, effectsIn(row));

const upsertOf = (measures: readonly Measure[]) => {
  const added = ["entries", ...measures];
  const upsert = inserter(
    `totals (report, chronicle, session, stream, heading, words, first, ${added.join(", ")})`,
    `ON CONFLICT DO UPDATE SET ${added.map((column) => `${column} = ${column} + excluded.${column}`).join(", ")}`,
  );
  return { upsert, indexes: measures.map(indexOf) };
};

const UPSERTS = new Map(Object.entries(KEPT).map(([report, measures]) => [report, upsertOf(measures)]));

const write = (db: Db, { chronicle, stream }: CharacterStep, { line, session, first, entries, sums }: Total): void => {
  const { upsert, indexes } = present(UPSERTS.get(line.report));
  // A summary has no words, so no use for `first`.
  const values = [
    line.report,
    chronicle,
    session,
    stream,
    line.heading,
    line.words,
    line === SUMMARY_LINE ? 0 : first,
    entries,
  ];
  for (const index of indexes) values.push(sums[index] ?? 0);
  upsert(db, values);
};

type Key = Line & { chronicle: number; stream: number; session: number };
const KEY = `chronicle = :chronicle AND report = :report AND session = :session AND stream = :stream
  AND heading = :heading AND words = :words`;
const dropEmpty = statement<[Key]>(`DELETE FROM totals WHERE ${KEY} AND entries = 0`);
const fallenFirst = statement<[Key], { entry: number }>(`
  SELECT j.entry FROM journal j ${WITH_STATUS} WHERE j.seq = (SELECT first FROM totals WHERE ${KEY}) AND NOT ${STANDS}`);
const standingAfter = statement<[Key & { entry: number }], Counted>(`
  SELECT ${COUNTED} FROM journal j ${WITH_STATUS} WHERE j.stream = :stream AND j.entry > :entry AND ${STANDS}
    AND :session IN (${EVERY_SESSION}, coalesce(j.session, ${BETWEEN_SESSIONS})) ORDER BY j.entry LIMIT 1`);
const setFirst = statement<[Key & { first: number }]>(`UPDATE totals SET first = :first WHERE ${KEY}`);

/** After a reversal a line may have no entries left, or another one may be its first. */
const tidy = (db: Db, key: Key): void => {
  dropEmpty(db).run(key);
  const isOnLine = (row: Counted): boolean => storedTally(db, row).lines.some((line) => line.key === key.key);
  for (let passed = fallenFirst(db).get(key); passed;) {
    const next = present(standingAfter(db).get({ ...key, entry: passed.entry }));
    if (isOnLine(next)) return void setFirst(db).run({ ...key, first: next.seq });
    passed = next;
  }
};

/**
 * Running totals for each character, by session and over all of them. They hold no name and no NPC flag, which reports
 * join when they are read.
 */
export const totals: Projection = {
  name: "totals",
  version: 2,
  tables: `
    CREATE TABLE totals (
      chronicle INTEGER, report TEXT, session INTEGER, stream INTEGER, heading TEXT, words TEXT,
      first INTEGER NOT NULL, entries INTEGER NOT NULL, ${MEASURES.map((each) => `${each} INTEGER DEFAULT 0`).join(", ")},
      PRIMARY KEY (chronicle, report, session, stream, heading, words)
    ) WITHOUT ROWID;`,
  onSettled: (db, last, steps) => {
    const { chronicle, stream } = last;
    const gathered = new Gathered();
    const lessened: Key[] = [];
    for (const { seq, entry, effects } of steps) {
      gathered.add(entry.stamp.session, seq, tallyIn(db, stream, entry.stamp.entry, effects), 1);
      if (effects.reverts === null) continue;
      const row = present(entryAt(db).get(stream, effects.reverts));
      const old = storedTally(db, row);
      gathered.add(row.session, row.seq, old, -1);
      for (const session of [row.session ?? BETWEEN_SESSIONS, EVERY_SESSION]) {
        lessened.push(...old.lines.map((line) => ({ ...line, chronicle, stream, session })));
      }
    }
    for (const total of [...gathered.bySession(), ...gathered.overall()]) write(db, last, total);
    for (const key of lessened) tidy(db, key);
  },
};

type Apart = Partial<StoryTime> & { readonly stream: number };

/** Rows as in `totals`, for one report over some entries of `journal j`, counted afresh and kept apart by these times. */
export const recount = (
  db: Db,
  report: Report,
  { from, where, params }: { from: string; where: string; params: object },
  times: readonly (keyof StoryTime)[],
): Record<string, string | number | null | undefined>[] => {
  const groups = new Map<string, { apart: Apart; gathered: Gathered }>();
  const rows = db.prepare<[object], Counted & Apart>(
    `SELECT ${[COUNTED, ...times.map((time) => `y.${time}`)].join(", ")} FROM ${from} ${WITH_STORY} WHERE ${where}`,
  );
  for (const row of rows.iterate(params)) {
    const { lines, amounts } = storedTally(db, row);
    const own = { lines: lines.filter((line) => line.report === report), amounts };
    const { stream, night, fight, turn } = row;
    const key = [stream, night, fight, turn].join();
    const group = groups.get(key) ?? { apart: { stream, night, fight, turn }, gathered: new Gathered() };
    groups.set(key, group);
    group.gathered.add(row.session, row.seq, own, 1);
  }
  return [...groups.values()].flatMap(({ apart, gathered }) =>
    gathered.bySession().map(({ line: { heading, words }, sums, ...total }) => ({
      ...{ ...apart, heading, words, ...total },
      ...Object.fromEntries(KEPT[report].map((measure) => [measure, sums[indexOf(measure)]])),
    })),
  );
};
