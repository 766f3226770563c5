import { bloodFigures } from "../../domain/character/generations.ts";
import { difference } from "../../domain/character/profile.ts";
import { type Character, UNREGISTERED } from "../../domain/character/state.ts";
import { boxCount, countsOf, DAMAGES } from "../../domain/character/track.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command, GroupMember } from "../../domain/commands.ts";

// Commands that bring an empty chronicle to where another stood. They set what a rule can read, and keep no history.

/** A command that names no chronicle. */
export type Line = Command extends infer Each ? (Each extends unknown ? Omit<Each, "chronicle"> : never) : never;

const REASON = "carried over";

/** The entry that opens the first of a character's cases. The others follow it. */
export const FIRST_CASE = 2;

const registration = (character: string, { profile, blood }: Character) => {
  const { name, kind, generation, retired, willpower, ...rest } = profile;
  const usual = { ...UNREGISTERED.profile, ...bloodFigures(kind, generation) };
  const { boxes, bloodMax, bloodPerTurn, bloodReserve, npc, seen } = difference(rest, usual);
  const figures = { generation: generation ?? undefined, bloodMax, bloodPerTurn, bloodReserve, blood };
  return {
    type: "RegisterCharacter",
    character,
    name,
    kind,
    ...figures,
    boxes,
    npc,
    ...(seen && { seen }),
    willpower: willpower || undefined,
  } as const;
};

/** Only a full track opens a case, so a character with any starts with one, and then gets their own wounds. */
const withCases = (character: string, state: Character): GroupMember[] => {
  const full = boxCount(state.profile.boxes);
  const counts = countsOf(state.track);
  const wounds = DAMAGES.map((damage) => ({ damage, levels: counts[damage] })).filter(({ levels }) => levels > 0);
  const hit = ({ damage, levels }: (typeof wounds)[number]): GroupMember => ({
    type: "ApplyDamage",
    character,
    damage,
    levels,
  });
  return [
    { ...registration(character, state), track: { bashing: full } },
    ...state.cases.map(hit),
    { type: "GrantRecovery", character, damage: "bashing", levels: full, reason: REASON },
    ...wounds.map(hit),
  ];
};

export const characterOpening = (character: string, state: Character): GroupMember[] => {
  const { profile, cases, track, condition, ignoringPain, statuses = [], willpower = 0 } = state;
  const spent = (profile.willpower ?? 0) - willpower;
  const later: (GroupMember | false)[] = [
    spent > 0 && { type: "SpendWillpower", character, points: spent },
    ...statuses.map((status): GroupMember => ({ type: "SetStatus", character, status, on: true })),
    ignoringPain && { type: "IgnorePain", character, on: true },
    condition !== "active" && { type: "SetCondition", character, condition },
    profile.retired && { type: "ChangeCharacter", character, retired: true },
  ];
  return [
    ...(cases.length > 0
      ? withCases(character, state)
      : [{ ...registration(character, state), track: track.length > 0 ? countsOf(track) : undefined }]),
    ...later.filter((command) => command !== false),
  ];
};

/** `named` are the sessions that later commands count toward. Only those, and the open one, need to have been. */
export const chronicleOpening = (
  { houseRules, session, usedSessions, turn }: Chronicle,
  named: ReadonlySet<number>,
): Line[] => {
  const sessions = usedSessions.filter((number) => number === session || named.has(number));
  const lines: (Line | false)[] = [
    { type: "SetHouseRules", ...houseRules },
    ...sessions.map((number): Line => ({ type: "StartSession", number })),
    session === null && sessions.length > 0 && { type: "EndSession" },
    turn !== undefined && { type: "SetTurn", turn },
  ];
  return lines.filter((line) => line !== false);
};
