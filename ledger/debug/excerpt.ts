import type { Character } from "../../domain/character/state.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Db } from "../../projections/engine/sql.ts";
import {
  actionAtPlace,
  actionsAfter,
  chronicleAt,
  type RecordedAction,
  spansMoreThan,
  startOfAction,
} from "../../projections/queries/recorded.ts";
import { roster } from "../../projections/queries/roster.ts";
import { characterAfter, entryAt } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";
import { MOST_ENTRIES } from "./what-if.ts";

/** A stretch of a chronicle that stands by itself: how things were at its start, and every action from there. */
export interface Excerpt {
  readonly after: number;
  readonly chronicle: Chronicle;
  readonly cast: ReadonlyMap<string, Character>;
  readonly actions: readonly RecordedAction[];
}

/** The actions that one takes back or puts back, in whole or in part. */
const mendedBy = (db: Db, scope: Scope, { reverses, entries }: RecordedAction): string[] => [
  ...(reverses === undefined ? [] : [reverses]),
  ...entries.flatMap(({ character, events }) =>
    events.flatMap((event) =>
      event.type === "EntryReverted" || event.type === "EntryReinstated"
        ? actionAtPlace(db, scope, { character, entry: event.entry })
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

/** From a `seq`, or from further back where its commands mend earlier ones. Undefined if that is too much. */
export const excerptOf = (db: Db, scope: Scope, from: number, last: number): Excerpt | undefined => {
  let after = from;
  for (let checked = last; checked > after;) {
    if (spansMoreThan(db, scope, after, last, MOST_ENTRIES)) return undefined;
    const mended = actionsBetween(db, scope, after, checked).flatMap((action) => mendedBy(db, scope, action));
    checked = after;
    after = mended.reduce((earliest, action) => Math.min(earliest, startOfAction(db, scope, action) - 1), after);
  }
  const cast = roster(db, scope).flatMap((member): [string, Character][] => {
    const entry = entryAt(db, member, { seq: after });
    return entry === 0 ? [] : [[member.id, characterAfter(db, member.key, entry)]];
  });
  return {
    after,
    chronicle: chronicleAt(db, scope, after),
    cast: new Map(cast),
    actions: actionsBetween(db, scope, after, last),
  };
};
