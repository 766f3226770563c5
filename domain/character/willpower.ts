import type { ReplacementOf } from "../commands.ts";
import type { CharacterEvent } from "../events.ts";
import { type Decision, demand, provided } from "../refusal.ts";
import { mustBeAlive } from "./guards.ts";
import type { RuleContext } from "./context.ts";
import type { Character } from "./state.ts";

// Willpower is only counted. It rolls and grants nothing.

const mustHaveWillpower = ({ profile: { willpower = 0, name } }: Character): Decision<null> =>
  demand(willpower > 0, { code: "not-allowed", reason: "noWillpower", name });

export const spendWillpower = (
  { points, purpose }: ReplacementOf<"SpendWillpower">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const left = character.willpower ?? 0;
  return provided(
    [
      mustBeAlive(character, context),
      mustHaveWillpower(character),
      demand(points <= left, { code: "not-allowed", reason: "notEnoughWillpower", points, left }),
    ],
    [{ type: "WillpowerSpent", points, purpose }],
  );
};

/** Fills up to the rating, and records what it could not hold. */
export const regainWillpower = (
  command: ReplacementOf<"RegainWillpower">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const points = Math.min(command.points, Math.max(0, (character.profile.willpower ?? 0) - (character.willpower ?? 0)));
  return provided(
    [mustBeAlive(character, context), mustHaveWillpower(character)],
    [{ type: "WillpowerRegained", points, surplus: command.points - points, purpose: command.purpose }],
  );
};

/** What a new rating does to the points: a new dot comes filled, and a lower rating keeps all that it can hold. */
export const pointsWithRating = (rating: number, { profile: { willpower: old = 0 }, willpower = 0 }: Character) =>
  rating > old ? rating - old : Math.min(0, rating - willpower);
