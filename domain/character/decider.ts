import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { CharacterCommand, CommandOf, Replacement } from "../commands.ts";
import type { CharacterEvent, HitLink } from "../events.ts";
import { type Decision, demand } from "../refusal.ts";
import { gainBlood, payWakingCost, type PayWakingCost, spendBlood } from "./blood.ts";
import { changeCharacter, registerCharacter } from "./registration.ts";
import { reverse } from "./reversal.ts";
import { ignorePain, ruleOnOverflow, setCondition } from "./rulings.ts";
import type { Moment, Situation } from "./situation.ts";
import type { Character } from "./state.ts";
import { applyDamage, grantRecovery, spendBloodToHeal } from "./wounds.ts";

/** Whatever the aggregate decides: the public commands, a night's charge, and the two halves of a move. */
export type Order =
  | CharacterCommand
  | (PayWakingCost & { readonly expectedEntry?: undefined })
  | (CommandOf<"RevertEntry"> & { readonly movedTo: string })
  | (CommandOf<"ApplyDamage"> & { readonly movedFrom: HitLink });

const decideCorrectable = (command: Replacement, character: Character, moment: Moment): Decision<CharacterEvent[]> => {
  switch (command.type) {
    case "ApplyDamage":
      return applyDamage(command, character, moment);
    case "SpendBloodToHeal":
      return spendBloodToHeal(command, character, moment);
    case "SpendBlood":
      return spendBlood(command, character, moment);
    case "GainBlood":
      return gainBlood(command, character, moment);
    case "GrantRecovery":
      return grantRecovery(command, character, moment);
  }
};

const dispatch = (command: Order, character: Character, situation: Situation): Decision<CharacterEvent[]> => {
  const { session, houseRules, past } = situation;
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
    case "PayWakingCost":
      return payWakingCost(command, character);
    case "RevertEntry":
      return reverse(command, character, past, () => E.right([]));
    case "CorrectEntry":
      return reverse(command, character, past, (reverted, balance) =>
        decideCorrectable(command.with, reverted, { session, houseRules, correcting: true, ...balance }),
      );
    default:
      return decideCorrectable(command, character, { session, houseRules, correcting: false, owed: 0, refunded: 0 });
  }
};

/** The health-track decider: the events of one entry, or a refusal. */
export const decide = (command: Order, character: Character, situation: Situation): Decision<CharacterEvent[]> => {
  const latest = character.entry;
  const expected = command.expectedEntry ?? latest;
  return pipe(
    demand(latest > 0 || command.type === "RegisterCharacter", { code: "not-found", reason: "unknownCharacter" }),
    E.tap(() => demand(expected === latest, { code: "conflict", reason: "staleEntry", expected, latest })),
    E.flatMap(() => dispatch(command, character, situation)),
  );
};
