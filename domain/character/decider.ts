import * as E from "fp-ts/lib/Either.js";
import { Correction, type Half, type StepCommand } from "../commands.ts";
import { type CharacterEvent, findEvent } from "../events.ts";
import { LIMITS } from "../limits.ts";
import { keeping } from "../corrections.ts";
import { type Decision, refuse } from "../refusal.ts";
import { gainBlood, loseBlood, payWakingCost, spendBlood } from "./blood.ts";
import { changeCharacter, registerCharacter } from "./registration.ts";
import { mustBeInRange, wouldNotFit } from "./guards.ts";
import { carryForward } from "./reinstatement.ts";
import { reinstate, reverse } from "./reversal.ts";
import { ignorePain, ruleOnOverflow, setCondition } from "./rulings.ts";
import type { RuleContext, DecisionContext } from "./context.ts";
import { applyEntry, type Character, UNREGISTERED } from "./state.ts";
import { setStatus } from "./statuses.ts";
import { transferHalf } from "./transfer.ts";
import { regainWillpower, spendWillpower } from "./willpower.ts";
import { applyDamage, grantRecovery, spendBloodToHeal } from "./wounds.ts";

const decideCorrectable = (
  command: Correction & Half,
  character: Character,
  context: RuleContext,
): Decision<CharacterEvent[]> => {
  switch (command.type) {
    case "ApplyDamage":
      return applyDamage(command, character, context);
    case "SpendBloodToHeal":
      return spendBloodToHeal(command, character, context);
    case "SpendBlood":
      return spendBlood(command, character, context);
    case "GainBlood":
      return gainBlood(command, character, context);
    case "GrantRecovery":
      return grantRecovery(command, character, context);
    case "LoseBlood":
      return loseBlood(command, character, context);
    case "TransferBlood":
      return transferHalf(command, character, context);
    case "SpendWillpower":
      return spendWillpower(command, character, context);
    case "RegainWillpower":
      return regainWillpower(command, character, context);
  }
};

const dispatch = (command: StepCommand, character: Character, context: DecisionContext): Decision<CharacterEvent[]> => {
  const { session, late, houseRules, turn, countsFrom, past } = context;
  if ("carried" in command && command.carried && command.type !== "ReinstateEntry") {
    const { events } = command.carried;
    return command.type === "CorrectEntry"
      ? reverse(command, character, past, (reverted) => carryForward(events, reverted))
      : E.tap(carryForward(events, character), (own) => mustBeInRange(applyEntry(character, own), wouldNotFit));
  }
  switch (command.type) {
    case "RegisterCharacter":
      return registerCharacter(command, character);
    case "ChangeCharacter":
      return changeCharacter(command, character);
    case "RuleOnOverflow":
      return ruleOnOverflow(command, character);
    case "SetCondition":
      return setCondition(command, character);
    case "IgnorePain":
      return ignorePain(command, character);
    case "SetStatus":
      return setStatus(command, character, context);
    case "PayWakingCost":
      return payWakingCost(command, character);
    case "RevertEntry":
      return reverse(command, character, past, () => E.right([]));
    case "CorrectEntry": {
      const { keep, givenTo, takenFrom } = command;
      if (!Correction.is(command.with))
        return refuse({ code: "invalid", reason: "cannotStandIn", type: command.with.type });
      const replacement = { ...(keep && past ? keeping(command.with, past.events) : command.with), givenTo, takenFrom };
      return reverse(command, character, past, (reverted, balance) =>
        decideCorrectable(replacement, reverted, { ...context, correcting: true, ...balance }),
      );
    }
    case "ReinstateEntry":
      return reinstate(command, character, context);
    default: {
      const context = { session, late, houseRules, turn, countsFrom, correcting: false, owed: 0, refunded: 0 };
      return decideCorrectable(command, character, context);
    }
  }
};

/** One who was stored with more cases than the limit gets no new one, and may still have a ruling taken back. */
const opensTooManyCases = (character: Character, events: readonly CharacterEvent[]): boolean => {
  const [open, limit] = [character.cases.length, LIMITS.openCases];
  const isCapped = open === limit || (open > limit && findEvent(events, "OverflowReferred") !== undefined);
  return isCapped && applyEntry(character, events).cases.length > open;
};

/** The events of one entry, or a refusal. */
export const decide = (
  command: StepCommand,
  character: Character,
  context: DecisionContext,
): Decision<CharacterEvent[]> => {
  const latest = character.entry;
  const expected = command.expectedEntry ?? latest;
  if (latest === 0 && command.type !== "RegisterCharacter")
    return refuse({ code: "not-found", reason: "unknownCharacter" });
  if (expected !== latest) return refuse({ code: "conflict", reason: "staleEntry", expected, latest });
  const decided = dispatch(command, character, context);
  return E.isRight(decided) && opensTooManyCases(character, decided.right)
    ? refuse({ code: "not-allowed", reason: "tooManyCases", name: character.profile.name, limit: LIMITS.openCases })
    : decided;
};

/** The character aggregate: health and blood together. It evolves by whole entries. */
export const characterDecider = { initial: UNREGISTERED, decide, evolve: applyEntry };
