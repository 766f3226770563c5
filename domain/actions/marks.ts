import * as c from "../codec.ts";
import { StepCommand, type EntryRef } from "../commands.ts";
import { PlacesErased } from "../erasure.ts";
import { ChronicleEvent, findEvent } from "../events.ts";
import type { ActionPlan } from "./plan.ts";
import type { Step } from "./step.ts";

// An action of several entries stands between two marks in the chronicle's stream. That stream's revision puts such
// actions in one order, and the first mark holds all that anyone needs to finish one.

/** What a command says once for all its steps. */
const Shared = c.shape(
  {},
  { note: c.freeText, secret: c.secret("private", c.string), occurredAt: c.string, reason: c.freeText },
);
export type Shared = c.TypeOf<typeof Shared>;

/** `after` is the character's latest entry when the step was decided. */
const StoredStep = c.shape({ order: StepCommand, session: c.nullable(c.integer), after: c.integer });

export const ActionMark = c.union(
  c.variant(
    "ActionStarted",
    { commandId: c.string, steps: c.list(StoredStep), shared: Shared },
    { reverses: c.string },
  ),
  // `entries` has the number of each step's entry. An abandoned action has none: its steps were taken back. `cutOff`
  // says that another than its sender finished it.
  c.variant(
    "ActionEnded",
    { outcome: c.oneOf("done", "abandoned"), entries: c.list(c.integer) },
    { reverses: c.string, cutOff: c.boolean },
  ),
);
export type ActionMark = c.TypeOf<typeof ActionMark>;
export type ActionStarted = Extract<ActionMark, { type: "ActionStarted" }>;
export type ActionEnded = Extract<ActionMark, { type: "ActionEnded" }>;

/** All that a chronicle's stream holds. */
export const ChronicleRecord = c.either(ChronicleEvent, c.either(ActionMark, PlacesErased));
export type ChronicleRecord = c.TypeOf<typeof ChronicleRecord>;

export const isChronicleEvent = (event: ChronicleRecord): event is ChronicleEvent =>
  event.type !== "ActionStarted" && event.type !== "ActionEnded" && event.type !== "PlacesErased";

/** The id of the action that an entry begins: a character's entry, or one of the chronicle's. */
export const actionAt = (character: string | null, entry: number): string =>
  character === null ? `action:${entry}` : `${character}#${entry}`;

const takesReason = (order: StepCommand) => order.type === "RevertEntry" || order.type === "ReinstateEntry";

export const sharing = (step: Step, { note, secret, occurredAt, reason }: Shared): Step => {
  if ((note ?? secret ?? occurredAt ?? reason) === undefined) return step;
  const order = {
    ...step.order,
    note: step.order.note ?? note,
    secret: step.order.secret ?? secret,
    occurredAt: step.order.occurredAt ?? occurredAt,
  };
  return { ...step, order: takesReason(order) ? { ...order, reason: order.reason ?? reason } : order };
};

/** A long note on a night of thousands is stored once, and not once for each step. */
const unshared = (order: StepCommand, { note, secret, occurredAt, reason }: Shared): StepCommand => {
  const own = (value: string | undefined, shared: string | undefined) => (value === shared ? undefined : value);
  const rest = {
    ...order,
    note: own(order.note, note),
    secret: own(order.secret, secret),
    occurredAt: own(order.occurredAt, occurredAt),
  };
  return takesReason(rest) ? { ...rest, reason: own(rest.reason, reason) } : rest;
};

export const startMark = (commandId: string, { steps, shared = {}, reverses }: ActionPlan): ActionStarted => ({
  type: "ActionStarted",
  commandId,
  steps: steps.map(({ order, session, before }) => ({ order: unshared(order, shared), session, after: before.entry })),
  shared,
  reverses,
});

/** The entry that closes the one given. `entries` is null for an action that is abandoned. */
export const endOf = (
  start: readonly ChronicleRecord[],
  entries: readonly number[] | null,
  cutOff?: true,
): ChronicleRecord[] => {
  const night = (findEvent(start, "NightStarted") ?? findEvent(start, "NightResumed"))?.night;
  const ended: ActionEnded = entries
    ? { type: "ActionEnded", outcome: "done", entries, reverses: findEvent(start, "ActionStarted")?.reverses, cutOff }
    : { type: "ActionEnded", outcome: "abandoned", entries: [] };
  return night === undefined ? [ended] : [{ type: "NightCompleted", night }, ended];
};

/** Where the steps of an action that is done were written. */
export const placesOf = ({ steps }: ActionStarted, { entries }: ActionEnded): EntryRef[] =>
  entries.map((entry, nth) => ({ character: steps[nth]?.order.character ?? "", entry }));
