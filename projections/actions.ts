import { actionAt } from "../domain/actions/marks.ts";
import type { EntryRef } from "../domain/commands.ts";
import { Action } from "../domain/history/actions.ts";
import type { CharacterStep, ChronicleStep, Projection } from "./engine/projection.ts";
import { type Db, parsed, statement } from "./engine/sql.ts";

const save = statement<[number, string, number, string]>("INSERT OR REPLACE INTO actions VALUES (?, ?, ?, ?)");

const keep = (db: Db, { chronicle, changedActions }: CharacterStep | ChronicleStep): void => {
  for (const each of changedActions) {
    save(db).run(chronicle, each.id, Number(each.awaits !== undefined), JSON.stringify(each, FIELDS));
  }
};

const FIELDS = Object.keys(Action.schema.properties ?? {});

/** The assembler's results: each action of several entries. Those entries name it in the journal. */
export const actions: Projection = {
  name: "actions",
  version: 1,
  tables: `
    CREATE TABLE actions (
      chronicle INTEGER, id TEXT, waiting INTEGER NOT NULL, action TEXT NOT NULL, PRIMARY KEY (chronicle, id)
    ) WITHOUT ROWID;
    CREATE INDEX actions_waiting ON actions (chronicle) WHERE waiting;`,
  onChronicle: keep,
  onCharacter: keep,
};

const waiting = statement<[number], { action: string }>(
  "SELECT action FROM actions INDEXED BY actions_waiting WHERE chronicle = ? AND waiting",
);

/** Where the assembler resumes. */
export const waitingActions = (db: Db, chronicle: number): Action[] =>
  waiting(db)
    .all(chronicle)
    .map(({ action }) => parsed(Action, action));

const named = statement<[number, string], { action: string }>(
  "SELECT action FROM actions WHERE chronicle = ? AND id = ?",
);

/** Undefined for an action of one entry. */
export const actionNamed = (db: Db, chronicle: number, id: string): Action | undefined => {
  const row = named(db).get(chronicle, id);
  return row && parsed(Action, row.action);
};

/** The id of the action of `journal j`, beside its `characters c`, if it has one. */
export const ACTION_ID = "coalesce(j.action, coalesce(c.id || '#', 'action:') || j.entry)";

/** The `seq` of each entry of an action, marks included, given `actionParams`. */
export const OF_ACTION = `(
  SELECT seq FROM journal WHERE chronicle = :chronicle AND action = :action UNION ALL
  SELECT seq FROM journal WHERE action IS NULL AND entry = :actionEntry AND stream =
    iif(:actionOf IS NULL, :chronicle, (SELECT key FROM characters WHERE chronicle = :chronicle AND id = :actionOf)))`;

export const actionParams = (chronicle: number, action: string) => {
  const [, actionOf = null, entry = 0] = /^(?:action:|(.+)#)(\d{1,15})$/.exec(action) ?? [];
  return { chronicle, action, actionOf, actionEntry: Number(entry) };
};

const steps = statement<[object], EntryRef & { seq: number }>(`
  SELECT c.id AS character, j.entry, j.seq FROM journal j CROSS JOIN characters c ON c.key = j.stream
  WHERE j.seq IN ${OF_ACTION} ORDER BY j.seq`);

/** The characters' entries that an action made, after those of any that it goes on with. */
export const entriesOfAction = (db: Db, chronicle: number, id: string): (EntryRef & { seq: number })[] => {
  const earlier = actionNamed(db, chronicle, id)?.continues;
  const own = steps(db).all(actionParams(chronicle, id));
  return earlier === undefined ? own : [...entriesOfAction(db, chronicle, earlier), ...own];
};

const ofEntry = statement<[number, string, number], { action: string | null }>(`
  SELECT j.action FROM characters c JOIN journal j ON j.stream = c.key WHERE c.chronicle = ? AND c.id = ? AND j.entry = ?`);

/** The id of the action that made an entry. */
export const actionOfEntry = (db: Db, chronicle: number, { character, entry }: EntryRef): string =>
  ofEntry(db).get(chronicle, character, entry)?.action ?? actionAt(character, entry);
