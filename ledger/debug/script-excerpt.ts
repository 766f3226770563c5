import { sheetOf } from "../../domain/character/sheet.ts";
import type { Session } from "../../projections/chronicles.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { actionsAfter, type RecordedAction, spansMoreThan, startOfAction } from "../../projections/queries/recorded.ts";
import { actionOfEntry } from "../../projections/actions.ts";
import { roster } from "../../projections/queries/roster.ts";
import type { Scope } from "../../projections/scope.ts";
import { canonical } from "../../store/hash.ts";
import { outlineOf } from "./changes.ts";
import { MOST_ENTRIES, rerunFrom } from "./rerun.ts";
import { linesOf } from "./script-lines.ts";

/** The actions that one takes back or puts back, in whole or in part. */
const mendedBy = (db: Db, scope: Scope, { reverses, entries }: RecordedAction): string[] => [
  ...(reverses === undefined ? [] : [reverses]),
  ...entries.flatMap(({ character, events }) =>
    events.flatMap((event) =>
      event.type === "EntryReverted" || event.type === "EntryReinstated"
        ? actionOfEntry(db, scope.key, { character, entry: event.entry })
        : [],
    ),
  ),
];

const actionsBetween = (db: Db, scope: Scope, after: number, last: number): RecordedAction[] => {
  const actions = [];
  for (const action of actionsAfter(db, scope, after)) {
    if (action.seq > last) break;
    actions.push(action);
  }
  return actions;
};

type Outline = Readonly<Record<string, unknown>>;

const changedFields = (before: Outline | undefined, after: Outline): Outline =>
  Object.fromEntries(
    Object.entries(after).filter(
      ([field, is]) => field === "character" || canonical([before?.[field]]) !== canonical([is]),
    ),
  );

/**
 * A stretch of a chronicle that stands by itself: how things were at its start, each command from there with what it
 * changed, and the sheets at the end of a session. It starts after a `seq`, or further back where its commands mend
 * earlier ones. Undefined if that is too much.
 */
export const excerptOf = (db: Db, scope: Scope, from: number, { endedSeq }: Session) => {
  const last = endedSeq ?? Infinity;
  let after = from;
  for (let checked = last; checked > after;) {
    if (spansMoreThan(db, scope, after, last, MOST_ENTRIES)) return undefined;
    const mended = actionsBetween(db, scope, after, checked).flatMap((action) => mendedBy(db, scope, action));
    checked = after;
    after = mended.reduce((earliest, action) => Math.min(earliest, startOfAction(db, scope, action) - 1), after);
  }
  const rerun = rerunFrom(db, scope, after);
  const outline = (character: string): Outline | undefined => {
    const state = rerun.stateOf(character);
    return state.entry === 0 ? undefined : outlineOf(sheetOf({ chronicle: scope.chronicle, character }, state));
  };
  const everyone = roster(db, scope).map(({ id }) => id);
  const characters = everyone.map((character) => ({ character, state: rerun.stateOf(character) }));
  const lines = Array.from(linesOf(actionsBetween(db, scope, after, last), endedSeq), (line) => {
    const before = new Map(line.entries.map(({ character }) => [character, outline(character)]));
    rerun.record({ action: "", own: [], entries: line.entries });
    return { ...line, sheets: [...before].map(([character, was]) => changedFields(was, outline(character) ?? {})) };
  });
  return {
    after,
    chronicle: rerun.chronicle,
    characters: characters.filter(({ state }) => state.entry > 0),
    lines,
    sheets: everyone.map(outline).filter((sheet) => sheet !== undefined),
  };
};
export type Excerpt = NonNullable<ReturnType<typeof excerptOf>>;
