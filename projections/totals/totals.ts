import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import { CharacterEvents } from "../queries/past.ts";
import { BETWEEN_SESSIONS, EVERY_SESSION, Gathered, type Total } from "./gathered.ts";
import {
  fells,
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

const tallyIn = (db: Db, stream: number, entry: number, events: readonly CharacterEvent[]): Tally =>
  tallyOf(entry, events, (hit) =>
    findEvent(parsed(CharacterEvents, present(entryAt(db).get(stream, hit)).events), "DamageApplied"),
  );

const storedTally = (db: Db, { stream, entry, events }: Counted): Tally =>
  tallyIn(db, stream, entry, parsed(CharacterEvents, events));

const A_FALL = { index: indexOf("incapacitations"), amount: 1 };

const withFall = ({ lines, amounts }: Tally): Tally => ({ lines, amounts: [...amounts, A_FALL] });

const upsertOf = (report: string, measures: readonly Measure[]) => {
  const added = ["entries", ...measures];
  const upsert = statement<unknown[]>(`
    INSERT INTO totals (report, chronicle, session, stream, heading, words, first, ${added.join(", ")})
    VALUES ('${report}', ?, ?, ?, ?, ?, ?, ${added.map(() => "?").join(", ")})
    ON CONFLICT DO UPDATE SET ${added.map((column) => `${column} = ${column} + excluded.${column}`).join(", ")}`);
  return { upsert, indexes: measures.map(indexOf) };
};

const UPSERTS = new Map(Object.entries(KEPT).map(([report, measures]) => [report, upsertOf(report, measures)]));

const write = (db: Db, { chronicle, stream }: CharacterStep, { line, session, first, entries, sums }: Total): void => {
  const { upsert, indexes } = present(UPSERTS.get(line.report));
  // A summary has no words, so no use for `first`.
  const values = [chronicle, session, stream, line.heading, line.words, line === SUMMARY_LINE ? 0 : first, entries];
  for (const index of indexes) values.push(sums[index] ?? 0);
  upsert(db).run(...values);
};

/** Mended history found that a hit did, or did not, fill the last box after all. */
export const countFalls = (db: Db, step: CharacterStep, session: number | null, change: number): void => {
  const sums = MEASURES.map((measure) => (measure === "incapacitations" ? change : 0));
  for (const each of [session ?? BETWEEN_SESSIONS, EVERY_SESSION]) {
    write(db, step, { line: SUMMARY_LINE, session: each, first: 0, entries: 0, sums });
  }
};

type Key = Line & { chronicle: number; stream: number; session: number };
const KEY = `chronicle = :chronicle AND report = :report AND session = :session AND stream = :stream
  AND heading = :heading AND words = :words`;
const dropEmpty = statement<[Key]>(`DELETE FROM totals WHERE ${KEY} AND entries = 0`);
const fallenFirst = statement<[Key], { entry: number }>(`
  SELECT entry FROM journal WHERE seq = (SELECT first FROM totals WHERE ${KEY}) AND reverted_by IS NOT NULL`);
const standingAfter = statement<[Key & { entry: number }], Counted>(`
  SELECT ${COUNTED} FROM journal j WHERE stream = :stream AND entry > :entry AND revertible AND reverted_by IS NULL
    AND :session IN (${EVERY_SESSION}, coalesce(session, ${BETWEEN_SESSIONS})) ORDER BY entry LIMIT 1`);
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
 * join when they are read. It runs after `mended`, which takes a reverted entry's fall away.
 */
export const totals: Projection = {
  name: "totals",
  version: 1,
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
    for (const step of steps) {
      const { stamp, events } = step.entry;
      const own = tallyIn(db, stream, stamp.entry, events);
      gathered.add(stamp.session, step.seq, fells(step) ? withFall(own) : own, 1);

      const reverted = findEvent(events, "EntryReverted");
      if (!reverted) continue;
      const row = present(entryAt(db).get(stream, reverted.entry));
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

/** Rows as in `totals`, for one report over some entries of `journal j`, counted afresh. */
export const recount = (
  db: Db,
  report: Report,
  { from, where, params }: { from: string; where: string; params: object },
): Record<string, string | number | undefined>[] => {
  const streams = new Map<number, Gathered>();
  const rows = db.prepare<[object], Counted & { felled: 0 | 1 }>(
    `SELECT ${COUNTED}, j.felled FROM ${from} WHERE ${where}`,
  );
  for (const row of rows.iterate(params)) {
    const { lines, amounts } = storedTally(db, row);
    const own = { lines: lines.filter((line) => line.report === report), amounts };
    const gathered = streams.get(row.stream) ?? new Gathered();
    streams.set(row.stream, gathered);
    gathered.add(row.session, row.seq, row.felled ? withFall(own) : own, 1);
  }
  return [...streams].flatMap(([stream, gathered]) =>
    gathered.bySession().map(({ line: { heading, words }, sums, ...total }) => ({
      ...{ stream, heading, words, ...total },
      ...Object.fromEntries(KEPT[report].map((measure) => [measure, sums[indexOf(measure)]])),
    })),
  );
};
