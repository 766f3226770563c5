import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isRevertible, type Recorded } from "../character/history.ts";
import type { StepCommandOf } from "../commands.ts";
import { type Decision, demand } from "../refusal.ts";
import { entryAt, type Facts, known, type Planned } from "./facts.ts";
import { lastTakenBack, latestStanding, type Past, pastAt } from "./past.ts";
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
  usual: (facts: Facts, character: string) => Planned<number | undefined>,
): Planned<Past | undefined> =>
  E.flatMap(entry === undefined ? usual(facts, character) : E.right(entry), (meant) =>
    meant === undefined ? E.right(undefined) : pastAt(facts, { character, entry: meant }),
  );

/** A player may take back only a character's latest entry. That is settled before any history is read. */
const mustBeLatest = ({ character, entry }: Naming, facts: Facts): Planned<null> => {
  if (facts.mendsAny) return E.right(null);
  const latest = known(facts, character).state.entry;
  return E.flatMap(entryAt(facts, { character, entry: latest }), (last) => {
    const isOwn = last?.actor === facts.actor && (entry !== undefined || isRevertible(last.events));
    const isNone = entry === undefined ? latest <= 1 : entry > latest;
    return demand(isNone || (isOwn && (entry ?? latest) === latest), { code: "forbidden", reason: "notYourEntry" });
  });
};

export const revertEntry = (order: StepCommandOf<"RevertEntry">, facts: Facts): Planned<Step[]> =>
  pipe(
    mustBeLatest(order, facts),
    E.flatMap(() => entryMeant(order, facts, latestStanding)),
    E.bindTo("past"),
    E.bindW("other", ({ past }) => otherHalf(order.character, past, facts)),
    E.map(({ past, other }) => onBothHalves({ ...order, entry: past?.entry ?? order.entry }, other)),
  );

/** An entry that stands in for another has its notes and its time, unless it is given its own. */
export const remarksOf = (past: Recorded | undefined, given: Pick<Past, "note" | "secret" | "occurredAt"> = {}) => ({
  note: given.note ?? past?.note,
  secret: given.secret ?? past?.secret,
  occurredAt: given.occurredAt ?? past?.occurredAt,
});

export const correctEntry = (order: StepCommandOf<"CorrectEntry">, facts: Facts): Planned<Step[]> =>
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

/** A hit that went to another character would count twice. */
export const mustNotHaveLeft = ({ entry, left }: Past): Decision<null> =>
  demand(!left, { code: "cannot-revert", reason: "movedAway", entry, to: left?.to ?? "" });

export const reinstateEntry = (order: StepCommandOf<"ReinstateEntry">, facts: Facts): Planned<Step[]> =>
  pipe(
    entryMeant(order, facts, lastTakenBack),
    E.tap((past) => (past ? mustNotHaveLeft(past) : E.right(null))),
    E.bindTo("past"),
    E.bindW("other", ({ past }) => otherHalf(order.character, past, facts)),
    E.map(({ past, other }) =>
      onBothHalves({ ...order, entry: past?.entry ?? order.entry, ...remarksOf(past, order) }, other),
    ),
  );
