import * as E from "fp-ts/lib/Either.js";
import type { Half, StepCommandOf, ReplacementOf } from "../commands.ts";
import { type CharacterEvent, findEvent, type TurnCount } from "../events.ts";
import { LIMITS } from "../limits.ts";
import { type Decision, demand, provided, refuse } from "../refusal.ts";
import { mustAfford, mustBeAbleToAct, mustBeAlive, mustHavePool } from "./guards.ts";
import type { RuleContext } from "./context.ts";
import { type Character, nextEntry } from "./state.ts";
import { countIn, isSameFight, isTooOld, turnNumber } from "./turns.ts";

type Spend = Omit<ReplacementOf<"SpendBloodToHeal">, "type">;

/** The turn that a spend belongs to, and what has been spent in that turn so far. */
interface Timing {
  readonly turn: string | undefined;
  readonly running?: TurnCount;
  /** Whether it belongs to another moment, and so must begin no count. */
  readonly apart: boolean;
  readonly tooOld?: boolean;
}

/** With the marker off, spends in a row under one label share a count. */
const outOfFight = ({ turn }: Spend, { tally }: Character, context: RuleContext): Timing => {
  const { session, countsFrom: fight, correcting, late = false } = context;
  const isRunning = tally !== null && tally.turn === turn && isSameFight(tally, { session, fight });
  return { turn, running: isRunning ? tally : undefined, apart: (correcting || late) && Boolean(tally?.spent) };
};

/** In a fight, a spend is in the marker's turn unless it names another. A correction is in its original's. */
const timingOf = (spend: Spend, character: Character, context: RuleContext): Timing => {
  if (context.turn === undefined) return outOfFight(spend, character, context);
  const { session, countsFrom: fight, correcting, late, past } = context;
  const original = past && findEvent(past.events, "BloodSpent");
  const usual = correcting ? original?.turn : String(context.turn);
  const turn = turnNumber(spend.turn)?.toString() ?? (spend.turn?.trim() || (spend.spread ? undefined : usual));
  if (late) return { turn: spend.turn, apart: true };
  if (turn === undefined || (original?.tally && !isSameFight(original.tally, { session, fight })))
    return { turn, apart: true };
  const now = { turn, session, fight };
  return { turn, running: countIn(character, now), apart: false, tooOld: isTooOld(character, now) };
};

const countAfter = (spend: Spend, timing: Timing, character: Character, context: RuleContext): TurnCount | null => {
  const { turn, running, apart } = timing;
  if (running) return spend.spread ? running : { ...running, spent: running.spent + spend.points };
  if (apart) return character.tally;
  if (turn === undefined || spend.spread) return null;
  const { session, countsFrom: fight } = context;
  return { turn, session, ...(fight !== undefined && { fight }), since: nextEntry(character), spent: spend.points };
};

export const mustFitTurn = (spend: Spend, character: Character, context: RuleContext): Decision<null> => {
  const { points, spread, override } = spend;
  if (spread === true || override !== undefined) return E.right(null);
  const { turn, running, tooOld } = timingOf(spend, character, context);
  if (tooOld)
    return refuse({ code: "turn-limit", reason: "turnTooOld", turn: Number(turn), kept: LIMITS.turnsCounted });
  const [spent, limit] = [running?.spent ?? 0, character.profile.bloodPerTurn];
  return demand(spent + points <= limit, { code: "turn-limit", reason: "turnLimit", points, spent, limit });
};

export const bloodSpent = (
  spend: Spend,
  purpose: string,
  character: Character,
  context: RuleContext,
): CharacterEvent => {
  const { points, spread, override } = spend;
  const timing = timingOf(spend, character, context);
  const { turn } = timing;
  const tally = countAfter(spend, timing, character, context);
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
