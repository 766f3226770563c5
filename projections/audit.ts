import { isChronicleEvent } from "../domain/actions/marks.ts";
import { findEvent } from "../domain/events.ts";
import { normalise } from "../domain/ids.ts";
import { attackerAlias } from "./attackers.ts";
import type { CharacterStep, ChronicleStep, Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";
import { ACTION_COLUMNS, actionValues, followMarks } from "./actions.ts";
import { summaryOf } from "./chronicles.ts";
import { entrySummary } from "./entry-summary.ts";
import { fells, headingOf } from "./totals/tally.ts";
import { VITALS_COLUMNS, vitalsValues } from "./vitals.ts";

const ENVELOPE = `seq, chronicle, stream, entry, revision, type, command_id, actor, session, late, occurred_at,
  recorded_at, clock, hash, command, events`;
const SUMMARY = `revertible, reverts, hit, damage, applied, overflowed, outcome, spent, gained, source, purpose, attacker,
  attacker_alias, night, words, heading, felled, blood_change, bashing, lethal, aggravated, level, penalty, blood, condition`;
const LOSSES_AND_MARKS = "lost, surplus, partner, turn, willpower, willpower_change, statuses";

const insertInto = (columns: string) =>
  statement<unknown[]>(`INSERT INTO journal (${columns}) VALUES (${columns.replace(/\w+/g, "?")})`);
const insertCharacterEntry = insertInto(`${ENVELOPE}, ${SUMMARY}, ${LOSSES_AND_MARKS}, ${ACTION_COLUMNS}`);
const insertChronicleEntry = insertInto(`${ENVELOPE}, night, step, outcome, summary, words`);
const markReverted = statement<[number, number, number]>(
  "UPDATE journal SET reverted_by = ? WHERE stream = ? AND entry = ?",
);

const envelopeValues = (
  { seq, chronicle, stream, entry }: CharacterStep | ChronicleStep,
  events: readonly object[],
): unknown[] => {
  const { stamp, stored, last } = entry;
  return [
    seq,
    chronicle,
    stream,
    stamp.entry,
    last.revision - stored.length + 1,
    String(stamp.command.type),
    stamp.commandId,
    stamp.actor,
    stamp.session,
    Number(stamp.late),
    stamp.occurredAt,
    stamp.recordedAt,
    stamp.clock ?? null,
    last.hash,
    JSON.stringify(stamp.command),
    JSON.stringify(events),
  ];
};

/** What the audit's text filter searches. */
const wordsOf = (note: unknown, heading: string | null, reasons: string): string | null =>
  typeof note === "string" || reasons
    ? normalise(`${typeof note === "string" ? note : ""}\n${heading ?? ""}${reasons}`)
    : heading;

/** A row for each entry, a chronicle's own included. A character's row holds the vitals after it, and a chronicle's its summary. */
export const audit: Projection = {
  name: "audit",
  version: 2,
  tables: `
    CREATE TABLE journal (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, stream INTEGER NOT NULL, entry INTEGER NOT NULL,
      revision INTEGER NOT NULL, type TEXT NOT NULL, command_id TEXT NOT NULL, actor TEXT NOT NULL, session INTEGER,
      late INTEGER NOT NULL, occurred_at TEXT NOT NULL, recorded_at TEXT NOT NULL, clock TEXT,
      revertible INTEGER, reverts INTEGER, reverted_by INTEGER,
      action TEXT, step INTEGER, awaits TEXT, lineage INTEGER, lives_as INTEGER, reinstates INTEGER,
      hit INTEGER, damage TEXT, applied INTEGER, overflowed INTEGER, outcome TEXT, spent INTEGER, gained INTEGER,
      source TEXT, purpose TEXT, attacker TEXT, attacker_alias TEXT, night INTEGER,
      heading TEXT, felled INTEGER, blood_change INTEGER,
      lost INTEGER, surplus INTEGER, partner TEXT, turn TEXT, willpower INTEGER, willpower_change INTEGER, statuses TEXT,
      summary TEXT,
      ${VITALS_COLUMNS}, words TEXT, hash TEXT NOT NULL, command TEXT NOT NULL, events TEXT NOT NULL,
      UNIQUE (stream, entry)
    );
    CREATE INDEX journal_by_chronicle ON journal (chronicle);
    CREATE INDEX journal_of_chronicle ON journal (chronicle) WHERE stream = chronicle AND step IS NULL AND events <> '[]';
    CREATE INDEX journal_by_session ON journal (chronicle, session);
    CREATE INDEX journal_by_night ON journal (chronicle, night) WHERE night IS NOT NULL;
    CREATE INDEX journal_by_action ON journal (chronicle, action) WHERE action IS NOT NULL;
    CREATE INDEX journal_to_redo ON journal (chronicle, awaits) WHERE awaits = 'redo';
    CREATE INDEX journal_by_clock ON journal (stream, clock) WHERE clock IS NOT NULL;`,
  indexes: "CREATE INDEX journal_by_command ON journal (command_id);",
  onChronicle: (db, step) => {
    const { events, stamp } = step.entry;
    const night = findEvent(events, "NightStarted")?.night ?? null;
    // The mark that ends an action counts as a step, so that its command's id leads to the one that started it.
    const asStep = stamp.action === undefined ? null : -1;
    const outcome = findEvent(events, "ActionEnded")?.outcome ?? null;
    const words = wordsOf(stamp.command.note, headingOf(findEvent(events, "SessionStarted")?.title ?? null), "");
    const summary = JSON.stringify(summaryOf(step.id, step.after));
    const row = envelopeValues(step, events.filter(isChronicleEvent));
    insertChronicleEntry(db).run(row, night, asStep, outcome, summary, words);
    followMarks(db, step);
  },
  onCharacter: (db, step) => {
    const { stream, entry, before, after } = step;
    const e = entrySummary(entry.events);
    const heading = headingOf(e.source ?? e.purpose);
    const alias = attackerAlias(findEvent(entry.events, "DamageApplied"));
    const words = wordsOf(entry.stamp.command.note, heading, e.words);
    const row = envelopeValues(step, entry.events);
    row.push(Number(e.revertible), e.reverts, e.hit, e.damage, e.applied, e.overflowed, e.outcome, e.spent, e.gained);
    row.push(e.source, e.purpose, e.attacker, alias, e.night, words);
    row.push(heading, Number(fells(step)), after.blood - before.blood, ...vitalsValues(after));
    const willpower = after.willpower ?? 0;
    row.push(e.lost, e.surplus, e.partner, e.turn, after.profile.willpower ? willpower : null);
    row.push(willpower - (before.willpower ?? 0), after.statuses?.length ? JSON.stringify(after.statuses) : null);
    insertCharacterEntry(db).run(...row, ...actionValues(db, step, e));
    if (e.reverts !== null) markReverted(db).run(after.entry, stream, e.reverts);
  },
};
