import { actionAt } from "../../domain/actions/marks.ts";
import type { Place } from "../../domain/commands.ts";
import { actionParams, OF_ACTION } from "../actions.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";

// Where the write side can find things in the log. Nothing here is decided on: it reads them there.

const ENTRIES = "journal j CROSS JOIN characters c ON c.key = j.stream";

/** The latest form of the entry `j`, or of the one that it took back, as `l`. */
export const LATEST_FORM = `LEFT JOIN journal o ON o.stream = j.stream AND o.entry = j.lineage
  LEFT JOIN journal l ON l.stream = j.stream AND l.entry = o.lives_as`;

const lastAwaiting = (which: "undo" | "redo") =>
  statement<[number], Place & { action: string | null }>(`
    SELECT c.id AS character, j.entry, j.action FROM ${ENTRIES} ${LATEST_FORM}
    WHERE j.chronicle = ? AND j.awaits = '${which}'
      AND iif(j.entry = 1, NOT c.retired, (l.reverted_by IS NULL) = j.revertible)
    ORDER BY j.seq DESC LIMIT 1`);
const LAST = { undo: lastAwaiting("undo"), redo: lastAwaiting("redo") };

const entriesOf = statement<[object], Place & { head: number }>(
  `SELECT c.id AS character, j.entry, c.entry AS head FROM ${ENTRIES} WHERE j.seq IN ${OF_ACTION} ORDER BY j.seq`,
);

/** The latest action that has something left to take back. `head` is each character's latest entry. */
export const latestAction = (
  db: Db,
  scope: Scope,
  which: "undo" | "redo",
): { action: string; entries: (Place & { head: number })[] } | null => {
  const last = LAST[which](db).get(scope.key);
  if (!last) return null;
  const action = last.action ?? actionAt(last.character, last.entry);
  return { action, entries: entriesOf(db).all(actionParams(scope.key, action)) };
};

const charges = statement<[number, number], Place>(`
  SELECT c.id AS character, j.entry FROM ${ENTRIES}
  WHERE j.chronicle = ? AND j.night = ? AND j.reinstates IS NULL ORDER BY j.seq`);

export const chargesOf = (db: Db, scope: Scope, night: number): Place[] => charges(db).all(scope.key, night);

const byCommand = statement<[string, string, number], Place>(`
  SELECT c.id AS character, j.entry FROM journal j INDEXED BY journal_by_command JOIN characters c ON c.key = j.stream
  WHERE j.command_id = ? AND j.actor = ? AND j.chronicle = ? AND j.step IS NULL
    AND j.type IN ('RevertEntry', 'ApplyDamage') ORDER BY j.seq`);

/** Format 1 recorded an undo only on the characters. These entries may be that of this id. */
export const undoneInFormat1 = (db: Db, scope: Scope, actor: string, id: string): Place[] =>
  byCommand(db).all(id, actor, scope.key);

const indexed = statement<[string, string, string], { through: number; hash: string; revision: number | null }>(`
  SELECT s.revision AS through, s.hash, (SELECT max(revision) FROM journal INDEXED BY journal_by_command
    WHERE command_id = ? AND actor = ? AND stream = s.key AND step IS NULL) AS revision
  FROM streams s WHERE s.name = ?`);

/** The revision at which a command's latest entry starts, and the event through which that answer holds. */
export const findCommand = (db: Db, stream: string, actor: string, id: string) => indexed(db).get(id, actor, stream);

const registered = statement<[number, number, number], { id: string }>(`
  SELECT id FROM characters WHERE chronicle = ?
    AND key < coalesce((SELECT min(seq) FROM journal WHERE chronicle = ? AND night = ?), key + 1) ORDER BY key`);

/** The ids of all the characters or, given a night, of those registered before it began. */
export const charactersBefore = (db: Db, scope: Scope, night = -1): string[] =>
  registered(db)
    .all(scope.key, scope.key, night)
    .map(({ id }) => id);

const open = statement<[], { id: string }>(
  "SELECT id FROM chronicles JOIN streams USING (key) WHERE state ->> 'openAction' IS NOT NULL",
);

/** The chronicles with an action that has started and not ended. */
export const openActions = (db: Db): string[] =>
  open(db)
    .all()
    .map(({ id }) => id);
