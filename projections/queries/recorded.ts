import type { Made } from "../../domain/actions/undo.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import { anyObject } from "../../domain/codec.ts";
import { Command, StepCommand } from "../../domain/commands.ts";
import { type ChronicleEvent, findEvent } from "../../domain/events.ts";
import { commandSent } from "../../domain/history/actions.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { ACTION_ID, actionNamed, actionParams, OF_ACTION } from "../actions.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { CharacterEvents, chronicleAfter, ChronicleEvents } from "../states.ts";
import { entryAt, seqAhead, seqOf, streamOf } from "./points.ts";

// The journal as the commands that made it, for deciding them again. NPCs are not hidden here.

export interface RecordedEntry extends Made {
  readonly seq: number;
  /** What the character aggregate was asked. */
  readonly order: StepCommand;
}

/**
 * An action, whole. One that was abandoned, is unfinished or had another command land in its midst comes in pieces
 * instead, an entry each, since that is how it was decided.
 */
export interface RecordedAction {
  /** Of its first entry and of its last. */
  readonly seq: number;
  readonly lastSeq: number;
  readonly action: string;
  readonly type: string;
  readonly actor: string;
  readonly session: number | null;
  /** Undefined for a piece. A default that depends on the past, such as which entry to revert, is filled in. */
  readonly command?: Command;
  /** The action that an undo or a redo took back, and the unfinished one that it went on with. */
  readonly reverses?: string;
  readonly continues?: string;
  /** The events of each of its entries in the chronicle's own stream. */
  readonly own: readonly (readonly ChronicleEvent[])[];
  readonly entries: readonly RecordedEntry[];
}

interface Row {
  seq: number;
  stream: number;
  character: string | null;
  entry: number;
  type: string;
  id: string;
  action: string;
  single: 0 | 1;
  actor: string;
  session: number | null;
  command: string;
  events: string;
}

const ROWS = `SELECT j.seq, j.stream, c.id AS character, j.entry, j.type, j.command_id AS id,
  ${ACTION_ID} AS action, j.action IS NULL AS single, j.actor, j.session, j.command, j.events FROM journal j LEFT JOIN characters c ON c.key = j.stream`;
const PAGE = 200;
const following = statement<[number, number], Row>(
  `${ROWS} WHERE j.chronicle = ? AND j.seq > ? ORDER BY j.seq LIMIT ${PAGE}`,
);
const ofAction = statement<[object], Row>(`${ROWS} WHERE j.seq IN ${OF_ACTION} ORDER BY j.seq`);
const ofStream = statement<[number, number, number], Row>(
  `${ROWS} WHERE j.stream = ? AND j.entry BETWEEN ? AND ? ORDER BY j.entry`,
);

const entryOf = ({ seq, character, entry, actor, session, command, events }: Row): RecordedEntry => {
  const order = { ...parsed(anyObject, command), character };
  const known = present(StepCommand.is(order) ? order : undefined);
  return {
    seq,
    character: known.character,
    entry,
    actor,
    session,
    order: known,
    events: parsed(CharacterEvents, events),
  };
};

/** The log keeps no command's address, and keeps what was left to a default only in the events. */
const commandOf = (scope: Scope, stored: Readonly<Record<string, unknown>>, { own, entries }: RecordedAction) => {
  const { reinstates, reverts } = effectsOf(entries.find((each) => each.character === stored.character)?.events ?? []);
  const sent = {
    entry: reinstates ?? reverts ?? undefined,
    number: findEvent(own.flat(), "SessionStarted")?.number,
    ...stored,
    attackerCharacter: undefined,
    chronicle: scope.chronicle,
  };
  const readings: unknown[] =
    stored.type === "Retcon"
      ? [{ ...stored, chronicle: scope.chronicle }]
      : [sent, { ...sent, character: undefined, entry: undefined }];
  return readings.find(Command.is);
};

const actionOf = (first: Row, rows: readonly Row[]): RecordedAction => ({
  seq: first.seq,
  lastSeq: (rows.at(-1) ?? first).seq,
  action: first.action,
  type: first.type,
  actor: first.actor,
  session: first.session,
  own: rows.flatMap(({ character, events }) => (character === null ? [parsed(ChronicleEvents, events)] : [])),
  entries: rows.filter(({ character }) => character !== null).map(entryOf),
});

/** Whether each step follows either an entry from before the action, or another of its steps. */
const isUndisturbed = (db: Db, start: number, steps: readonly Row[]): boolean => {
  const own = new Set(steps.map(({ seq }) => seq));
  return steps.every(({ stream: key, entry }) => {
    const before = seqOf(db, { key }, entry - 1) ?? 0;
    return before < start || own.has(before);
  });
};

/** The rows of the action that a row starts, and its command as it was stored. Undefined if it starts no whole one. */
const wholeFrom = (db: Db, scope: Scope, row: Row) => {
  const command = parsed(anyObject, row.command);
  if (row.single) return { stored: { ...command, character: row.character }, later: [] };
  const action = present(actionNamed(db, scope.key, row.action));
  if (action.first !== row.seq || action.state !== "done") return undefined;
  const later = ofAction(db).all(actionParams(scope.key, action.id)).slice(1);
  const steps = later.filter(({ character }) => character !== null);
  if (!isUndisturbed(db, row.seq, steps)) return undefined;
  return {
    stored: commandSent(action, { ...row, command }),
    later,
    reverses: action.reverses,
    continues: action.continues,
  };
};

/**
 * The actions that start after a `seq`, in order, and the rest of any that was under way there. A retcon's steps hold
 * what it decided, so it comes in pieces unless it is asked for whole.
 */
export function* actionsAfter(
  db: Db,
  scope: Scope,
  after: number,
  { wholeRetcons = false } = {},
): Generator<RecordedAction> {
  const taken = new Set<number>();
  for (let page = following(db).all(scope.key, after); page.length > 0;) {
    for (const row of page) {
      if (taken.delete(row.seq)) continue;
      const whole = wholeFrom(db, scope, row);
      const action = actionOf(row, [row, ...(whole?.later ?? [])]);
      const command = whole && commandOf(scope, whole.stored, action);
      if (!command || (command.type === "Retcon" && !wholeRetcons)) {
        yield actionOf(row, [row]);
        continue;
      }
      for (const { seq } of whole.later) taken.add(seq);
      yield { ...action, type: command.type, command, reverses: whole.reverses, continues: whole.continues };
    }
    page = following(db).all(scope.key, page.at(-1)?.seq ?? Infinity);
  }
}

/** A character's entries, from one number to another. */
export const entriesBetween = (db: Db, stream: number, from: number, to: number): RecordedEntry[] =>
  ofStream(db).all(stream, from, to).map(entryOf);

const eventsAt = statement<[number], { events: string }>("SELECT events FROM journal WHERE seq = ?");

/** The events of one of the chronicle's own entries. */
export const ownEventsAt = (db: Db, seq: number): readonly ChronicleEvent[] =>
  parsed(ChronicleEvents, present(eventsAt(db).get(seq)).events);

/** The `seq` at which an action starts. */
export const startOfAction = (db: Db, scope: Scope, action: string): number =>
  ofAction(db).get(actionParams(scope.key, action))?.seq ?? Infinity;

const spanned = statement<[number, number, number], { entries: number }>(
  "SELECT count(*) AS entries FROM journal WHERE chronicle = ? AND seq > ? AND seq <= ?",
);

/** How many entries lie after one `seq`, up to another. */
export const entriesSpanned = (db: Db, scope: Scope, after: number, until: number): number =>
  present(spanned(db).get(scope.key, after, until)).entries;

/** Whether more than so many entries lie after one `seq`, up to another. */
export const spansMoreThan = (db: Db, scope: Scope, after: number, until: number, most: number): boolean =>
  (seqAhead(db, scope, after, most + 1) ?? NaN) <= until;

/** The chronicle aggregate just after a `seq`. */
export const chronicleAt = (db: Db, { key }: Scope, seq: number): Chronicle =>
  chronicleAfter(db, key, entryAt(db, streamOf(db, key), { seq }));
