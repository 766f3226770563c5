import * as E from "fp-ts/lib/Either.js";
import type { StepCommandOf } from "../commands.ts";
import type { CharacterEvent, Due, EventOf } from "../events.ts";
import { normalise } from "../ids.ts";
import type { Decision } from "../refusal.ts";
import type { DecisionContext } from "./context.ts";
import { mustBeInRange, wouldNotFit } from "./guards.ts";
import { type Character, evolve, FRENZY, STAKED } from "./state.ts";

/** The two statuses that have an effect are stored under one name, whichever language they were typed in. */
const WITH_EFFECT = new Map([
  ["staked", STAKED],
  ["estacado", STAKED],
  ["estacada", STAKED],
  ["frenzy", FRENZY],
  ["frenesi", FRENZY],
]);

export const statusNamed = (typed: string): string => {
  const label = typed.trim().replace(/\s+/g, " ");
  return WITH_EFFECT.get(normalise(label)) ?? label;
};

/** Case and accents make no other status: one that is on keeps its spelling. */
export const statusSet = (label: string, on: boolean, { statuses = [] }: Character): EventOf<"StatusSet"> => {
  const held = statuses.find((status) => normalise(status) === normalise(label));
  return { type: "StatusSet", status: held ?? label, was: held !== undefined, on };
};

type Clock = Pick<DecisionContext, "turn" | "fights">;

/** Turns pass only in a fight, so between fights they are those of the next. */
const dueAfter = (turns: number, { turn, fights = 0 }: Clock): Due =>
  turn === undefined ? { fight: fights + 1, turn: 1 + turns } : { fight: fights, turn: turn + turns };

export const setStatus = (
  { status, on, turns, reason }: StepCommandOf<"SetStatus">,
  character: Character,
  clock: Clock,
): Decision<CharacterEvent[]> => {
  const lasting = on && turns !== undefined && { turns, due: dueAfter(turns, clock) };
  const event = { ...statusSet(statusNamed(status), on, character), ...lasting, reason };
  return E.as(mustBeInRange(evolve(character, event), wouldNotFit), [event]);
};

/** The turns that a status has left. At 0 it is due, as it is once its fight has ended. Nothing takes it off by itself. */
export const turnsLeft = (due: Due, { turn, fights = 0 }: Clock): number => {
  if (fights < due.fight) return due.turn - 1;
  return fights === due.fight && turn !== undefined ? Math.max(0, due.turn - turn) : 0;
};
