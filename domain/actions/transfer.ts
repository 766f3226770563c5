import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { nextEntry } from "../character/state.ts";
import { otherHalfOf } from "../character/transfer.ts";
import type { GroupMember, StepCommandOf, EntryRef } from "../commands.ts";
import { findEvent } from "../events.ts";
import { idOf } from "../ids.ts";
import { demand, refuse } from "../refusal.ts";
import { type Facts, known, type Planned, needCharacters } from "./facts.ts";
import { type Past, pastAt } from "./past.ts";
import type { Step } from "./step.ts";

// A transfer is two entries that name each other. Whatever mends one mends the other, so blood is never made or unmade.

const nextEntryOf = (character: string, facts: Facts): EntryRef => ({
  character,
  entry: nextEntry(known(facts, character).state),
});

/** Blood leaves one character and enters another. */
export const transferBlood = (
  { to, harm, expectedEntry, ...both }: Extract<GroupMember, { type: "TransferBlood" }>,
  facts: Facts,
): Planned<Step[]> =>
  pipe(
    demand(to !== both.character, { code: "invalid", reason: "ownBlood" }),
    E.flatMap(() => needCharacters(facts, [both, { character: to }])),
    E.map(() => [
      { order: { ...both, harm, expectedEntry, givenTo: nextEntryOf(to, facts) } },
      { order: { ...both, character: to, takenFrom: nextEntryOf(both.character, facts) } },
    ]),
  );

export type OtherHalf = Past & EntryRef;

/** The other half as it stands now, if this entry is half of a transfer. An abandoned transfer never got one. */
export const otherHalf = (character: string, past: Past | undefined, facts: Facts): Planned<OtherHalf | undefined> => {
  const place = past && otherHalfOf(past.events);
  if (!past || !place) return E.right(undefined);
  return E.flatMap(pastAt(facts, place), (other) => {
    const back = other && otherHalfOf(other.events);
    return other && back?.character === character && back.entry === past.origin
      ? E.right({ ...other, character: place.character })
      : refuse({ code: "cannot-revert", reason: "transferAbandoned", entry: past.entry });
  });
};

type Mend = StepCommandOf<"RevertEntry" | "ReinstateEntry" | "CorrectEntry">;

const onOther = <M extends Mend>(order: M, { character, entry }: OtherHalf): M => ({
  ...order,
  character,
  entry,
  expectedEntry: undefined,
});

/** A reversal or a reinstatement, and the same for the other half if there is one. */
export const onBothHalves = (order: Mend, other: OtherHalf | undefined): Step[] =>
  other ? [{ order }, { order: onOther(order, other), follows: true }] : [{ order }];

/** Only a transfer between the same two can stand in for a transfer, and it stands in for nothing else. */
export const correctBothHalves = (
  order: StepCommandOf<"CorrectEntry">,
  other: OtherHalf | undefined,
  facts: Facts,
): Planned<Step[]> => {
  if (!other) return E.right([{ order }]);
  const misfit = refuse({ code: "not-allowed", reason: "halfOfTransfer", entry: order.entry });
  if (order.with.type !== "TransferBlood") return misfit;
  const { to, ...replacement } = order.with;
  const isTaker = findEvent(other.events, "BloodLost") !== undefined;
  const taker = isTaker ? order.character : other.character;
  if (to !== undefined && ![taker, idOf(known(facts, taker).state.profile.name)].includes(idOf(to))) return misfit;
  const half = (mend: StepCommandOf<"CorrectEntry">, partner: string): StepCommandOf<"CorrectEntry"> => ({
    ...mend,
    with: replacement,
    ...(mend.character === taker
      ? { takenFrom: nextEntryOf(partner, facts) }
      : { givenTo: nextEntryOf(partner, facts) }),
  });
  return E.right([
    { order: half(order, other.character) },
    { order: half(onOther(order, other), order.character), follows: true },
  ]);
};
