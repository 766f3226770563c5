import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { StepCommandOf, Supposed } from "../commands.ts";
import type { CharacterEvent, EventOf } from "../events.ts";
import { type Decision, demand, refuse } from "../refusal.ts";
import { bloodFigures, DEFAULT_GENERATION } from "./generations.ts";
import { mustBeInRange, wouldNotFit } from "./guards.ts";
import { changeBetween, type Kind, optionalProfileFields, type Profile, profileFields } from "./profile.ts";
import { type Character, evolve, UNREGISTERED } from "./state.ts";
import { DAMAGES, ofType, perDamage, perLevel, wounds } from "./track.ts";
import { pointsWithRating } from "./willpower.ts";

type Changes = Omit<StepCommandOf<"ChangeCharacter">, "type" | "character">;

const mustSuitKind = (kind: Kind, changes: Changes): Decision<null> => {
  if (kind === "vampire") return E.right(null);
  const foreign = kind === "ghoul" ? [] : (["bloodMax", "bloodPerTurn", "bloodReserve"] as const);
  const field = (["generation", ...foreign] as const).find((name) => changes[name]);
  return field ? refuse({ code: "invalid", reason: "notOfThisKind", field, kind }) : E.right(null);
};

/** Only the given fields change, but a new kind or generation brings its three blood figures. */
const changed = (profile: Profile, changes: Changes): Decision<Profile> => {
  const kind = changes.kind ?? profile.kind;
  const generation = kind === "vampire" ? (changes.generation ?? profile.generation ?? DEFAULT_GENERATION) : null;
  const figures = kind === profile.kind && generation === profile.generation ? profile : bloodFigures(kind, generation);
  const willpower = changes.willpower === undefined ? profile.willpower : changes.willpower;
  return E.as(mustSuitKind(kind, changes), {
    name: changes.name?.trim() ?? profile.name,
    kind,
    generation,
    bloodMax: changes.bloodMax ?? figures.bloodMax,
    bloodPerTurn: changes.bloodPerTurn ?? figures.bloodPerTurn,
    bloodReserve: changes.bloodReserve ?? figures.bloodReserve,
    boxes: perLevel((level) => changes.boxes?.[level] ?? profile.boxes[level]),
    npc: changes.npc ?? profile.npc,
    retired: changes.retired ?? profile.retired,
    ...(willpower ? { willpower } : {}),
    ...((changes.seen ?? profile.seen) && { seen: true }),
  });
};

export const registerCharacter = (
  command: Omit<StepCommandOf<"RegisterCharacter">, "character">,
  character: Character,
): Decision<CharacterEvent[]> =>
  pipe(
    demand(character.entry === 0, { code: "already-exists", reason: "characterExists", name: character.profile.name }),
    E.flatMap(() => changed(UNREGISTERED.profile, { ...command, kind: command.kind ?? "vampire" })),
    E.map((profile): CharacterEvent => ({
      type: "CharacterRegistered",
      ...profile,
      blood: command.blood ?? profile.bloodMax,
      track: perDamage((damage) => command.track?.[damage] ?? 0),
    })),
    E.tap((event) =>
      mustBeInRange(evolve(character, event), (misfit) => ({ code: "invalid", reason: "badOpening", misfit })),
    ),
    E.map((event) => [event]),
  );

const changeTo = (profile: Profile, character: Character): EventOf<"CharacterChanged"> => ({
  type: "CharacterChanged",
  ...changeBetween(character.profile, profile),
  willpower: pointsWithRating(profile.willpower ?? 0, character) || undefined,
});

/** Given `spill`, blood that the new pool cannot hold is lost. */
const becoming = (profile: Profile, character: Character, spill: boolean | undefined): CharacterEvent[] => {
  const change = changeTo(profile, character);
  const excess = character.blood - profile.bloodMax;
  return spill && excess > 0 ? [change, { type: "BloodLost", points: excess, drawn: excess }] : [change];
};

/**
 * What turns a character as registered into the one that another registration gives, but for any further wounds. A pool
 * that was full is full.
 */
export const registerOtherwise = (
  opening: Extract<Supposed, { type: "RegisterCharacter" }>,
  character: Character,
): Decision<CharacterEvent[]> =>
  pipe(
    changed(character.profile, opening),
    E.map((profile): CharacterEvent[] => {
      const wasFull = character.blood === character.profile.bloodMax;
      const blood = opening.blood ?? (wasFull ? profile.bloodMax : Math.min(character.blood, profile.bloodMax));
      const { track } = opening;
      const healed = track
        ? DAMAGES.flatMap((damage) => ofType(character.track, damage).slice(track[damage] ?? 0))
        : [];
      const change = { ...changeTo(profile, character), blood: blood - character.blood || undefined };
      return healed.length > 0 ? [change, { type: "LevelsHealed", healed }] : [change];
    }),
    E.tap((events) =>
      mustBeInRange(
        {
          ...events.reduce(evolve, character),
          ...(opening.track && { track: DAMAGES.flatMap((damage) => wounds(opening.track?.[damage] ?? 0, damage, 1)) }),
        },
        (misfit) => ({ code: "invalid", reason: "badOpening", misfit }),
      ),
    ),
  );

export const changeCharacter = (
  command: StepCommandOf<"ChangeCharacter">,
  character: Character,
): Decision<CharacterEvent[]> =>
  pipe(
    demand(
      Object.entries<unknown>(command).some(
        ([field, value]) => (field in profileFields || field in optionalProfileFields) && value !== undefined,
      ),
      { code: "invalid", reason: "nothingGiven" },
    ),
    E.flatMap(() => changed(character.profile, command)),
    E.map((profile) => becoming(profile, character, command.spill)),
    E.tap((events) => mustBeInRange(events.reduce(evolve, character), wouldNotFit)),
  );
