import { actionAt } from "../domain/actions/marks.ts";
import { findEvent } from "../domain/events.ts";
import type { CharacterStep, ChronicleStep } from "./engine/projection.ts";
import { type Db, statement } from "./engine/sql.ts";
import type { EntrySummary } from "./entry-summary.ts";

// The journal's columns that tie entries into actions, so that an undo can find the latest.
//
//   action    Null where an entry is an action by itself.
//   awaits    Which of an undo and a redo could take this entry's action back.
//   lineage   The first form of the entry that this one is, or that a bare reversal took back.
//   lives_as  On a first form: the entry that last put it back, or else itself.

export const ACTION_COLUMNS = "action, step, awaits, lineage, lives_as, reinstates";

/** The `seq` of each entry of an action, given `actionParams`. */
export const OF_ACTION = `(
  SELECT seq FROM journal WHERE chronicle = :chronicle AND action = :action UNION ALL
  SELECT seq FROM journal WHERE action IS NULL AND entry = :actionEntry
    AND stream = (SELECT key FROM characters WHERE chronicle = :chronicle AND id = :actionOf))`;

export const actionParams = (chronicle: number, action: string) => {
  const [actionOf = "", entry] = action.split("#");
  return { chronicle, action, actionOf, actionEntry: Number(entry) || 0 };
};

const rowAt = statement<[number, number], { type: string; lineage: number }>(
  "SELECT type, lineage FROM journal WHERE stream = ? AND entry = ?",
);
const nightStart = statement<[number, number], { entry: number | null }>(
  "SELECT min(entry) AS entry FROM journal WHERE chronicle = ? AND night = ? AND stream = chronicle",
);
const departure = statement<[number, string, number], { seq: number; entry: number }>(`
  SELECT l.seq, l.entry FROM characters c JOIN journal h ON h.stream = c.key
  JOIN journal l ON l.stream = c.key AND l.entry = h.reverted_by
  WHERE c.chronicle = ? AND c.id = ? AND h.entry = ? AND l.step IS NULL`);
const join = statement<[string, number]>("UPDATE journal SET action = ?, awaits = NULL WHERE seq = ?");
const joinNight = statement<[string, number, number]>(
  "UPDATE journal SET action = ? WHERE chronicle = ? AND night = ? AND stream <> chronicle AND step IS NULL",
);
const liveAs = statement<[number, number, number]>("UPDATE journal SET lives_as = ? WHERE stream = ? AND entry = ?");
const settleReversal = statement<[{ stream: number; entry: number }]>(`
  UPDATE journal SET awaits = NULL WHERE stream = :stream AND NOT revertible
    AND entry = (SELECT reverted_by FROM journal WHERE stream = :stream AND entry = :entry)`);
const settle = statement<[object]>(`UPDATE journal SET awaits = NULL WHERE seq IN ${OF_ACTION}`);

/** Format 1 had no marks: a night is known by its number, and a move by its two halves naming each other. */
const actionOf = (db: Db, { chronicle, entry }: CharacterStep, { night }: EntrySummary): string | null => {
  const { stamp, events } = entry;
  const marked = stamp.action === undefined ? null : actionAt(null, stamp.action);
  if (night !== null)
    return marked ?? (stamp.schema > 1 ? null : actionAt(null, nightStart(db).get(chronicle, night)?.entry ?? 0));
  const [first] = events;
  const from = first?.type === "DamageApplied" ? first.movedFrom : undefined;
  const left = from && departure(db).get(chronicle, from.character, from.entry);
  if (!left) return marked;
  const action = marked ?? actionAt(from.character, left.entry);
  join(db).run(action, left.seq);
  return action;
};

/** The half of a move that a hit leaves by goes with the other half, unless format 1 never wrote that. */
const awaitsOf = ({ entry: { stamp, events } }: CharacterStep, command: unknown): "undo" | "redo" | null => {
  const [first] = events;
  if (first?.type === "EntryReverted" && first.movedTo !== undefined) return stamp.schema === 1 ? "undo" : null;
  if (command !== "UndoLatest" && command !== "RevertEntry") return "undo";
  return stamp.schema === 1 ? null : "redo";
};

/** The values for `ACTION_COLUMNS`. It also tells earlier rows what this entry makes of them. */
export const actionValues = (db: Db, step: CharacterStep, summary: EntrySummary): unknown[] => {
  const { stream, chronicle, entry } = step;
  const { stamp, events } = entry;
  const command = stamp.action === undefined ? stamp.command.type : rowAt(db).get(chronicle, stamp.action)?.type;
  const back = findEvent(events, "EntryReinstated");
  if (back) {
    liveAs(db).run(stamp.entry, stream, back.origin);
    if (command !== "UndoLatest" && command !== "RedoLatest") settleReversal(db).run({ stream, entry: back.entry });
  }
  const { revertible, reverts } = summary;
  const lineage = reverts !== null && !revertible ? rowAt(db).get(stream, reverts)?.lineage : back?.origin;
  return [
    actionOf(db, step, summary),
    stamp.step ?? null,
    awaitsOf(step, command),
    lineage ?? stamp.entry,
    stamp.entry,
    back?.entry ?? null,
  ];
};

/** An action that was taken back, or abandoned, awaits nothing. */
export const followMarks = (db: Db, { chronicle, entry: { stamp, events } }: ChronicleStep): void => {
  const resumed = findEvent(events, "NightResumed");
  if (resumed && stamp.schema > 1) joinNight(db).run(actionAt(null, stamp.entry), chronicle, resumed.night);
  const ended = findEvent(events, "ActionEnded");
  const over = ended?.outcome === "abandoned" ? actionAt(null, stamp.action ?? 0) : ended?.reverses;
  if (over !== undefined) settle(db).run(actionParams(chronicle, over));
};
