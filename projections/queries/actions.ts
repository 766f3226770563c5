import type { Latest } from "../../domain/actions/undo.ts";
import type { EntryRef } from "../../domain/commands.ts";
import { nextToTakeBack } from "../../domain/history/lineage.ts";
import { ACTION_ID, entriesOfAction } from "../actions.ts";
import { UNBROKEN } from "../broken.ts";
import { type Db, present, statement } from "../engine/sql.ts";
import { statusesIn, WITH_STATUS } from "../lineage.ts";
import type { Scope } from "../scope.ts";
import { findMember } from "./roster.ts";

// Where the write side can find things in the log. Nothing here is decided on: it reads them there.

type Candidate = EntryRef & { retired: 0 | 1; action: string };
const CANDIDATE = `SELECT c.id AS character, j.entry, c.retired, ${ACTION_ID} AS action`;

interface Asked {
  readonly key: number;
  readonly actor: string | null;
}

const OF_ACTOR = "j.actor = coalesce(:actor, j.actor)";

const LATEST_FIRST = {
  undo: statement<[Asked], Candidate>(`
    ${CANDIDATE} FROM journal j CROSS JOIN characters c ON c.key = j.stream ${WITH_STATUS}
    WHERE j.chronicle = :key AND ${OF_ACTOR} AND (s.seq IS NULL OR s.undo_state = 'undo') ORDER BY j.seq DESC`),
  redo: statement<[Asked], Candidate>(`
    ${CANDIDATE} FROM entry_statuses s CROSS JOIN journal j ON j.seq = s.seq CROSS JOIN characters c ON c.key = j.stream
    WHERE s.chronicle = :key AND ${OF_ACTOR} AND s.undo_state = 'redo' ORDER BY s.seq DESC`),
};

/** The action that the lineage gives to an undo or a redo. `head` is each character's latest entry. */
export const latestAction = (
  db: Db,
  scope: Scope,
  { which, of }: Latest,
): { action: string; entries: (EntryRef & { head: number })[] } | null => {
  const latestFirst = LATEST_FIRST[which](db).iterate({ key: scope.key, actor: of ?? null });
  const { action } = nextToTakeBack(statusesIn(db, scope.key), which, latestFirst) ?? {};
  if (action === undefined) return null;
  const entries = entriesOfAction(db, scope.key, action).map(({ character, entry }) => ({
    character,
    entry,
    head: present(findMember(db, { ...scope, npcs: true }, character)).entry,
  }));
  return { action, entries };
};

const indexed = statement<[string, string, string], { through: number; hash: string; revision: number | null }>(`
  SELECT s.revision AS through, s.hash, (SELECT max(revision) FROM journal INDEXED BY journal_by_command
    WHERE command_id = ? AND actor = ? AND stream = s.key AND NOT is_step) AS revision
  FROM streams s WHERE s.name = ?`);

/** The revision at which a command's latest entry starts, and the event through which that answer holds. */
export const findCommand = (db: Db, stream: string, actor: string, id: string) => indexed(db).get(id, actor, stream);

const registered = statement<[{ key: number; night: number }], { id: string }>(`
  SELECT id FROM characters c WHERE chronicle = :key AND ${UNBROKEN}
    AND key < coalesce((SELECT seq FROM chronicle_nights WHERE chronicle = :key AND night = :night), key + 1) ORDER BY key`);

/** The ids of all the characters or, given a night, of those registered before it began. */
export const charactersBefore = (db: Db, { key }: Scope, night = -1): string[] =>
  registered(db)
    .all({ key, night })
    .map(({ id }) => id);

const open = statement<[], { id: string }>(
  "SELECT id FROM chronicles JOIN streams USING (key) WHERE state ->> 'openAction' IS NOT NULL",
);

/** The chronicles with an action that has started and not ended. */
export const openActions = (db: Db): string[] =>
  open(db)
    .all()
    .map(({ id }) => id);
