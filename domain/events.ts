import { Condition, optionalProfileFields, profileFields, ProfilePart } from "./character/profile.ts";
import { Counts, Damage, Wound } from "./character/track.ts";
import {
  boolean,
  characterId,
  freeText,
  integer,
  list,
  named,
  nullable,
  oneOf,
  shape,
  string,
  type TypeOf,
  union,
  variant,
} from "./codec.ts";

// Stored for good. Events hold outcomes, so that folding them needs no rule.

export const OUTCOMES = ["dismiss", "torpor", "death", "apply", "upgrade"] as const;
export const Outcome = oneOf(...OUTCOMES);
export type Outcome = TypeOf<typeof Outcome>;

/** One entry of one character. */
export const EntryRef = shape({ character: characterId, entry: integer });
export type EntryRef = TypeOf<typeof EntryRef>;

/** Where a forgotten setting belongs: the character's latest entry then, and how many sessions had ended. */
const Then = shape({ entry: integer, sessions: integer });
export type Then = TypeOf<typeof Then>;

const settingFields = { reason: freeText, overridden: boolean, belongs: Then };

const Wounds = list(Wound);

const caseFields = { case: integer, damage: Damage, levels: integer };
export const Case = shape(caseFields);
export type Case = TypeOf<typeof Case>;

/** The blood spent so far under one turn label, by the entries from `since` on. `fight` is the chronicle's `countsFrom`. */
export const TurnCount = shape(
  { turn: freeText, session: nullable(integer), since: integer, spent: integer },
  { fight: integer },
);
export type TurnCount = TypeOf<typeof TurnCount>;

/** The fight, by its number, and the turn of it at which a status has lasted as long as it was meant to. */
export const Due = shape({ fight: integer, turn: integer });
export type Due = TypeOf<typeof Due>;

export const CharacterEvent = named(
  "CharacterEvent",
  union(
    variant("CharacterRegistered", { ...profileFields, blood: integer, track: Counts }, optionalProfileFields),
    // `willpower` is what a new rating adds to the points, or takes from them. `blood` is the same for a
    // registration that a retcon changes.
    variant("CharacterChanged", { from: ProfilePart, to: ProfilePart }, { willpower: integer, blood: integer }),
    // `levels` is 0 for a hit on a full track. `attackerCharacter` is whom `attacker` meant, where that is not their id.
    variant(
      "DamageApplied",
      { damage: Damage, levels: integer, hit: integer },
      { source: freeText, attacker: freeText, attackerCharacter: characterId, movedFrom: EntryRef, turn: freeText },
    ),
    variant("OverflowReferred", caseFields),
    variant("OverflowRuled", { ...caseFields, outcome: Outcome, dropped: integer }, { reason: freeText }),
    variant("LevelsUpgraded", { damage: Damage, hit: integer, replaced: Wounds }),
    variant("LevelsHealed", { healed: Wounds }, { reason: freeText }),
    // `perTurn` is the limit that was in force, on a spend that has one. `uncounted` marks one that shares the tally's
    // label and is no part of it.
    variant(
      "BloodSpent",
      { points: integer, purpose: freeText, tally: nullable(TurnCount) },
      { perTurn: integer, turn: freeText, spread: boolean, override: freeText, uncounted: boolean },
    ),
    variant("BloodGained", { points: integer, surplus: integer }, { source: freeText, takenFrom: EntryRef }),
    // `drawn` is what left the pool: all the points or, from a mortal, none.
    variant("BloodLost", { points: integer, drawn: integer }, { reason: freeText, givenTo: EntryRef }),
    variant("WakingPaid", { night: integer, due: integer, points: integer }, { hunting: boolean }),
    variant("WillpowerSpent", { points: integer }, { purpose: freeText }),
    variant("WillpowerRegained", { points: integer, surplus: integer }, { purpose: freeText }),
    // `overridden` marks one that is forgotten or put back behind a later entry which set the same thing. It leaves the
    // sheet alone.
    variant(
      "StatusSet",
      { status: freeText, was: boolean, on: boolean },
      { turns: integer, due: Due, ...settingFields },
    ),
    variant("ConditionSet", { from: Condition, to: Condition }, settingFields),
    variant("PainIgnored", { was: boolean, on: boolean }, settingFields),
    variant(
      "EntryReverted",
      { entry: integer, removed: Wounds, restored: Wounds, blood: integer },
      {
        tally: TurnCount,
        withdrawnCase: integer,
        reopenedCase: Case,
        condition: Condition,
        ignoringPain: boolean,
        status: shape({ status: freeText, on: boolean }, { due: Due }),
        willpower: integer,
        profile: ProfilePart,
        reason: freeText,
        movedTo: characterId,
        returned: boolean,
      },
    ),
    // The events of `entry` follow, as they fall now. `origin` is its first form, if it was put back before. With
    // `changed` they are a retcon's, and make a new form of it.
    variant("EntryReinstated", { entry: integer, origin: integer }, { reason: freeText, changed: boolean }),
    // Levels of a reverted entry that were no longer in its own boxes, taken from others of their type.
    variant("ShortfallRemoved", { entry: integer, removed: Wounds }),
  ),
);
export type CharacterEvent = TypeOf<typeof CharacterEvent>;

export const HouseRules = shape({ aggravatedBloodCost: integer, wakingBloodCost: integer }, { privateSheets: boolean });
export type HouseRules = TypeOf<typeof HouseRules>;

/** Where a character's stream ended. `hash` is the start of its hash: enough to name a stream that was rewritten. */
const SealedHead = shape({ character: characterId, revision: integer, hash: string });
type SealedHead = TypeOf<typeof SealedHead>;

export const ChronicleEvent = named(
  "ChronicleEvent",
  union(
    variant("ChronicleCreated", { name: string, houseRules: HouseRules }),
    variant("ChronicleClosed", {}),
    variant("ChronicleReopened", {}),
    variant("HouseRulesSet", { houseRules: HouseRules }),
    variant("SessionStarted", { number: integer }, { title: freeText }),
    // `digest` covers the heads' whole hashes, and the seal before.
    variant("SessionEnded", { number: integer, heads: list(SealedHead), digest: string }),
    variant(
      "NightStarted",
      { night: integer, nights: integer, due: integer, except: list(characterId) },
      { hunting: boolean },
    ),
    // Of one `entry`, a character's or else the chronicle's own. Without that, of a person's name.
    variant("TextErased", { standIn: string }, { character: characterId, entry: integer }),
    variant("NightResumed", { night: integer }),
    variant("NightCompleted", { night: integer }),
    variant("TurnSet", { turn: nullable(integer) }, { title: freeText, sameFight: boolean }),
  ),
);
export type ChronicleEvent = TypeOf<typeof ChronicleEvent>;

export type EventOf<T extends (CharacterEvent | ChronicleEvent)["type"]> = Extract<
  CharacterEvent | ChronicleEvent,
  { type: T }
>;

export const findEvent = <E extends { readonly type: string }, T extends E["type"]>(
  events: readonly E[],
  type: T,
): Extract<E, { type: T }> | undefined => events.find((event): event is Extract<E, { type: T }> => event.type === type);
