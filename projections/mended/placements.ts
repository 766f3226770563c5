import { isRevertible } from "../../domain/character/history.ts";
import { anyObject } from "../../domain/codec.ts";
import { type CharacterEvent, findEvent } from "../../domain/events.ts";
import type { CharacterStep } from "../engine/projection.ts";
import { type Db, statement } from "../engine/sql.ts";

// Mended history is the entries that stand, each at its place. This file is the one definition of both.
//
// An entry's place is its own `seq`, unless `placements` has a row for it:
//
//   place        The `seq` of the entry that it stands in for or, for a forgotten entry, of its session's end.
//   root         The `seq` of its first form, which orders the entries of one place.
//   kind         The command that would have made it, had it been entered right.
//   occurred_at  When it happened: its original's time, unless it was given its own.

export const PLACEMENTS = `
  CREATE TABLE placements (
    seq INTEGER PRIMARY KEY, chronicle INTEGER NOT NULL, place INTEGER NOT NULL, root INTEGER NOT NULL,
    kind TEXT NOT NULL, occurred_at TEXT NOT NULL
  );
  CREATE INDEX placements_in_order ON placements (chronicle, place, root);`;

/** Fragments over `journal j`, and over the `placements p` that `PLACED` joins to it. */
export const STANDS = "((j.revertible OR j.entry = 1) AND j.reverted_by IS NULL)";
export const PLACED = "LEFT JOIN placements p ON p.seq = j.seq";
export const PLACE = "coalesce(p.place, j.seq)";
export const ROOT = "coalesce(p.root, j.seq)";
export const HAPPENED_AT = "coalesce(p.occurred_at, j.occurred_at)";

interface Placement {
  readonly session: number | null;
  readonly place: number;
  readonly root: number;
  readonly kind: string;
  readonly occurredAt: string;
}

const PLACEMENT = `SELECT j.session, ${PLACE} AS place, ${ROOT} AS root, coalesce(p.kind, j.type) AS kind,
  ${HAPPENED_AT} AS occurredAt FROM journal j ${PLACED}`;

export const placementOf = statement<[number, number], Placement>(`${PLACEMENT} WHERE j.stream = ? AND j.entry = ?`);
const placementElsewhere = statement<[number, string, number], Placement>(
  `${PLACEMENT} WHERE j.stream = (SELECT key FROM characters WHERE chronicle = ? AND id = ?) AND j.entry = ?`,
);
const endOf = statement<[number, number | null], { seq: number | null }>(
  "SELECT ended_seq AS seq FROM chronicle_sessions WHERE chronicle = ? AND number = ?",
);
const insert = statement<[number, number, number, number, string, string]>(
  "INSERT INTO placements VALUES (?, ?, ?, ?, ?, ?)",
);

/** The entry that this one puts back, corrects, or brings from another character. */
const originalOf = (db: Db, { stream, chronicle, entry: { events } }: CharacterStep): Placement | undefined => {
  const earlier = findEvent(events, "EntryReinstated") ?? findEvent(events, "EntryReverted");
  if (earlier) return placementOf(db).get(stream, earlier.entry);
  const from = findEvent(events, "DamageApplied")?.movedFrom;
  return from && placementElsewhere(db).get(chronicle, from.character, from.entry);
};

const standsIn = (event: CharacterEvent): boolean =>
  event.type === "EntryReverted" ||
  event.type === "EntryReinstated" ||
  (event.type === "DamageApplied" && event.movedFrom !== undefined);

/** Whether an entry stands in for another, or was forgotten. A bare reversal never stands, so it needs no place. */
export const isPlaced = ({ entry: { stamp, events } }: CharacterStep): boolean =>
  (stamp.late || events.some(standsIn)) && (isRevertible(events) || stamp.entry === 1);

export const place = (db: Db, step: CharacterStep): void => {
  const { seq, chronicle, entry } = step;
  const { command, session, occurredAt } = entry.stamp;
  const original = originalOf(db, step);
  // A mend that names another session than its original's is a forgotten entry of that one.
  const stood = original?.session === session ? original : undefined;
  const at = stood?.place ?? endOf(db).get(chronicle, session)?.seq ?? seq;
  const kind = anyObject.is(command.with) ? command.with.type : (original?.kind ?? command.type);
  const time = stood && command.occurredAt === undefined ? stood.occurredAt : occurredAt;
  insert(db).run(seq, chronicle, at, stood?.root ?? seq, String(kind), time);
};
