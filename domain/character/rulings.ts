import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { StepCommandOf, Outcome } from "../commands.ts";
import type { Case, CharacterEvent } from "../events.ts";
import { type Decision, refuse } from "../refusal.ts";
import { mustBeInRange, wouldNotFit } from "./guards.ts";
import type { Condition } from "./profile.ts";
import { type Character, freeBoxes } from "./state.ts";
import { severity } from "./track.ts";

interface Consequence {
  readonly events: readonly CharacterEvent[];
  /** How many of the excess levels reach the track. */
  readonly used: number;
}

const NOTHING: Consequence = { events: [], used: 0 };

const fall = ({ condition }: Character, to: Condition): Consequence => ({
  events: [{ type: "ConditionSet", from: condition, to }],
  used: 0,
});

const fillFreedBoxes = (character: Character, open: Case): Consequence => {
  const levels = Math.min(open.levels, freeBoxes(character));
  if (levels === 0) return NOTHING;
  return { events: [{ type: "DamageApplied", damage: open.damage, levels, hit: open.case }], used: levels };
};

/** One box gets worse for each excess level, from the bottom up: to lethal under bashing, else to the excess's type. */
const worsenLightestBoxes = ({ track }: Character, open: Case): Consequence => {
  const damage = open.damage === "bashing" ? "lethal" : open.damage;
  const replaced = track.filter((wound) => severity(wound.damage) < severity(damage)).slice(-open.levels);
  if (replaced.length === 0) return NOTHING;
  return { events: [{ type: "LevelsUpgraded", damage, hit: open.case, replaced }], used: replaced.length };
};

const CONSEQUENCES: Readonly<Record<Outcome, (character: Character, open: Case) => Consequence>> = {
  dismiss: () => NOTHING,
  torpor: (character) => fall(character, "torpor"),
  death: (character) => fall(character, "dead"),
  apply: fillFreedBoxes,
  upgrade: worsenLightestBoxes,
};

/** What an outcome would do. A sheet's preview and the ruling itself both come from here. */
export const consequenceOf = (character: Character, open: Case, outcome: Outcome): Decision<Consequence> => {
  const { kind, name } = character.profile;
  if (outcome === "torpor" && kind !== "vampire") return refuse(wouldNotFit({ what: "torpor" }));
  if (outcome === "torpor" && character.condition === "dead") {
    return refuse({ code: "character-dead", reason: "deadNotTorpid", name });
  }
  return E.right(CONSEQUENCES[outcome](character, open));
};

export const ruleOnOverflow = (
  { case: number, outcome, reason }: StepCommandOf<"RuleOnOverflow">,
  character: Character,
): Decision<CharacterEvent[]> => {
  const open = character.cases.find((candidate) => candidate.case === number);
  if (!open) {
    return refuse({ code: "not-found", reason: "unknownCase", case: number, open: character.cases.map((c) => c.case) });
  }
  return pipe(
    consequenceOf(character, open, outcome),
    E.map(({ events, used }) => [
      { type: "OverflowRuled", ...open, outcome, dropped: open.levels - used, reason },
      ...events,
    ]),
  );
};

export const setCondition = (
  { condition, reason }: StepCommandOf<"SetCondition">,
  character: Character,
): Decision<CharacterEvent[]> =>
  pipe(
    mustBeInRange({ ...character, condition }, wouldNotFit),
    E.map(() => [{ type: "ConditionSet", from: character.condition, to: condition, reason }]),
  );

export const ignorePain = (
  { on, reason }: StepCommandOf<"IgnorePain">,
  character: Character,
): Decision<CharacterEvent[]> => E.right([{ type: "PainIgnored", was: character.ignoringPain, on, reason }]);
