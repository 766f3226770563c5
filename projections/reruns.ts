import { findEvent } from "../domain/events.ts";
import type { Projection } from "./engine/projection.ts";
import { statement } from "./engine/sql.ts";

const keep = statement<[number, number, string]>("INSERT INTO past_chronicles VALUES (?, ?, ?)");
const open = statement<[number, number, string | null]>("INSERT INTO marked_actions VALUES (?, ?, ?, 0)");
const finish = statement<[number, number]>("UPDATE marked_actions SET done = 1 WHERE chronicle = ? AND entry = ?");
const startsNight = statement<[number, number], object>(
  "SELECT 1 FROM journal WHERE stream = ? AND entry = ? AND night IS NOT NULL",
);

/** Sessions make a state larger, so they space the states out in step, and the table grows no faster than the log. */
const spacing = (sessions: number): number => 32 << Math.max(0, Math.ceil(Math.log2(sessions / 32)));

/** What the journal lacks for deciding its commands again: a chronicle's past states, and what its marks said. */
export const reruns: Projection = {
  name: "reruns",
  version: 1,
  tables: `
    CREATE TABLE past_chronicles (chronicle INTEGER, entry INTEGER, state TEXT NOT NULL, PRIMARY KEY (chronicle, entry));
    CREATE TABLE marked_actions (
      chronicle INTEGER, entry INTEGER, reverses TEXT, done INTEGER NOT NULL, PRIMARY KEY (chronicle, entry)
    ) WITHOUT ROWID;`,
  onChronicle: (db, { chronicle, entry: { stamp, events }, after }) => {
    const { openAction, ...state } = after;
    if (stamp.entry % spacing(state.usedSessions.length) === 0) {
      keep(db).run(chronicle, stamp.entry, JSON.stringify(state));
    }
    const started = findEvent(events, "ActionStarted");
    if (started ?? findEvent(events, "NightStarted") ?? findEvent(events, "NightResumed")) {
      open(db).run(chronicle, stamp.entry, started?.reverses ?? null);
    }
    // Format 1 had no marks. A night of its own is done if the next entry completes it.
    const isDone =
      stamp.schema === 1
        ? findEvent(events, "NightCompleted") && startsNight(db).get(chronicle, stamp.entry - 1)
        : findEvent(events, "ActionEnded")?.outcome === "done";
    if (isDone) finish(db).run(chronicle, stamp.entry - 1);
  },
};
