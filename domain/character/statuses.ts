import * as E from "fp-ts/lib/Either.js";
import type { StepCommandOf } from "../commands.ts";
import type { CharacterEvent, EventOf } from "../events.ts";
import { normalise } from "../ids.ts";
import type { Decision } from "../refusal.ts";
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

export const setStatus = (
  { status, on, reason }: StepCommandOf<"SetStatus">,
  character: Character,
): Decision<CharacterEvent[]> => {
  const event = { ...statusSet(statusNamed(status), on, character), reason };
  return E.as(mustBeInRange(evolve(character, event), wouldNotFit), [event]);
};
