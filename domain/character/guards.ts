import * as E from "fp-ts/lib/Either.js";
import { LIMITS } from "../limits.ts";
import { type Decision, demand, type Misfit, type Refusal } from "../refusal.ts";
import type { Moment } from "./situation.ts";
import { canAct, type Character } from "./state.ts";
import { boxCount } from "./track.ts";

export type Guard = (character: Character) => Decision<null>;

export const mustBeAlive =
  (moment: Moment): Guard =>
  ({ condition, profile: { name } }) =>
    demand(moment.correcting || condition !== "dead", { code: "character-dead", reason: "dead", name });

export const mustBeAbleToAct =
  (moment: Moment, override: string | undefined): Guard =>
  (character) =>
    demand(moment.correcting || override !== undefined || canAct(character), {
      code: "not-allowed",
      reason: "cannotAct",
      name: character.profile.name,
      condition: character.condition,
    });

export const mustHavePool: Guard = ({ profile: { kind, name } }) =>
  demand(kind !== "mortal", { code: "not-allowed", reason: "noPool", name });

/** Only waking may touch the reserve. A correction may always spend again what it gave back. */
export const mustAfford =
  (points: number, moment: Moment): Guard =>
  ({ blood, profile: { bloodReserve: reserve } }) =>
    demand(points <= Math.max(blood - reserve, moment.refunded), {
      code: "not-enough-blood",
      reason: "notEnoughBlood",
      points,
      blood,
      reserve,
    });

const misfitOf = ({ profile, track, blood, condition }: Character): Misfit | null => {
  const boxes = boxCount(profile.boxes);
  const max = profile.bloodMax;
  if (boxes > LIMITS.boxes) return { what: "boxes", boxes, limit: LIMITS.boxes };
  if (track.length > boxes) return { what: "track", levels: track.length, boxes };
  if (blood < 0 || blood > max) return { what: "blood", blood, max };
  if (profile.bloodReserve > max) return { what: "reserve", reserve: profile.bloodReserve, max };
  if (condition === "torpor" && profile.kind !== "vampire") return { what: "torpor" };
  return null;
};

/** The invariants of a sheet, for the decisions that do not keep them by construction. */
export const mustBeInRange = (character: Character, otherwise: (misfit: Misfit) => Refusal): Decision<null> => {
  const misfit = misfitOf(character);
  return misfit ? E.left(otherwise(misfit)) : E.right(null);
};

export const wouldNotFit = (misfit: Misfit): Refusal => ({ code: "not-allowed", reason: "wouldNotFit", misfit });
