import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { Fates, isRevertible, type Recorded, recordedAt } from "../character/history.ts";
import type { CommandOf, Place } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, refuse } from "../refusal.ts";
import { fact, type Facts, known, type Planned, needCharacters } from "./facts.ts";
import { remarksOf } from "./mend.ts";
import type { Draft, Step } from "./step.ts";

// An undo is the opposite of an action, and a redo is the opposite of an undo: one mechanism serves both.

export type Made = Recorded & Place;

/** The entries at these places, with history enough to tell what became of them and of those that they took back. */
export const entriesAt = (places: readonly Place[], facts: Facts): Planned<Made[]> => {
  const made = places.flatMap((place) => {
    const recorded = recordedAt(known(facts, place.character).history, place.entry);
    return recorded ? { ...recorded, ...place } : [];
  });
  const takenBack = made.map(({ character, events }) => ({
    character,
    from: findEvent(events, "EntryReverted")?.entry,
  }));
  return E.as(
    needCharacters(facts, [...places.map(({ character, entry }) => ({ character, from: entry })), ...takenBack]),
    made,
  );
};

/** Takes back what an entry did, and puts back what it took back. No step, if later entries have seen to that. */
export const oppositeOf = ({ character, entry, events }: Made, facts: Facts, returnedTo?: string): Step[] => {
  const { state, history } = known(facts, character);
  if (findEvent(events, "CharacterRegistered")) {
    return state.profile.retired ? [] : [{ order: { type: "ChangeCharacter", character, retired: true } }];
  }
  const fates = new Fates(history);
  if (isRevertible(events) && !fates.stands(entry)) return [];
  const own = isRevertible(events) ? fates.of(entry)?.entry : undefined;
  const reverted = findEvent(events, "EntryReverted");
  const earlier = reverted && fates.of(reverted.entry);
  const hasMovedSince = earlier?.endedUpOn !== undefined && reverted?.movedTo === undefined;
  if (earlier?.revertedBy != null && (earlier.replacedBy ?? own) === own && !hasMovedSince) {
    return [
      { order: { type: "ReinstateEntry", character, entry: earlier.entry, instead: own, ...remarksOf(earlier) } },
    ];
  }
  const sentBack = returnedTo !== undefined && { movedTo: returnedTo, returned: true };
  return own === undefined ? [] : [{ order: { type: "RevertEntry", character, entry: own, ...sentBack } }];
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
    const steps = oppositeOf(made, draft.facts, left?.character);
    const added = draft.add(left && steps.length > 0 ? [...steps, ...oppositeOf(left, draft.facts)] : steps);
    if (E.isLeft(added)) return added;
  }
  return E.right(null);
};

/** Adds the opposite of the latest action to a draft, and gives that action's id. */
export const takeBackLatest = (
  { type, expectedAction }: CommandOf<"UndoLatest" | "RedoLatest">,
  draft: Draft,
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
    E.tap((latest) => E.flatMap(entriesAt(latest.entries, draft.facts), (entries) => takeBack(entries, draft))),
    E.tap(() => demand(draft.steps.length > 0, nothing)),
    E.map(({ action }) => action),
  );
};
