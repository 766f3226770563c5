import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { ReplacementOf } from "../commands.ts";
import type { CharacterEvent } from "../events.ts";
import { type Decision, demand } from "../refusal.ts";
import { type Guard, mustBeAlive } from "./guards.ts";
import type { RuleContext } from "./context.ts";
import type { Character } from "./state.ts";

// Willpower is only counted. It rolls and grants nothing.

const mustHaveWillpower: Guard = ({ profile: { willpower = 0, name } }) =>
  demand(willpower > 0, { code: "not-allowed", reason: "noWillpower", name });

export const spendWillpower = (
  { points, purpose }: ReplacementOf<"SpendWillpower">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> =>
  pipe(
    E.right(character),
    E.tap(mustBeAlive(context)),
    E.tap(mustHaveWillpower),
    E.tap(({ willpower: left = 0 }) =>
      demand(points <= left, { code: "not-allowed", reason: "notEnoughWillpower", points, left }),
    ),
    E.map(() => [{ type: "WillpowerSpent", points, purpose }]),
  );

/** Fills up to the rating, and records what it could not hold. */
export const regainWillpower = (
  command: ReplacementOf<"RegainWillpower">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> =>
  pipe(
    E.right(character),
    E.tap(mustBeAlive(context)),
    E.tap(mustHaveWillpower),
    E.map(({ profile: { willpower: max = 0 }, willpower = 0 }) => {
      const points = Math.min(command.points, Math.max(0, max - willpower));
      return [{ type: "WillpowerRegained", points, surplus: command.points - points, purpose: command.purpose }];
    }),
  );

/** What a new rating does to the points: a new dot comes filled, and a lower rating keeps all that it can hold. */
export const pointsWithRating = (rating: number, { profile: { willpower: old = 0 }, willpower = 0 }: Character) =>
  rating > old ? rating - old : Math.min(0, rating - willpower);
