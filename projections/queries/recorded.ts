import { actionAt } from "../../domain/actions/marks.ts";
import type { Made } from "../../domain/actions/undo.ts";
import { applyChronicleEntry, Chronicle, UNCREATED } from "../../domain/chronicle/chronicle.ts";
import { anyObject, list } from "../../domain/codec.ts";
import { Command, Order, type Place } from "../../domain/commands.ts";
import { ChronicleEvent, findEvent } from "../../domain/events.ts";
import { actionParams, OF_ACTION } from "../actions.ts";
import { type Db, parsed, present, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { CharacterEvents, entryAt } from "./sheets.ts";

// The journal as the commands that made it, for deciding them again. NPCs are not hidden here.

export interface RecordedEntry extends Made {
  readonly seq: number;
  /** What the character aggregate was asked. */
  readonly order: Order;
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
  /** The action that an undo or a redo took back. */
  readonly reverses?: string;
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
  action: string | null;
  actor: string;
  session: number | null;
  command: string;
  events: string;
}

const ChronicleEvents = list(ChronicleEvent);

const ROWS = `SELECT j.seq, j.stream, c.id AS character, j.entry, j.type, j.command_id AS id, j.action, j.actor, j.session,
  j.command, j.events FROM journal j LEFT JOIN characters c ON c.key = j.stream`;
const PAGE = 200;
const following = statement<[number, number], Row>(
  `${ROWS} WHERE j.chronicle = ? AND j.seq > ? ORDER BY j.seq LIMIT ${PAGE}`,
);
const ofAction = statement<[object], Row>(`${ROWS} WHERE j.seq IN ${OF_ACTION} ORDER BY j.seq`);
const ofStream = statement<[number, number, number], Row>(
  `${ROWS} WHERE j.stream = ? AND j.entry BETWEEN ? AND ? ORDER BY j.entry`,
);
const seqAt = statement<[number, number], { seq: number }>("SELECT seq FROM journal WHERE stream = ? AND entry = ?");
const markAt = statement<[number, number], { reverses: string | null; done: 0 | 1 }>(
  "SELECT reverses, done FROM marked_actions WHERE chronicle = ? AND entry = ?",
);

const entryOf = ({ seq, character, entry, actor, session, command, events }: Row): RecordedEntry => {
  const order = { ...parsed(anyObject, command), character };
  const known = present(Order.is(order) ? order : undefined);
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
const commandOf = (scope: Scope, stored: object, character: string | null, { own, entries }: RecordedAction) => {
  const events = entries.find((each) => each.character === character)?.events ?? [];
  const sent = {
    entry: (findEvent(events, "EntryReinstated") ?? findEvent(events, "EntryReverted"))?.entry,
    number: findEvent(own.flat(), "SessionStarted")?.number,
    ...stored,
    attackerCharacter: undefined,
    chronicle: scope.chronicle,
  };
  const readings: unknown[] = [
    { ...sent, character },
    { ...sent, entry: undefined },
  ];
  return readings.find(Command.is);
};

const actionOf = (first: Row, rows: readonly Row[]): RecordedAction => ({
  seq: first.seq,
  lastSeq: (rows.at(-1) ?? first).seq,
  action: first.action ?? actionAt(first.character, first.entry),
  type: first.type,
  actor: first.actor,
  session: first.session,
  own: rows.flatMap(({ character, events }) => (character === null ? [parsed(ChronicleEvents, events)] : [])),
  entries: rows.filter(({ character }) => character !== null).map(entryOf),
});

/** Whether each step follows either an entry from before the action, or another of its steps. */
const isUndisturbed = (db: Db, start: number, steps: readonly Row[]): boolean => {
  const own = new Set(steps.map(({ seq }) => seq));
  return steps.every(({ stream, entry }) => {
    const before = seqAt(db).get(stream, entry - 1)?.seq ?? 0;
    return before < start || own.has(before);
  });
};

/** The rows of the action that a row starts, and its command as it was stored. Undefined if it starts no whole one. */
const wholeFrom = (db: Db, scope: Scope, row: Row) => {
  const stored = parsed(anyObject, row.command);
  const stepsOf = (action: string): Row[] =>
    ofAction(db)
      .all(actionParams(scope.key, action))
      .filter(({ seq }) => seq > row.seq);
  if (row.character === null) {
    const mark = markAt(db).get(scope.key, row.entry);
    if (!mark) return { stored, character: null, later: [] };
    const steps = stepsOf(actionAt(null, row.entry));
    if (!mark.done || !isUndisturbed(db, row.seq, steps)) return undefined;
    const later = [...steps, ...ofStream(db).all(scope.key, row.entry + 1, row.entry + 1)];
    // A mark keeps the id of a command on a character as CHARACTER/ID.
    return { stored, character: row.id.split("/")[0] ?? null, later, reverses: mark.reverses ?? undefined };
  }
  if (row.action === null) return { stored, character: row.character, later: [] };
  // A move of format 1 is named for its first half.
  const later = row.action === actionAt(row.character, row.entry) ? stepsOf(row.action) : [];
  if (later.length === 0 || !isUndisturbed(db, row.seq, later)) return undefined;
  const { movedTo, ...move } = stored;
  return { stored: { ...move, type: "MoveHit", to: movedTo }, character: row.character, later };
};

/** The actions that start after a `seq`, in order, and the rest of any that was under way there. */
export function* actionsAfter(db: Db, scope: Scope, after: number): Generator<RecordedAction> {
  const taken = new Set<number>();
  for (let page = following(db).all(scope.key, after); page.length > 0;) {
    for (const row of page) {
      if (taken.delete(row.seq)) continue;
      const whole = wholeFrom(db, scope, row);
      const action = actionOf(row, [row, ...(whole?.later ?? [])]);
      const command = whole && commandOf(scope, whole.stored, whole.character, action);
      if (!command) {
        yield actionOf(row, [row]);
        continue;
      }
      for (const { seq } of whole.later) taken.add(seq);
      yield { ...action, type: command.type, command, reverses: whole.reverses };
    }
    page = following(db).all(scope.key, page.at(-1)?.seq ?? Infinity);
  }
}

/** A character's entries, from one number to another. */
export const entriesBetween = (db: Db, stream: number, from: number, to: number): RecordedEntry[] =>
  ofStream(db).all(stream, from, to).map(entryOf);

export const placesOfAction = (db: Db, scope: Scope, action: string): (Place & { seq: number })[] =>
  ofAction(db)
    .all(actionParams(scope.key, action))
    .map(({ character, entry, seq }) => ({ character: character ?? "", entry, seq }));

/** The `seq` at which an action starts. */
export const startOfAction = (db: Db, scope: Scope, action: string): number => {
  const mark = /^action:(\d+)$/.exec(action)?.[1];
  const starts = [
    mark === undefined ? undefined : seqAt(db).get(scope.key, Number(mark)),
    placesOfAction(db, scope, action)[0],
  ];
  return Math.min(...starts.map((start) => start?.seq ?? Infinity));
};

const actionIn = statement<[number, string, number], { action: string | null }>(`
  SELECT j.action FROM characters c JOIN journal j ON j.stream = c.key WHERE c.chronicle = ? AND c.id = ? AND j.entry = ?`);

/** The action that made an entry. */
export const actionAtPlace = (db: Db, scope: Scope, { character, entry }: Place): string =>
  actionIn(db).get(scope.key, character, entry)?.action ?? actionAt(character, entry);

const nth = statement<[number, number, number], { seq: number }>(
  "SELECT seq FROM journal WHERE chronicle = ? AND seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
);

/** Whether more than so many entries lie after one `seq`, up to another. */
export const spansMoreThan = (db: Db, scope: Scope, after: number, until: number, most: number): boolean => {
  const beyond = nth(db).get(scope.key, after, most);
  return beyond !== undefined && beyond.seq <= until;
};

const latest = statement<[number], { entry: number }>("SELECT entry FROM streams WHERE key = ?");
const kept = statement<[number, number], { state: string }>(
  "SELECT state FROM past_chronicles WHERE chronicle = ? AND entry <= ? ORDER BY entry DESC LIMIT 1",
);

/** The chronicle aggregate just after a `seq`. */
export const chronicleAt = (db: Db, { key }: Scope, seq: number): Chronicle => {
  const entry = entryAt(db, { key, entry: present(latest(db).get(key)).entry }, { seq });
  const base = kept(db).get(key, entry);
  const start = base ? parsed(Chronicle, base.state) : UNCREATED;
  return ofStream(db)
    .all(key, start.entry + 1, entry)
    .reduce((chronicle, { events }) => applyChronicleEntry(chronicle, parsed(ChronicleEvents, events)), start);
};

const firstFrom = statement<[number, number], { seq: number; time: string }>(
  "SELECT seq, recorded_at AS time FROM journal WHERE chronicle = ? AND seq >= ? ORDER BY seq LIMIT 1",
);
const lastSeq = statement<[number], { seq: number }>("SELECT max(seq) AS seq FROM journal WHERE chronicle = ?");

/** The chronicle's last entry by a time, as far as its writers' clocks agreed. With no time, its last of all. */
export const seqByTime = (db: Db, { key }: Scope, time?: string): number => {
  let [reached, ahead] = [key - 1, present(lastSeq(db).get(key)).seq + 1];
  if (time === undefined) return ahead - 1;
  while (ahead - reached > 1) {
    const middle = Math.floor((reached + ahead) / 2);
    const row = present(firstFrom(db).get(key, middle));
    if (row.seq < ahead && row.time <= time) reached = row.seq;
    else ahead = middle;
  }
  return reached;
};

/** The `seq` of a stream's entry, if it has one of that number. */
export const seqOfEntry = (db: Db, stream: number, entry: number): number | undefined =>
  seqAt(db).get(stream, entry)?.seq;
