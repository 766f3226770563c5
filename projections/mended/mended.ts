import { penaltyOf } from "../../domain/character/state.ts";
import { clip } from "../../domain/character/sum.ts";
import { findEvent } from "../../domain/events.ts";
import type { CharacterStep, Projection } from "../engine/projection.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { countFalls } from "../totals/totals.ts";
import { spacing } from "../track.ts";
import { Course, COURSES, stopAt } from "./course.ts";
import { isPlaced, PLACE, place, PLACED, placementOf, PLACEMENTS, ROOT, STANDS } from "./placements.ts";

interface Placed {
  readonly seq: number;
  readonly session: number | null;
  readonly entry: number;
  readonly reach: number;
  readonly harms: 0 | 1;
  readonly felled: 0 | 1;
}

/** No entry stands later than it was recorded, so the search back along the stream can stop at `place`. */
const placedFrom = statement<[{ stream: number; place: number }], Placed>(`
  SELECT j.seq, j.session, j.entry, coalesce(j.reverted_by, j.entry) AS reach, ${STANDS} AND j.applied > 0 AS harms, j.felled
  FROM journal j ${PLACED}
  WHERE j.stream = :stream AND ${PLACE} >= :place AND j.entry > coalesce(
    (SELECT entry FROM journal WHERE stream = :stream AND +seq < :place ORDER BY entry DESC LIMIT 1), 0)
  ORDER BY ${PLACE}, ${ROOT}, j.seq`);
const forget = statement<[number, number]>("DELETE FROM courses WHERE stream = ? AND nth > ?");
const insert = statement<[number, number, number, number]>("INSERT INTO courses VALUES (?, ?, ?, ?, NULL)");
const keep = statement<[string, number, number]>("UPDATE courses SET sum = ? WHERE stream = ? AND nth = ?");
const setFelled = statement<[number, number]>("UPDATE journal SET felled = ? WHERE seq = ?");

/** Lays a course out again from a place on, and with it which hits filled the last box. */
const retrace = (db: Db, step: CharacterStep, from: number): void => {
  const { stream, after } = step;
  const tail = placedFrom(db).all({ stream, place: from });
  const course = new Course(db, stream);
  const isDown = (at: number): boolean => penaltyOf(clip(course.sumAt(at)).character) === null;
  let nth = after.entry - tail.length;
  let { reach } = stopAt(db, stream, nth);
  forget(db).run(stream, nth);
  for (const row of tail) {
    const wasAsRecorded = reach === nth;
    nth++;
    reach = Math.max(reach, row.reach);
    if (reach !== nth || row.entry !== nth) insert(db).run(stream, nth, row.entry, reach);
    else if (wasAsRecorded) continue;

    const felled = Number(row.harms === 1 && !isDown(nth - 1) && isDown(nth));
    if (felled !== row.felled) {
      setFelled(db).run(felled, row.seq);
      countFalls(db, step, row.session, felled - row.felled);
    }
    if (reach !== nth && nth % spacing(0) === 0) {
      const sum = course.sumAt(nth);
      if (nth % spacing(sum.character.cases.length) === 0) keep(db).run(JSON.stringify(sum), stream, nth);
    }
  }
};

/** The earliest place at which a step adds to the course or takes from it, unless that is only its own. */
const disturbedBy = (db: Db, step: CharacterStep): number => {
  const reverted = findEvent(step.entry.events, "EntryReverted");
  const vacated = reverted && placementOf(db).get(step.stream, reverted.entry)?.place;
  return Math.min(
    vacated ?? Infinity,
    isPlaced(step) ? present(placementOf(db).get(step.stream, step.after.entry)).place : Infinity,
  );
};

/**
 * History as mended. An entry that mends nothing writes nothing here. A mend costs the character's entries since its
 * place, and the mends of one transaction share that cost.
 */
export const mended: Projection = {
  name: "mended",
  version: 1,
  tables: PLACEMENTS + COURSES,
  onCharacter: (db, step) => {
    if (isPlaced(step)) place(db, step);
  },
  onSettled: (db, last, steps) => {
    const from = steps.reduce((earliest, step) => Math.min(earliest, disturbedBy(db, step)), Infinity);
    if (from < Infinity) retrace(db, last, from);
  },
};
