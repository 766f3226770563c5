import * as E from "fp-ts/lib/Either.js";
import { LIMITS } from "../limits.ts";
import { type Decision, demand, type Hindrance, type Misfit, type Refusal } from "../refusal.ts";
import type { RuleContext } from "./context.ts";
import { canAct, type Character, hasStatus, penaltyOf, STAKED } from "./state.ts";
import { boxCount } from "./track.ts";

export const mustBeAlive = ({ condition, profile: { name } }: Character, { correcting }: RuleContext): Decision<null> =>
  demand(correcting || condition !== "dead", { code: "character-dead", reason: "dead", name });

const hindrancesOf = (character: Character): Hindrance[] => {
  const hindrances: Hindrance[] = [];
  if (character.condition === "torpor") hindrances.push("torpor");
  if (hasStatus(character, STAKED)) hindrances.push("staked");
  if (penaltyOf(character) === null)
    hindrances.push(character.track.at(-1)?.damage === "aggravated" ? "aggravated" : "incapacitated");
  return hindrances;
};

export const mustBeAbleToAct = (character: Character, context: RuleContext, override?: string): Decision<null> =>
  demand(context.correcting || override !== undefined || canAct(character), {
    code: "not-allowed",
    reason: "cannotAct",
    name: character.profile.name,
    condition: character.condition,
    hindrances: hindrancesOf(character),
  });

export const mustHavePool = ({ profile: { kind, name } }: Character): Decision<null> =>
  demand(kind !== "mortal", { code: "not-allowed", reason: "noPool", name });

/** Only waking and an override may spend the reserve. A correction may always spend again what it gave back. */
export const mustAfford = (
  { points, override }: { readonly points: number; readonly override?: string },
  { blood, profile }: Character,
  context: RuleContext,
): Decision<null> => {
  const reserve = override === undefined ? profile.bloodReserve : 0;
  return demand(points <= Math.max(blood - reserve, context.refunded), {
    code: "not-enough-blood",
    reason: "notEnoughBlood",
    points,
    blood,
    reserve,
    // No feeding would be enough.
    ...(points > profile.bloodMax - reserve && { max: profile.bloodMax }),
  });
};

const misfitOf = ({ profile, track, blood, condition, willpower = 0, statuses = [] }: Character): Misfit | null => {
  const boxes = boxCount(profile.boxes);
  const max = profile.bloodMax;
  if (boxes > LIMITS.boxes) return { what: "boxes", boxes, limit: LIMITS.boxes };
  if (track.length > boxes) return { what: "track", levels: track.length, boxes };
  if (blood < 0 || blood > max) return { what: "blood", blood, max };
  if (profile.bloodReserve > max) return { what: "reserve", reserve: profile.bloodReserve, max };
  const rating = profile.willpower ?? 0;
  if (willpower < 0 || willpower > rating) return { what: "willpower", points: willpower, max: rating };
  if (statuses.length > LIMITS.statuses) return { what: "statuses", limit: LIMITS.statuses };
  if (condition === "torpor" && profile.kind !== "vampire") return { what: "torpor" };
  return null;
};

/** The invariants of a sheet, for the decisions that do not keep them by construction. */
export const mustBeInRange = (character: Character, otherwise: (misfit: Misfit) => Refusal): Decision<null> => {
  const misfit = misfitOf(character);
  return misfit ? E.left(otherwise(misfit)) : E.right(null);
};

export const wouldNotFit = (misfit: Misfit): Refusal => ({ code: "not-allowed", reason: "wouldNotFit", misfit });
