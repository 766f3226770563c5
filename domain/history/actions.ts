import { actionAt, type ChronicleRecord } from "../actions/marks.ts";
import { boolean, integer, nullable, oneOf, shape, string, type TypeOf } from "../codec.ts";
import type { EntryRef } from "../commands.ts";
import { type CharacterEvent, findEvent } from "../events.ts";

// The assembler: which entries make one action. Formats differ in that, and no reader above this file knows it.
// Format 2 sets an action of several entries between two marks. Format 1 knew a night by its number, and a move by its
// two halves naming each other.

/** Which of an undo and a redo could take something back. */
export const UndoState = nullable(oneOf("undo", "redo"));
export type UndoState = TypeOf<typeof UndoState>;

export const Action = shape(
  {
    id: string,
    /** The command's. */
    type: string,
    /** The `seq` of its first entry and, unless it is open, of its last. */
    first: integer,
    last: integer,
    /** An open action will be ended by the next command. An unfinished one stays so until its command is sent again. */
    state: oneOf("open", "unfinished", "done", "abandoned"),
    undoState: UndoState,
    /** Whether it is one entry, and so needs no record but that entry. */
    single: boolean,
  },
  {
    /** What its next entry is known by, while one may come. */
    awaits: string,
    /** The action that it takes back, or the unfinished one that it goes on with. */
    reverses: string,
    continues: string,
  },
);
export type Action = TypeOf<typeof Action>;

/** An entry as the log has it. `character` is null in the chronicle's own stream. */
export interface LoggedEntry {
  readonly seq: number;
  readonly character: string | null;
  readonly events: readonly (CharacterEvent | ChronicleRecord)[];
  readonly stamp: {
    readonly schema: number;
    readonly entry: number;
    readonly command: Readonly<Record<string, unknown>>;
    /** The chronicle's entry that started the action. */
    readonly action?: number;
  };
}

export interface Assembled {
  /** The entry's own. */
  readonly action: Action;
  /** The actions of several entries that it began or changed. */
  readonly changed: readonly Action[];
  /** The chronicle's actions that still await an entry. */
  readonly waiting: readonly Action[];
}

const nightKey = (night: number): string => `night:${night}`;
const moveKey = ({ character, entry }: EntryRef): string => `move:${character}#${entry}`;

/** Format 1 kept no record of which reversals made one undo, so a redo could put back only a part. */
export const undoStateOf = (type: string, schema?: number): UndoState => {
  if (type !== "UndoLatest" && type !== "RevertEntry") return "undo";
  return schema === 1 ? null : "redo";
};

const begun = ({ seq, character, stamp }: LoggedEntry, type = String(stamp.command.type)): Action => ({
  id: actionAt(character, stamp.entry),
  type,
  first: seq,
  last: seq,
  state: "done",
  undoState: undoStateOf(type, stamp.schema),
  single: true,
});

/** The action that an entry is a later part of, by what that one awaits. */
const keyOf = ({ stamp, events: [first] }: LoggedEntry): string | undefined => {
  if (stamp.action !== undefined) return actionAt(null, stamp.action);
  if (first?.type === "WakingPaid" || first?.type === "NightCompleted") return nightKey(first.night);
  return first?.type === "DamageApplied" && first.movedFrom ? moveKey(first.movedFrom) : undefined;
};

const joined = (action: Action, { seq, stamp, events }: LoggedEntry): Action => {
  const { awaits, ...ended } = { ...action, last: seq };
  const outcome = findEvent(events, "ActionEnded")?.outcome;
  if (stamp.action !== undefined) return outcome ? { ...ended, state: outcome } : action;
  return events[0]?.type === "WakingPaid" ? { ...ended, awaits } : { ...ended, state: "done" };
};

/** The action of several entries that an entry begins, if it does. */
const opened = (entry: LoggedEntry): Action | undefined => {
  const { character, events } = entry;
  const [first] = events;
  if (character !== null) {
    if (first?.type !== "EntryReverted" || first.movedTo === undefined) return undefined;
    const awaits = moveKey({ character, entry: first.entry });
    return { ...begun(entry, "MoveHit"), single: false, state: "unfinished", awaits };
  }
  const action = { ...begun(entry), single: false };
  const mark = findEvent(events, "ActionStarted");
  if (mark) return { ...action, state: "open", awaits: action.id, reverses: mark.reverses };
  const isNight = first?.type === "NightStarted" || first?.type === "NightResumed";
  return isNight ? { ...action, state: "unfinished", awaits: nightKey(first.night) } : undefined;
};

/** The unfinished action that an entry takes over: a night resumed, or a hit that left and now lands or is put back. */
const takenOver = ({ character, events }: LoggedEntry): string | undefined => {
  const resumed = findEvent(events, "NightResumed");
  if (resumed) return nightKey(resumed.night);
  const back = findEvent(events, "EntryReinstated");
  if (back && character !== null) return moveKey({ character, entry: back.entry });
  const order = findEvent(events, "ActionStarted")?.steps[0]?.order;
  return order?.type === "ApplyDamage" && order.movedFrom ? moveKey(order.movedFrom) : undefined;
};

const NONE: readonly Action[] = [];

/** Takes one chronicle's entries in log order, with the `waiting` that the entry before left. */
export const assemble = (waiting: readonly Action[], entry: LoggedEntry): Assembled => {
  const awaiting = (keyFor: (entry: LoggedEntry) => string | undefined): Action | undefined => {
    const key = waiting.length === 0 ? undefined : keyFor(entry);
    return key === undefined ? undefined : waiting.find(({ awaits }) => awaits === key);
  };
  const [own, earlier] = [awaiting(keyOf), awaiting(takenOver)];
  let action = own ? joined(own, entry) : (opened(entry) ?? begun(entry));
  if ((action.single || action === own) && !earlier) return { action, changed: NONE, waiting };

  if (earlier && entry.character === null) action = { ...action, continues: earlier.id };
  const changed = [...(earlier ? [{ ...earlier, awaits: undefined }] : []), ...(action.single ? [] : [action])];
  const others = waiting.filter((each) => each !== own && each !== earlier);
  return { action, changed, waiting: action.awaits === undefined ? others : [...others, action] };
};

/** The command that an action of several entries was sent as, and whom it named, from the command and the id stored with its first entry. */
export const commandSent = (
  action: Action,
  first: {
    readonly character: string | null;
    readonly id: string;
    readonly command: Readonly<Record<string, unknown>>;
  },
): Readonly<Record<string, unknown>> => {
  const { character, id, command } = first;
  // A mark keeps the id of a command on a character as CHARACTER/ID.
  if (character === null) return { ...command, character: id.split("/")[0] };
  const { movedTo, ...move } = command;
  return { ...move, type: action.type, character, to: movedTo };
};
