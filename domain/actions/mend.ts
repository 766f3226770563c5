import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { type Fates, isRevertible, type Past } from "../character/history.ts";
import type { OrderOf } from "../commands.ts";
import { type Decision, demand, refuse } from "../refusal.ts";
import { type Facts, pastAt, type Planned, search } from "./facts.ts";
import type { Step } from "./step.ts";
import { correctBothHalves, onBothHalves, otherHalf } from "./transfer.ts";

// Which entry a mend means, and what it carries over from that entry.

interface Naming {
  readonly character: string;
  readonly entry?: number;
}

/** The entry that a command names or, if it names none, the one that `usual` finds. */
export const entryMeant = (
  { character, entry }: Naming,
  facts: Facts,
  usual: (fates: Fates) => Past | undefined,
): Planned<Past | undefined> =>
  entry === undefined ? search(facts, character, usual) : pastAt(facts, { character, entry });

export const revertEntry = (order: OrderOf<"RevertEntry">, facts: Facts): Planned<Step[]> =>
  pipe(
    entryMeant(order, facts, (fates) => fates.latest(({ events }) => isRevertible(events))),
    E.bindTo("past"),
    E.bindW("other", ({ past }) => otherHalf(order.character, past, facts)),
    E.map(({ past, other }) => onBothHalves({ ...order, entry: past?.entry ?? order.entry }, other)),
  );

/** An entry that stands in for another has its note and its time, unless it is given its own. */
export const remarksOf = (past: Past | undefined, given: Pick<Past, "note" | "occurredAt"> = {}) => ({
  note: given.note ?? past?.note,
  occurredAt: given.occurredAt ?? past?.occurredAt,
});

export const correctEntry = (order: OrderOf<"CorrectEntry">, facts: Facts): Planned<Step[]> =>
  pipe(
    pastAt(facts, order),
    E.bindTo("past"),
    E.bindW("other", ({ past }) => otherHalf(order.character, past, facts)),
    E.flatMap(({ past, other }) =>
      correctBothHalves(
        { ...order, entry: past?.entry ?? order.entry, ...(order.keep && remarksOf(past, order)) },
        other,
        facts,
      ),
    ),
  );

/** A hit that stands elsewhere, or in another form, would count twice. */
const mustBeVacant = ({ entry, endedUpOn, replacedBy }: Past): Decision<null> =>
  replacedBy === undefined
    ? demand(endedUpOn === undefined, { code: "cannot-revert", reason: "movedAway", entry, to: endedUpOn ?? "" })
    : refuse({ code: "cannot-revert", reason: "replacementStands", entry, by: replacedBy });

export const reinstateEntry = (order: OrderOf<"ReinstateEntry">, facts: Facts): Planned<Step[]> =>
  pipe(
    entryMeant(order, facts, (fates) => fates.lastTakenBack()),
    E.tap((past) => (past ? mustBeVacant(past) : E.right(null))),
    E.bindTo("past"),
    E.bindW("other", ({ past }) => otherHalf(order.character, past, facts)),
    E.map(({ past, other }) =>
      onBothHalves({ ...order, entry: past?.entry ?? order.entry, ...remarksOf(past, order) }, other),
    ),
  );
