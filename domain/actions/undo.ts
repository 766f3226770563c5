import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isRevertible, type Recorded } from "../character/history.ts";
import type { Command, CommandOf, EntryRef } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, provided, refuse } from "../refusal.ts";
import { allOf, entryAt, fact, type Facts, known, type Planned } from "./facts.ts";
import { mustNotHaveLeft, remarksOf } from "./mend.ts";
import { pastAt } from "./past.ts";
import type { Draft, Step } from "./step.ts";

// An undo is the opposite of an action, and a redo is the opposite of an undo: one mechanism serves both.

/** Which action a command would take back: anyone's latest, or only the latest of one actor. */
export interface Latest {
  readonly which: "undo" | "redo";
  readonly of?: string;
}

export const latestFor = (command: Command, actor: string): Latest =>
  command.type === "RedoLatest"
    ? { which: "redo" }
    : { which: "undo", of: command.type === "UndoLatest" && command.mine ? actor : undefined };

export type Made = Recorded & EntryRef;

const entriesAt = (places: readonly EntryRef[], facts: Facts): Planned<Made[]> =>
  pipe(
    allOf(places.map((place) => entryAt(facts, place))),
    E.map((entries) => places.flatMap((place, nth) => (entries[nth] ? { ...entries[nth], ...place } : []))),
  );

/** What has become of an entry's own doing, and of the entry that it took back. */
const sequelOf = ({ character, entry, events }: Made, facts: Facts) =>
  allOf(
    [isRevertible(events) ? entry : undefined, findEvent(events, "EntryReverted")?.entry].map((number) =>
      number === undefined ? E.right(undefined) : pastAt(facts, { character, entry: number }),
    ),
  );

/** Takes back what an entry did, and puts back what it took back. No step, if later entries have seen to that. */
export const oppositeOf = (made: Made, facts: Facts, returnedTo?: string): Planned<Step[]> => {
  const { character, events } = made;
  if (findEvent(events, "CharacterRegistered")) {
    const { retired } = known(facts, character).state.profile;
    return E.right(retired ? [] : [{ order: { type: "ChangeCharacter", character, retired: true } }]);
  }
  const reverted = findEvent(events, "EntryReverted");
  return E.flatMap(sequelOf(made, facts), ([own, earlier]): Planned<Step[]> => {
    if (own && own.revertedBy !== null) return E.right([]);
    if (earlier && earlier.revertedBy !== null) {
      const hasLeftSince = earlier.left !== undefined && reverted?.movedTo === undefined;
      const isTaken = hasLeftSince || (earlier.replacedBy ?? own?.entry) !== own?.entry;
      const order = {
        type: "ReinstateEntry",
        character,
        entry: earlier.entry,
        instead: own?.entry,
        ...remarksOf(earlier),
      } as const;
      // One that has come back since needs nothing more. Otherwise the refusal says which form has its place.
      if (!isTaken || earlier.entry === reverted?.entry)
        return provided(hasLeftSince ? [mustNotHaveLeft(earlier)] : [], [{ order }]);
    }
    const sentBack = returnedTo !== undefined && { movedTo: returnedTo, returned: true };
    return E.right(own ? [{ order: { type: "RevertEntry", character, entry: own.entry, ...sentBack } }] : []);
  });
};

/** A hit that left one character, and the entry by which it landed on the next, go back together or not at all. */
const hasLeftFor = (left: Made | undefined, landed: Made | undefined): boolean =>
  landed !== undefined && findEvent(left?.events ?? [], "EntryReverted")?.movedTo === landed.character;

/** Last first, since one may rest on another, unless each entry is on a character of its own. */
const takeBack = (entries: readonly Made[], draft: Draft): Planned<null> => {
  const apart = new Set(entries.map(({ character }) => character)).size === entries.length;
  const placed = [...entries.entries()];
  for (const [at, made] of apart ? placed : placed.reverse()) {
    if (hasLeftFor(made, entries[at + 1])) continue;
    const left = hasLeftFor(entries[at - 1], made) ? entries[at - 1] : undefined;
    const added = pipe(
      oppositeOf(made, draft.facts, left?.character),
      E.flatMap((steps) =>
        left && steps.length > 0
          ? E.map((back: Step[]) => [...steps, ...back])(oppositeOf(left, draft.facts))
          : E.right(steps),
      ),
      E.flatMap((steps) => draft.add(steps)),
    );
    if (E.isLeft(added)) return added;
  }
  return E.right(null);
};

/** An entry of the open session, on one of the player's characters or on whoever took their blood, as the player left it. */
const mustBePlayersOwn = (made: Made, facts: Facts): Planned<null> =>
  E.flatMap(sequelOf(made, facts), ([own]) => {
    const isTheirs = facts.plays?.includes(made.character) || findEvent(made.events, "BloodGained")?.takenFrom;
    const isHidden = known(facts, made.character).state.profile.npc;
    const isCurrent = own?.actor === facts.actor && made.session === facts.chronicle.session;
    return demand(Boolean(isTheirs) && !isHidden && isCurrent, { code: "forbidden", reason: "notYoursToUndo" });
  });

/** Adds the opposite of the latest action to a draft, and gives that action's id. */
export const takeBackLatest = (
  { type, expectedAction }: CommandOf<"UndoLatest" | "RedoLatest">,
  draft: Draft,
  mendsAny: boolean,
): Planned<string> => {
  const nothing = {
    code: "cannot-revert",
    reason: type === "UndoLatest" ? "nothingToRevert" : "nothingToPutBack",
  } as const;
  return pipe(
    fact(draft.facts, "latest"),
    E.tap((latest) =>
      demand(expectedAction === undefined || expectedAction === latest?.action, {
        code: "conflict",
        reason: "staleAction",
      }),
    ),
    E.flatMap((latest) => (latest ? E.right(latest) : refuse(nothing))),
    E.tap((latest) =>
      pipe(
        entriesAt(latest.entries, draft.facts),
        E.tap((entries) => allOf(entries.map((made) => sequelOf(made, draft.facts)))),
        E.tap((entries) => allOf(mendsAny ? [] : entries.map((made) => mustBePlayersOwn(made, draft.facts)))),
        E.flatMap((entries) => takeBack(entries, draft)),
      ),
    ),
    E.tap(() => demand(draft.steps.length > 0, nothing)),
    E.map(({ action }) => action),
  );
};
