import * as E from "fp-ts/lib/Either.js";
import { actionAt } from "../../domain/actions/marks.ts";
import { Command, type CommandOf } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import { effectsOf } from "../../domain/history/effects.ts";
import { actionOfEntry } from "../../projections/actions.ts";
import { sessionEnd } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { auditRows } from "../../projections/queries/mended-entries.ts";
import {
  actionsAfter,
  type RecordedAction,
  type RecordedEntry,
  spansMoreThan,
  startOfAction,
} from "../../projections/queries/recorded.ts";
import type { Scope } from "../../projections/scope.ts";
import { failureOf } from "../failure.ts";
import { lastSeqOf } from "../queries/scope.ts";
import { MOST_ENTRIES } from "./rerun.ts";

/** A command to send, and the recorded entries that it should make again. Some entries have none. */
interface ScriptLine {
  readonly seq: number;
  readonly command: Command | undefined;
  readonly entries: readonly RecordedEntry[];
}

/** A script names none, but a command must. */
const chronicle = "any";

const FIELDS = new Map(Command.schema.oneOf?.map(({ title, properties = {} }) => [title, properties]));

/** One entry of a larger action, as the nearest command that can be sent by itself. */
const sendable = ({ order, events }: RecordedEntry): Command | undefined => {
  const paid = findEvent(events, "WakingPaid") ?? (order.type === "TransferBlood" && findEvent(events, "BloodLost"));
  const fields = Object.entries(order).filter(([field]) => field in (FIELDS.get(order.type) ?? {}));
  const asked: unknown =
    paid && order.type !== "ReinstateEntry"
      ? { type: "LoseBlood", chronicle, character: order.character, points: paid.points, reason: order.type }
      : { ...Object.fromEntries(fields), chronicle };
  return Command.is(asked) ? asked : undefined;
};

function* actionsBetween(db: Db, scope: Scope, after: number, last: number): Generator<RecordedAction> {
  for (const action of actionsAfter(db, scope, after, { wholeRetcons: true })) {
    if (action.seq > last) return;
    yield action;
  }
}

const actionNamedBy = (db: Db, scope: Scope, { character, entry, forSession = -1 }: CommandOf<"Retcon">): string[] => {
  if (entry !== undefined) return [actionOfEntry(db, scope.key, { character, entry })];
  const [end] = actionsAfter(db, scope, (sessionEnd(db, scope.key, forSession) ?? Infinity) - 1);
  return end ? [end.action] : [];
};

/** The actions that one takes back or puts back, in whole or in part, or after which it puts something in. */
const mendedBy = (db: Db, scope: Scope, { command, reverses, entries }: RecordedAction): string[] => [
  ...(reverses === undefined ? [] : [reverses]),
  ...(command?.type === "Retcon" ? actionNamedBy(db, scope, command) : []),
  ...entries.flatMap(({ character, events }) => {
    const { reverts, reinstates } = effectsOf(events);
    return [reverts, reinstates].flatMap((entry) =>
      entry === null ? [] : actionOfEntry(db, scope.key, { character, entry }),
    );
  }),
];

/** A script starts after a `seq`, or further back where its commands mend earlier ones. Undefined if that is too much. */
export const startOfScript = (db: Db, scope: Scope, from: number, last: number): number | undefined => {
  let after = from;
  for (let checked = last; checked > after;) {
    if (spansMoreThan(db, scope, after, last, MOST_ENTRIES)) return undefined;
    const mended = [...actionsBetween(db, scope, after, checked)].flatMap((action) => mendedBy(db, scope, action));
    checked = after;
    after = mended.reduce((earliest, action) => Math.min(earliest, startOfAction(db, scope, action) - 1), after);
  }
  return after;
};

/** A script's entries have no times or `seq` of their own, so a point is given as the last entry before it. */
const withPointAsEntry = (db: Db, scope: Scope, command: Command, seq: number): Command => {
  if (command.type !== "Retcon" || command.until === undefined) return command;
  // A point that was erased names nothing.
  const reached = E.getOrElse(() => seq)(E.tryCatch(() => lastSeqOf(db, scope, command.until), failureOf));
  const [last] = auditRows(db, scope, { beyond: Math.min(seq, reached + 1), descending: true }, 1);
  return { ...command, until: last && actionAt(last.character, last.entry) };
};

/** An action that no command could make again goes entry by entry, and so does whatever takes it back. */
export function* linesOf(db: Db, scope: Scope, after: number, endedSeq: number | null): Generator<ScriptLine> {
  const inPieces = new Set<string | undefined>();
  for (const { seq, action, command, reverses, own, entries } of actionsBetween(
    db,
    scope,
    after,
    endedSeq ?? Infinity,
  )) {
    if (command && !inPieces.has(reverses) && !findEvent(own.flat(), "NightResumed")) {
      // The start of the next session may be what ended this one.
      const isNext = seq === endedSeq && command.type !== "EndSession";
      yield {
        seq,
        command: isNext ? { type: "EndSession", chronicle } : withPointAsEntry(db, scope, command, seq),
        entries,
      };
    } else {
      inPieces.add(action);
      for (const entry of entries) yield { seq, command: sendable(entry), entries: [entry] };
    }
  }
}
