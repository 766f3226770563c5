import { boolean, integer, list, nullable, shape, string, type TypeOf } from "../codec.ts";
import { Case, type CharacterEvent, Due, type EventOf, TurnCount } from "../events.ts";
import { Condition, Profile } from "./profile.ts";
import { boxCount, DAMAGES, erase, type Level, levelOfBox, mark, PENALTY, perLevel, Wound, wounds } from "./track.ts";
import { withCount } from "./turns.ts";

/** The state of the health-track aggregate. */
export const Character = shape(
  {
    /** The latest entry; 0 before registration. */
    entry: integer,
    profile: Profile,
    track: list(Wound),
    blood: integer,
    condition: Condition,
    ignoringPain: boolean,
    cases: list(Case),
    tally: nullable(TurnCount),
    /** The latest night charged, so that none is charged twice. */
    night: integer,
  },
  {
    /** In alphabetical order. */
    statuses: list(string),
    /** The points left. The rating is in the profile. */
    willpower: integer,
    /** By turn. */
    counts: list(TurnCount),
    /** The statuses that were put on for a number of turns. */
    timed: list(shape({ status: string, due: Due })),
  },
);
export type Character = TypeOf<typeof Character>;

export const STAKED = "staked";
export const FRENZY = "frenzy";

export const UNREGISTERED: Character = {
  entry: 0,
  profile: {
    name: "",
    kind: "mortal",
    generation: null,
    bloodMax: 0,
    bloodPerTurn: 0,
    bloodReserve: 0,
    boxes: perLevel(() => 1),
    npc: false,
    retired: false,
  },
  track: [],
  blood: 0,
  condition: "active",
  ignoringPain: false,
  cases: [],
  tally: null,
  night: 0,
};

const withoutCase = (cases: readonly Case[], closed: number | undefined): readonly Case[] =>
  cases.filter((open) => open.case !== closed);

const withStatus = (character: Character, change?: { status: string; on: boolean; due?: Due }): Character => {
  if (!change) return character;
  const { status, on, due } = change;
  const others = (character.statuses ?? []).filter((other) => other !== status);
  const timed = character.timed?.filter((other) => other.status !== status);
  return {
    ...character,
    statuses: on ? [...others, status].sort() : others,
    timed: on && due ? [...(timed ?? []), { status, due }] : timed,
  };
};

const addWillpower = (character: Character, points = 0): Character =>
  points === 0 ? character : { ...character, willpower: (character.willpower ?? 0) + points };

const revert = (character: Character, event: EventOf<"EntryReverted">): Character => {
  const cases = withoutCase(character.cases, event.withdrawnCase);
  return {
    ...addWillpower(withStatus(character, event.status), event.willpower),
    profile: { ...character.profile, ...event.profile },
    track: mark(erase(character.track, event.removed), event.restored),
    blood: character.blood + event.blood,
    condition: event.condition ?? character.condition,
    ignoringPain: event.ignoringPain ?? character.ignoringPain,
    cases: event.reopenedCase ? [...cases, event.reopenedCase].sort((a, b) => a.case - b.case) : cases,
    ...(event.tally && withCount(character, event.tally)),
  };
};

/** Consults no rule, table or house rule, so that no later change to them can rewrite a campaign. */
export const evolve = (character: Character, event: CharacterEvent): Character => {
  const { track, blood, cases } = character;
  switch (event.type) {
    case "CharacterRegistered": {
      const { type, blood, track: opening, ...profile } = event;
      const marked = DAMAGES.flatMap((damage) => wounds(opening[damage], damage, 1));
      return { ...addWillpower(character, profile.willpower), profile, blood, track: mark([], marked) };
    }
    case "CharacterChanged":
      return {
        ...addWillpower(character, event.willpower),
        profile: { ...character.profile, ...event.to },
        blood: blood + (event.blood ?? 0),
      };
    case "DamageApplied":
      return { ...character, track: mark(track, wounds(event.levels, event.damage, event.hit)) };
    case "OverflowReferred":
      return { ...character, cases: [...cases, { case: event.case, damage: event.damage, levels: event.levels }] };
    case "OverflowRuled":
      return { ...character, cases: withoutCase(cases, event.case) };
    case "LevelsUpgraded":
      return {
        ...character,
        track: mark(erase(track, event.replaced), wounds(event.replaced.length, event.damage, event.hit)),
      };
    case "LevelsHealed":
      return { ...character, track: erase(track, event.healed) };
    case "BloodSpent":
      return { ...character, blood: blood - event.points, ...withCount(character, event.tally) };
    case "BloodGained":
      return { ...character, blood: blood + event.points };
    case "BloodLost":
      return { ...character, blood: blood - event.drawn };
    case "WillpowerSpent":
      return addWillpower(character, -event.points);
    case "WillpowerRegained":
      return addWillpower(character, event.points);
    case "StatusSet":
      return event.overridden ? character : withStatus(character, event);
    case "WakingPaid":
      return { ...character, blood: blood - event.points, night: Math.max(character.night, event.night) };
    case "ConditionSet":
      return event.overridden ? character : { ...character, condition: event.to };
    case "PainIgnored":
      return event.overridden ? character : { ...character, ignoringPain: event.on };
    case "EntryReverted":
      return revert(character, event);
    case "EntryReinstated":
      return character;
    case "ShortfallRemoved":
      return { ...character, track: erase(track, event.removed) };
  }
};

/** The character after one whole entry. */
export const applyEntry = (character: Character, events: readonly CharacterEvent[]): Character =>
  events.reduce(evolve, { ...character, entry: character.entry + 1 });

export const nextEntry = (character: Character): number => character.entry + 1;

export const freeBoxes = ({ profile, track }: Character): number => boxCount(profile.boxes) - track.length;

/** The level of the last filled box. */
export const levelOf = ({ profile, track }: Character): Level | null =>
  track.length === 0 ? null : levelOfBox(profile.boxes, track.length);

export const penaltyOf = (character: Character): number | null => PENALTY[levelOf(character) ?? "bruised"];

export const hasStatus = ({ statuses }: Character, status: string): boolean => statuses?.includes(status) ?? false;

/** What the dice pools lose. Nothing lets the incapacitated act. */
export const effectivePenaltyOf = (character: Character): number | null => {
  const penalty = penaltyOf(character);
  return (character.ignoringPain || hasStatus(character, FRENZY)) && penalty !== null ? 0 : penalty;
};

export const canAct = (character: Character): boolean =>
  character.condition === "active" && penaltyOf(character) !== null && !hasStatus(character, STAKED);
