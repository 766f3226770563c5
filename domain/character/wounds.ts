import type { StepCommandOf, ReplacementOf } from "../commands.ts";
import type { CharacterEvent } from "../events.ts";
import { type Decision, demand, provided } from "../refusal.ts";
import { bloodSpent, mustFitTurn } from "./blood.ts";
import { mustAfford, mustBeAlive, mustHavePool } from "./guards.ts";
import type { RuleContext } from "./context.ts";
import { type Character, freeBoxes, nextEntry } from "./state.ts";
import { ofType, type Track } from "./track.ts";

/** The amount entered fills the free boxes. What would pass the last one returns to the Storyteller. */
export const applyDamage = (
  {
    damage,
    levels,
    source,
    attacker,
    attackerCharacter,
    movedFrom,
    turn,
  }: Omit<StepCommandOf<"ApplyDamage">, "character">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const hit = nextEntry(character);
  const fits = Math.min(levels, Math.max(0, freeBoxes(character) + context.owed));
  const events: CharacterEvent[] = [
    { type: "DamageApplied", damage, levels: fits, hit, source, attacker, attackerCharacter, movedFrom, turn },
  ];
  if (fits < levels) events.push({ type: "OverflowReferred", case: hit, damage, levels: levels - fits });
  return provided([mustBeAlive(character, context)], events);
};

const healableByBlood = (track: Track): Track => [...ofType(track, "bashing"), ...ofType(track, "lethal")];

const mustHaveHealable = (points: number, { track }: Character): Decision<null> => {
  const healable = healableByBlood(track).length;
  const aggravated = track.length - healable;
  return demand(points <= healable, { code: "nothing-to-heal", reason: "nothingToHeal", points, healable, aggravated });
};

/** A point a level: all the bashing before any lethal. Aggravated damage is beyond it. */
export const spendBloodToHeal = (
  command: ReplacementOf<"SpendBloodToHeal">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> =>
  provided(
    [
      mustBeAlive(character, context),
      mustHavePool(character),
      mustHaveHealable(command.points, character),
      mustAfford(command, character, context),
      mustFitTurn(command, character, context),
    ],
    [
      bloodSpent(command, "healing", character, context),
      { type: "LevelsHealed", healed: healableByBlood(character.track).slice(0, command.points) },
    ],
  );

/** The Storyteller removes levels. Any blood that it costs is outside the limit per turn. */
export const grantRecovery = (
  { damage, levels, reason, blood }: ReplacementOf<"GrantRecovery">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const marked = ofType(character.track, damage);
  const present = marked.length;
  const costly = damage === "aggravated" && character.profile.kind === "vampire";
  const points = blood ?? (costly ? levels * context.houseRules.aggravatedBloodCost : 0);
  const healed: CharacterEvent = { type: "LevelsHealed", healed: marked.slice(0, levels), reason };
  const paid: CharacterEvent = { type: "BloodSpent", points, purpose: "recovery", tally: character.tally };
  const checks = [
    mustBeAlive(character, context),
    demand(levels <= present, { code: "nothing-to-heal", reason: "nothingToRecover", levels, present, damage }),
  ];
  return points === 0
    ? provided(checks, [healed])
    : provided([...checks, mustHavePool(character), mustAfford({ points }, character, context)], [paid, healed]);
};
