import * as E from "fp-ts/lib/Either.js";
import type { Condition } from "./character/profile.ts";
import type { Damage } from "./character/track.ts";
import type { Codec, Fault } from "./codec.ts";

/** How a character would be out of range. */
export type Misfit =
  | { readonly what: "boxes"; readonly boxes: number; readonly limit: number }
  | { readonly what: "track"; readonly levels: number; readonly boxes: number }
  | { readonly what: "blood"; readonly blood: number; readonly max: number }
  | { readonly what: "reserve"; readonly reserve: number; readonly max: number }
  | { readonly what: "willpower"; readonly points: number; readonly max: number }
  | { readonly what: "statuses"; readonly limit: number }
  | { readonly what: "torpor" };

/** What keeps a character from acting. `aggravated` is incapacitated with nothing that blood could heal. */
export type Hindrance = "torpor" | "staked" | "incapacitated" | "aggravated";

interface OwnReasons {
  malformed: { code: "invalid"; faults: readonly Fault[] };
  nothingGiven: { code: "invalid" };
  notOfThisKind: { code: "invalid"; field: string; kind: "ghoul" | "mortal" };
  badOpening: { code: "invalid"; misfit: Misfit };
  unknownChronicle: { code: "not-found" };
  unknownCharacter: { code: "not-found" };
  unknownSession: { code: "not-found"; session: number };
  unknownCase: { code: "not-found"; case: number; open: readonly number[] };
  unknownEntry: { code: "not-found"; entry: number; latest: number };
  chronicleExists: { code: "already-exists"; name: string };
  characterExists: { code: "already-exists"; name: string };
  sessionExists: { code: "already-exists"; session: number; next: number };
  staleEntry: { code: "conflict"; expected: number; latest: number };
  notEnoughBlood: { code: "not-enough-blood"; points: number; blood: number; reserve: number; max?: number };
  turnLimit: { code: "turn-limit"; points: number; spent: number; limit: number };
  turnTooOld: { code: "turn-limit"; turn: number; kept: number };
  notInThisFight: { code: "forbidden"; turn: number };
  staleTurn: { code: "conflict"; turn: number | null };
  notYoursToUndo: { code: "forbidden" };
  nothingToHeal: { code: "nothing-to-heal"; points: number; healable: number; aggravated: number };
  nothingToRecover: { code: "nothing-to-heal"; levels: number; present: number; damage: Damage };
  dead: { code: "character-dead"; name: string };
  deadNotTorpid: { code: "character-dead"; name: string };
  chronicleFull: { code: "not-allowed"; limit: number };
  noPool: { code: "not-allowed"; name: string };
  cannotAct: { code: "not-allowed"; name: string; condition: Condition; hindrances: readonly Hindrance[] };
  wouldNotFit: { code: "not-allowed"; misfit: Misfit };
  closed: { code: "not-allowed" };
  notClosed: { code: "not-allowed" };
  noOpenSession: { code: "not-allowed" };
  noMoreSessions: { code: "not-allowed"; limit: number };
  notCharged: { code: "not-allowed" };
  nothingToRevert: { code: "cannot-revert" };
  neverReverted: { code: "cannot-revert"; entry: number; what: "registration" | "reversal" };
  alreadyReverted: { code: "cannot-revert"; entry: number; by: number };
  rulingStands: { code: "cannot-revert"; entry: number; ruling: number };
  changedSince: { code: "cannot-revert"; entry: number; fields: readonly string[] };
  alreadyGone: { code: "cannot-revert"; entry: number; damage: Damage; levels: number };
  outOfRange: { code: "cannot-revert"; entry: number; misfit: Misfit };
  nothingToPutBack: { code: "cannot-revert" };
  stillStands: { code: "cannot-revert"; entry: number };
  replacementStands: { code: "cannot-revert"; entry: number; by: number };
  movedAway: { code: "cannot-revert"; entry: number; to: string };
  caseClosed: { code: "cannot-revert"; entry: number; case: number };
  nothingToClear: { code: "cannot-revert"; entry: number; damage: Damage };
  noRoomToPutBack: { code: "cannot-revert"; entry: number; misfit: Misfit };
  notYourEntry: { code: "forbidden" };
  notAHit: { code: "not-allowed" | "not-found" };
  sameCharacter: { code: "invalid" };
  ownBlood: { code: "invalid" };
  notThatMuchBlood: { code: "not-enough-blood"; name: string; points: number; blood: number };
  notATransfer: { code: "not-allowed" };
  halfOfTransfer: { code: "not-allowed"; entry: number };
  transferAbandoned: { code: "cannot-revert"; entry: number };
  noWillpower: { code: "not-allowed"; name: string };
  notEnoughWillpower: { code: "not-allowed"; points: number; left: number };
  tooManyCases: { code: "not-allowed"; name: string; limit: number };
  needsPlan: { code: "invalid"; type: string };
  staleAction: { code: "conflict" };
  unclearSupposition: { code: "invalid" };
  cannotStandIn: { code: "invalid"; type: string };
  sessionStillOpen: { code: "invalid"; session: number };
  untilTooEarly: { code: "invalid" };
  tooFarBack: { code: "invalid"; entries: number; limit: number };
  retconTooLarge: { code: "not-allowed"; mends: number; limit: number };
  nothingToRetcon: { code: "not-allowed" };
  cannotCarry: { code: "cannot-revert" };
  groupSize: { code: "invalid" };
}

/** Each reason to refuse: its public code, and the facts that its wording needs. */
export interface Reasons extends OwnReasons {
  /** `place` counts a group's commands from 1. */
  inGroup: { code: OwnReasons[keyof OwnReasons]["code"]; place: number; refusal: Refusal };
  /** The mend of a transfer, refused on the character that the command did not name. */
  onOtherHalf: { code: OwnReasons[keyof OwnReasons]["code"]; name: string; refusal: Refusal };
}

export type Refusal<R extends keyof Reasons = keyof Reasons> = {
  [K in R]: { readonly reason: K } & Readonly<Reasons[K]>;
}[R];

export type Decision<A> = E.Either<Refusal, A>;

export const refuse = (refusal: Refusal): Decision<never> => E.left(refusal);

export const demand = (holds: boolean, otherwise: Refusal): Decision<null> =>
  holds ? E.right(null) : E.left(otherwise);

/** The outcome if every check passes, and otherwise the first refusal. */
export const provided = <A, L = Refusal>(checks: readonly E.Either<L, unknown>[], outcome: A): E.Either<L, A> =>
  checks.find(E.isLeft) ?? E.right(outcome);

export const decode = <A>(codec: Codec<A>, input: unknown): Decision<A> =>
  E.mapLeft((): Refusal => ({ code: "invalid", reason: "malformed", faults: codec.faults(input, []) }))(
    codec.decode(input),
  );
