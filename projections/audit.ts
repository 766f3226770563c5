import { penaltyOf } from "../domain/character/state.ts";
import { findEvent } from "../domain/events.ts";
import { idOf, normalise } from "../domain/ids.ts";
import type { CharacterStep, ChronicleStep, Projection } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";
import { type EntrySummary, entrySummary } from "./entry-summary.ts";
import { VITALS_COLUMNS, vitalsValues } from "./vitals.ts";

const ENVELOPE = `seq, chronicle, stream, entry, revision, type, command_id, actor, session, late, occurred_at,
  recorded_at, hash, command, events`;
const SUMMARY = `revertible, reverts, hit, damage, applied, overflowed, outcome, spent, gained, source, purpose, attacker,
  attacker_alias, night, moved_from, words, heading, felled, blood_change, bashing, lethal, aggravated, level, penalty, blood, condition`;

const insertInto = (columns: string) =>
  statement<unknown[]>(`INSERT INTO journal (${columns}) VALUES (${columns.replace(/\w+/g, "?")})`);
const insertCharacterEntry = insertInto(`${ENVELOPE}, ${SUMMARY}`);
const insertChronicleEntry = insertInto(`${ENVELOPE}, night`);
const markReverted = statement<[number, number, number]>(
  "UPDATE journal SET reverted_by = ? WHERE stream = ? AND entry = ?",
);
const markRuled = statement<[number | null, number, number]>(
  "UPDATE journal SET ruled_by = ? WHERE stream = ? AND entry = ?",
);

const envelopeValues = ({ seq, chronicle, stream, entry }: CharacterStep | ChronicleStep): unknown[] => {
  const { stamp, stored, last, events } = entry;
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
    last.hash,
    JSON.stringify(stamp.command),
    JSON.stringify(events),
  ];
};

/** What the statistics group a source or a purpose by. */
const headingOf = (words: string | null): string | null => (words && normalise(words).match(/\S+/g)?.join(" ")) || null;

/** What the audit's text filter searches. */
const wordsOf = (note: unknown, heading: string | null, reasons: string): string | null =>
  typeof note === "string" || reasons
    ? normalise(`${typeof note === "string" ? note : ""}\n${heading ?? ""}${reasons}`)
    : heading;

const felledBy = statement<[number, number], { felled: 0 | 1 }>(
  "SELECT felled FROM journal WHERE stream = ? AND entry = ?",
);

/** Whether this entry's damage filled the last box. A correction takes over the fall of the hit that it replaces. */
const fells = (db: Db, { stream, before, after }: CharacterStep, { applied, reverts }: EntrySummary): boolean =>
  applied > 0 &&
  penaltyOf(after) === null &&
  (penaltyOf(before) !== null || (reverts !== null && felledBy(db).get(stream, reverts)?.felled === 1));

/** A row for each entry, a chronicle's own included. A character's row holds the vitals after it. */
export const audit: Projection = {
  name: "audit",
  version: 1,
  tables: `
    CREATE TABLE journal (
      seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, stream INTEGER NOT NULL, entry INTEGER NOT NULL,
      revision INTEGER NOT NULL, type TEXT NOT NULL, command_id TEXT NOT NULL, actor TEXT NOT NULL, session INTEGER,
      late INTEGER NOT NULL, occurred_at TEXT NOT NULL, recorded_at TEXT NOT NULL,
      revertible INTEGER, reverts INTEGER, reverted_by INTEGER, ruled_by INTEGER,
      hit INTEGER, damage TEXT, applied INTEGER, overflowed INTEGER, outcome TEXT, spent INTEGER, gained INTEGER,
      source TEXT, purpose TEXT, attacker TEXT, attacker_alias TEXT, night INTEGER, moved_from TEXT,
      heading TEXT, felled INTEGER, blood_change INTEGER,
      ${VITALS_COLUMNS}, words TEXT, hash TEXT NOT NULL, command TEXT NOT NULL, events TEXT NOT NULL,
      UNIQUE (stream, entry)
    );
    CREATE INDEX journal_by_chronicle ON journal (chronicle);
    CREATE INDEX journal_by_session ON journal (chronicle, session);
    CREATE INDEX journal_by_night ON journal (chronicle, night) WHERE night IS NOT NULL;
    CREATE INDEX journal_by_move ON journal (chronicle, moved_from) WHERE moved_from IS NOT NULL;`,
  indexes: "CREATE INDEX journal_by_command ON journal (command_id);",
  onChronicle: (db, step) => {
    insertChronicleEntry(db).run(envelopeValues(step), findEvent(step.entry.events, "NightStarted")?.night ?? null);
  },
  onCharacter: (db, step) => {
    const { stream, entry, before, after } = step;
    const e = entrySummary(entry.events);
    const heading = headingOf(e.source ?? e.purpose);
    const alias = e.attacker === null ? null : idOf(e.attacker);
    const words = wordsOf(entry.stamp.command.note, heading, e.words);
    const row = envelopeValues(step);
    row.push(Number(e.revertible), e.reverts, e.hit, e.damage, e.applied, e.overflowed, e.outcome, e.spent, e.gained);
    row.push(e.source, e.purpose, e.attacker, alias, e.night, e.movedFrom, words);
    row.push(heading, Number(fells(db, step, e)), after.blood - before.blood, ...vitalsValues(after));
    insertCharacterEntry(db).run(...row);
    if (e.outcome !== null && e.hit !== null) markRuled(db).run(after.entry, stream, e.hit);
    if (e.reverts === null) return;
    markReverted(db).run(after.entry, stream, e.reverts);
    const reopened = findEvent(entry.events, "EntryReverted")?.reopenedCase;
    if (reopened) markRuled(db).run(null, stream, reopened.case);
  },
};
