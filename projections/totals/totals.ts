import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import { CharacterEvents } from "../queries/past.ts";
import {
  fells,
  KEPT,
  type Line,
  type Measure,
  MEASURES,
  type Report,
  SUMMARY_LINE,
  type Tally,
  tallyOf,
} from "./tally.ts";

/** A key cannot be null, so these stand for a session's number. */
export const BETWEEN_SESSIONS = -1;
export const EVERY_SESSION = -2;

/** What some entries of one character, in one session or in all, add to a line. `first` is the earliest one's `seq`. */
type Total = Line &
  Partial<Record<Measure, number>> & { stream: number; session: number; first: number; entries: number };

/** Totals being gathered, so that many entries make one write. */
class Gathered extends Map<string, Total> {
  add(stream: number, session: number | null, seq: number, { lines, amounts }: Tally, sign: 1 | -1): void {
    for (const { report, heading, words } of lines) {
      const key = `${stream} ${session} ${report} ${heading}\n${words}`;
      let total = this.get(key);
      if (!total) {
        total = { report, heading, words, stream, session: session ?? BETWEEN_SESSIONS, first: seq, entries: 0 };
        this.set(key, total);
      }
      total.entries += sign;
      for (const [measure, amount] of amounts) total[measure] = (total[measure] ?? 0) + sign * amount;
    }
  }
}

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

const withFall = ({ lines, amounts }: Tally): Tally => ({ lines, amounts: [...amounts, ["incapacitations", 1]] });

const upsertOf = (measures: readonly Measure[]) => {
  const added = ["entries", ...measures];
  return statement<unknown[]>(`
    INSERT INTO totals (chronicle, report, session, stream, heading, words, first, ${added.join(", ")})
    VALUES (?, ?, ?, ?, ?, ?, ?, ${added.map(() => "?").join(", ")})
    ON CONFLICT DO UPDATE SET ${added.map((column) => `${column} = ${column} + excluded.${column}`).join(", ")}`);
};

const UPSERTS = new Map(Object.entries(KEPT).map(([report, measures]) => [report, upsertOf(measures)]));

const write = (db: Db, chronicle: number, total: Total): void => {
  const { report, session, stream, heading, words, first, entries } = total;
  // A summary has no words, so no use for `first`.
  const values: unknown[] = [
    chronicle,
    report,
    session,
    stream,
    heading,
    words,
    report === "summary" ? 0 : first,
    entries,
  ];
  for (const measure of KEPT[report]) values.push(total[measure] ?? 0);
  present(UPSERTS.get(report))(db).run(values);
};

/** Mended history found that a hit did, or did not, fill the last box after all. */
export const countFalls = (
  db: Db,
  { chronicle, stream }: CharacterStep,
  session: number | null,
  change: number,
): void => {
  for (const each of [session ?? BETWEEN_SESSIONS, EVERY_SESSION]) {
    write(db, chronicle, { ...SUMMARY_LINE, stream, session: each, first: 0, entries: 0, incapacitations: change });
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
  const isOnLine = (row: Counted): boolean =>
    storedTally(db, row).lines.some(
      ({ report, heading, words }) => report === key.report && heading === key.heading && words === key.words,
    );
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
  onSettled: (db, { chronicle, stream }, steps) => {
    const gathered = new Gathered();
    const lessened: Key[] = [];
    for (const step of steps) {
      const { stamp, events } = step.entry;
      const own = tallyIn(db, stream, stamp.entry, events);
      for (const session of [stamp.session, EVERY_SESSION])
        gathered.add(stream, session, step.seq, fells(step) ? withFall(own) : own, 1);

      const reverted = findEvent(events, "EntryReverted");
      if (!reverted) continue;
      const row = present(entryAt(db).get(stream, reverted.entry));
      const old = storedTally(db, row);
      for (const session of [row.session, EVERY_SESSION]) {
        gathered.add(stream, session, row.seq, old, -1);
        lessened.push(
          ...old.lines.map((line) => ({ ...line, chronicle, stream, session: session ?? BETWEEN_SESSIONS })),
        );
      }
    }
    for (const total of gathered.values()) write(db, chronicle, total);
    for (const key of lessened) tidy(db, key);
  },
};

/** A report's totals over some entries of `journal j`, counted afresh. */
export const recount = (
  db: Db,
  report: Report,
  { from, where, order, params }: { from: string; where: string; order: string; params: object },
): Total[] => {
  const gathered = new Gathered();
  const rows = db.prepare<[object], Counted & { felled: 0 | 1 }>(
    `SELECT ${COUNTED}, j.felled FROM ${from} WHERE ${where} ORDER BY ${order}`,
  );
  for (const row of rows.iterate(params)) {
    const { lines, amounts } = storedTally(db, row);
    const own = { lines: lines.filter((line) => line.report === report), amounts };
    gathered.add(row.stream, row.session, row.seq, row.felled ? withFall(own) : own, 1);
  }
  return [...gathered.values()];
};
