import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { Recorded } from "../character/history.ts";
import { entriesFrom, type Facts, isNeed, known, type Planned } from "./facts.ts";
import { type ActionStarted, sharing } from "./marks.ts";
import { type DecidedStep, decideStep, type Step } from "./step.ts";
import { type Made, oppositeOf } from "./undo.ts";

// How an action goes on in a store that appends to one stream at a time. Anyone may be finishing it, several at once,
// so each answer here follows from the character's stream alone, and "blocked", once true, stays true.

export interface OpenAction {
  /** The chronicle's entry that started it. */
  readonly action: number;
  readonly started: ActionStarted;
}

export type Progress =
  | { readonly is: "written"; readonly made: Made }
  | { readonly is: "due"; readonly step: DecidedStep }
  | { readonly is: "blocked" };

const BLOCKED: Planned<Progress> = E.right({ is: "blocked" });

const attempt = (step: Step | undefined, facts: Facts): Planned<Progress> =>
  step
    ? pipe(
        decideStep(step, { ...facts, mendsAny: true, room: Infinity }),
        E.match(
          (obstacle) => (isNeed(obstacle) ? E.left(obstacle) : BLOCKED),
          (decided) => E.right({ is: "due", step: decided }),
        ),
      )
    : BLOCKED;

const writtenIn = (
  entries: readonly Recorded[],
  { action }: OpenAction,
  nth: number,
  character: string,
): Planned<Progress> | undefined => {
  const recorded = entries.find((each) => each.action === action && each.step === nth);
  return recorded && E.right({ is: "written", made: { ...recorded, character } });
};

/**
 * A command that was already on its way when the action started may get to a character first. A step is decided again
 * over one such entry, unless it refers to other entries. Over two it is not, as the second could lift a refusal that
 * another finisher has acted on.
 */
export const progressOf = (open: OpenAction, nth: number, facts: Facts): Planned<Progress> => {
  const { steps, shared, reverses } = open.started;
  const step = steps[nth];
  if (!step) return BLOCKED;
  const { order, after } = step;
  const { character } = order;
  const first = steps.find((each) => each.order.character === character) ?? step;
  const refers =
    reverses !== undefined ||
    ["entry", "case", "carried"].some((field) => field in order) ||
    order.type === "TransferBlood";
  const leeway = refers ? 0 : 1;
  return E.flatMap(
    entriesFrom(facts, character, first.after + 1),
    (since) =>
      writtenIn(since, open, nth, character) ??
      (known(facts, character).state.entry - after > leeway ? BLOCKED : attempt(sharing(step, shared), facts)),
  );
};

/** Takes back a step of an action that is blocked, as its step number `nth`. Nothing has been written on top of it. */
export const retreatOf = (open: OpenAction, nth: number, made: Made, facts: Facts): Planned<Progress> =>
  E.flatMap(
    entriesFrom(facts, made.character, made.entry),
    (since) =>
      writtenIn(since, open, nth, made.character) ??
      E.flatMap(oppositeOf(made, facts), ([step]) => attempt(step, facts)),
  );
