import type { Half, StepCommandOf, ReplacementOf } from "../commands.ts";
import type { CharacterEvent, TurnCount } from "../events.ts";
import { type Decision, demand, provided } from "../refusal.ts";
import { mustAfford, mustBeAbleToAct, mustBeAlive, mustHavePool } from "./guards.ts";
import type { RuleContext } from "./context.ts";
import { type Character, nextEntry } from "./state.ts";

type Spend = Omit<ReplacementOf<"SpendBloodToHeal">, "type">;

/** The tally that this spend adds to: consecutive spends under one label, in one session and one fight. */
const runningCount = (spend: Spend, { tally }: Character, context: RuleContext): TurnCount | null =>
  tally !== null && tally.turn === spend.turn && tally.session === context.session && tally.fight === context.fight
    ? tally
    : null;

const countAfter = (spend: Spend, character: Character, context: RuleContext): TurnCount | null => {
  const running = runningCount(spend, character, context);
  if (running) return spend.spread ? running : { ...running, spent: running.spent + spend.points };
  // A spend that belongs to another moment leaves the running turn alone.
  if ((context.correcting || context.late) && character.tally?.spent) return character.tally;
  if (spend.turn === undefined || spend.spread) return null;
  const { session, fight } = context;
  return {
    turn: spend.turn,
    session,
    ...(fight !== undefined && { fight }),
    since: nextEntry(character),
    spent: spend.points,
  };
};

export const mustFitTurn = (spend: Spend, character: Character, context: RuleContext): Decision<null> => {
  const { points, spread, override } = spend;
  const spent = runningCount(spend, character, context)?.spent ?? 0;
  const limit = character.profile.bloodPerTurn;
  return demand(spread === true || override !== undefined || spent + points <= limit, {
    code: "turn-limit",
    reason: "turnLimit",
    points,
    spent,
    limit,
  });
};

export const bloodSpent = (
  spend: Spend,
  purpose: string,
  character: Character,
  context: RuleContext,
): CharacterEvent => {
  const { points, turn, spread, override } = spend;
  const tally = countAfter(spend, character, context);
  const uncounted = (tally === character.tally && tally?.turn === turn && turn !== undefined && !spread) || undefined;
  const perTurn = character.profile.bloodPerTurn;
  return { type: "BloodSpent", points, purpose, tally, perTurn, turn, spread, override, uncounted };
};

/** Celerity, a Discipline or anything else. It grants no action. */
export const spendBlood = (
  command: ReplacementOf<"SpendBlood">,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> =>
  provided(
    [
      mustBeAlive(character, context),
      mustHavePool(character),
      mustBeAbleToAct(character, context, command.override),
      mustAfford(command, character, context),
      mustFitTurn(command, character, context),
    ],
    [bloodSpent(command, command.purpose, character, context)],
  );

/** Fills the pool, and records what it could not hold. */
export const gainBlood = (
  command: Omit<ReplacementOf<"GainBlood">, "type"> & Half,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const points = Math.min(command.points, Math.max(0, character.profile.bloodMax - character.blood));
  const { source, takenFrom } = command;
  return provided(
    [mustBeAlive(character, context), mustHavePool(character)],
    [{ type: "BloodGained", points, surplus: command.points - points, source, takenFrom }],
  );
};

/** Blood that is taken, not spent: no limit per turn, torpor or reserve holds it back. A mortal's loss is only recorded. */
export const loseBlood = (
  { points, reason, givenTo }: { readonly points: number; readonly reason?: string } & Half,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  const { blood, profile } = character;
  const drawn = profile.kind === "mortal" ? 0 : points;
  const { name } = profile;
  return provided(
    [
      mustBeAlive(character, context),
      demand(drawn <= blood, { code: "not-enough-blood", reason: "notThatMuchBlood", name, points, blood }),
    ],
    [{ type: "BloodLost", points, drawn, reason, givenTo }],
  );
};

export const owesWaking = ({ profile, condition, night }: Character, tonight: number): boolean =>
  profile.kind === "vampire" && condition === "active" && !profile.retired && !profile.npc && night < tonight;

/** A short pool is emptied, reserve included. Torpor is left to the Storyteller. */
export const payWakingCost = (
  { night, due, hunting }: Pick<StepCommandOf<"PayWakingCost">, "night" | "due" | "hunting">,
  character: Character,
): Decision<CharacterEvent[]> =>
  provided(
    [demand(owesWaking(character, night), { code: "not-allowed", reason: "notCharged" })],
    [{ type: "WakingPaid", night, due, points: Math.min(due, character.blood), hunting }],
  );
