import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { Fates, isRevertible, type Recorded, recordedAt } from "../character/history.ts";
import type { CommandOf, Place } from "../commands.ts";
import { findEvent } from "../events.ts";
import { demand, refuse } from "../refusal.ts";
import { type EarlierAction, fact, type Facts, known, type Planned, reach } from "./facts.ts";
import { remarksOf } from "./mend.ts";
import type { Step } from "./step.ts";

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
    reach(facts, [...places.map(({ character, entry }) => ({ character, from: entry })), ...takenBack]),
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
export const hasLeftFor = (left: Made | undefined, landed: Made | undefined): boolean =>
  landed !== undefined && findEvent(left?.events ?? [], "EntryReverted")?.movedTo === landed.character;

/** The steps that take back some entries: last first, unless each is on a character of its own. */
const oppositeOfAll = (entries: readonly Made[], facts: Facts): Step[] => {
  const parts = entries.map((made, at) => {
    const before = entries[at - 1];
    if (hasLeftFor(made, entries[at + 1])) return [];
    if (!before || !hasLeftFor(before, made)) return oppositeOf(made, facts);
    const leaves = oppositeOf(made, facts, before.character);
    return leaves.length === 0 ? [] : [...leaves, ...oppositeOf(before, facts)];
  });
  const apart = new Set(entries.map(({ character }) => character)).size === entries.length;
  return (apart ? parts : parts.reverse()).flat();
};

export const takeBackLatest = (
  { type, expectedAction }: CommandOf<"UndoLatest" | "RedoLatest">,
  facts: Facts,
): Planned<{ steps: Step[]; reverses: string }> => {
  const nothing = refuse({
    code: "cannot-revert",
    reason: type === "UndoLatest" ? "nothingToRevert" : "nothingToPutBack",
  });
  const mustBeExpected = (latest: EarlierAction | null) =>
    demand(expectedAction === undefined || expectedAction === latest?.action, {
      code: "conflict",
      reason: "staleAction",
    });
  return pipe(
    fact(facts, "latest"),
    E.tap(mustBeExpected),
    E.flatMap((latest) =>
      latest === null
        ? nothing
        : E.flatMap(entriesAt(latest.entries, facts), (entries) => {
            const steps = oppositeOfAll(entries, facts);
            return steps.length === 0 ? nothing : E.right({ steps, reverses: latest.action });
          }),
    ),
  );
};
