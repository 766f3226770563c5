import type { Chronicle } from "../chronicle/chronicle.ts";
import type { CharacterEvent, ChronicleEvent } from "../events.ts";
import type { Plan } from "./plan.ts";

/** Something to tell about an accepted command, with the facts that its wording needs. It blocks nothing. */
export type Notice = { readonly code: "repeated" } | { readonly code: "unchanged" };

const changesNothing = (event: CharacterEvent | ChronicleEvent, { houseRules, turn }: Chronicle): boolean => {
  switch (event.type) {
    case "CharacterChanged":
      return Object.keys(event.to).length === 0;
    case "ConditionSet":
      return event.from === event.to;
    case "PainIgnored":
    case "StatusSet":
      return event.was === event.on;
    case "BloodGained":
    case "WillpowerRegained":
      return event.points === 0;
    case "TurnSet":
      return event.turn === (turn ?? null);
    case "HouseRulesSet":
      return (
        event.houseRules.aggravatedBloodCost === houseRules.aggravatedBloodCost &&
        event.houseRules.wakingBloodCost === houseRules.wakingBloodCost
      );
    default:
      return false;
  }
};

export const noticesOf = ({ events, steps }: Plan, before: Chronicle): Notice[] => {
  const idle = (event: CharacterEvent | ChronicleEvent): boolean => changesNothing(event, before);
  return events.every(idle) && steps.every((step) => step.events.every(idle)) ? [{ code: "unchanged" }] : [];
};
