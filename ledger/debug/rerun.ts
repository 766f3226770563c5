import * as E from "fp-ts/lib/Either.js";
import { planOn } from "../../domain/actions/fact-source.ts";
import { ChronicleInMemory } from "../../domain/actions/in-memory.ts";
import { type ActionPlan, planAction } from "../../domain/actions/plan.ts";
import { Draft } from "../../domain/actions/step.ts";
import { type Sheet, sheetOf } from "../../domain/character/sheet.ts";
import { UNREGISTERED } from "../../domain/character/state.ts";
import { findEvent } from "../../domain/events.ts";
import type { Decision } from "../../domain/refusal.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { charactersBefore } from "../../projections/queries/actions.ts";
import {
  chronicleAt,
  entriesBetween,
  type RecordedAction,
  type RecordedEntry,
} from "../../projections/queries/recorded.ts";
import { entriesOfAction } from "../../projections/actions.ts";
import { entryAtEndOf } from "../../projections/queries/course.ts";
import { statusesAfter } from "../../projections/queries/past-statuses.ts";
import { entryAt } from "../../projections/queries/points.ts";
import { findMember } from "../../projections/queries/roster.ts";
import { stateAt } from "../../projections/queries/sheets.ts";
import type { Scope } from "../../projections/scope.ts";

/** The most entries that a what-if or a script goes through. */
export const MOST_ENTRIES = 20_000;

/** A chronicle as it stood just after a `seq`, to go on with in memory. */
export const rerunFrom = (db: Db, scope: Scope, seq: number): ChronicleInMemory =>
  new ChronicleInMemory({
    chronicle: chronicleAt(db, scope, seq),
    room: Infinity,
    stateOf: (character) => {
      const member = findMember(db, scope, character);
      return (member && stateAt(db, member, { seq })?.character) ?? UNREGISTERED;
    },
    everyone: ({ unfinishedNight }) => charactersBefore(db, scope, unfinishedNight?.night),
    past: {
      entriesOf: (character, from, to) => entriesBetween(db, findMember(db, scope, character)?.key ?? 0, from, to),
      placesOf: (action) => entriesOfAction(db, scope.key, action).filter((place) => place.seq <= seq),
      statusesOf: (character) => {
        const member = findMember(db, scope, character);
        return member && statusesAfter(db, scope, member, entryAt(db, member, { seq }));
      },
      entryAtEnd: (character, session) => entryAtEndOf(db, scope.key, findMember(db, scope, character), session),
    },
  });

/** Null for one who is not registered there. */
export const sheetIn = (memory: ChronicleInMemory, chronicle: string, character: string): Sheet | null => {
  const state = memory.stateOf(character);
  return state.entry === 0 ? null : sheetOf({ chronicle, character }, state);
};

/** Until format 3, a spend that named no turn was a turn of its own, even with the marker on. */
const wasOwnTurn = ({ events }: RecordedEntry): boolean =>
  events.some((event) => event.type === "BloodSpent" && "perTurn" in event && !event.turn && !event.spread);

/**
 * What today's rules make of a recorded action: a whole one from its command, and a piece of one from its entries'.
 * Who may do what was settled when it was sent. An undo takes back the action that it took back then, and a session
 * ends with the seal that it had.
 */
export const decideAgain = (rerun: ChronicleInMemory, action: RecordedAction): Decision<ActionPlan> => {
  const { command, actor, reverses, own, entries } = action;
  const hits = entries.flatMap(({ events }) => findEvent(events, "DamageApplied") ?? []);
  const ended = findEvent(own.flat(), "SessionEnded");
  const given = {
    actor,
    goesBy: (name: string) => hits.find(({ attacker }) => attacker === name)?.attackerCharacter,
    latest: reverses === undefined ? null : { action: reverses, entries: rerun.placesOf(reverses) },
    ...(entries.some(wasOwnTurn) && { chronicle: { ...rerun.chronicle, turn: undefined } }),
    sealing: ended && { heads: ended.heads, digest: ended.digest },
  };
  return planOn(rerun.source(given, entries), (facts) => {
    if (command) return planAction(command, facts);
    const draft = new Draft(facts);
    const added = draft.add(entries.map(({ order, session }) => ({ order, session })));
    return E.as(added, { events: own[0] ?? [], steps: draft.steps });
  });
};
