import type { Recorded } from "../character/history.ts";
import { type Asked, Correction, StepCommand, type Supposed } from "../commands.ts";
import { askedIn, keeping } from "../corrections.ts";
import { type CharacterEvent, findEvent } from "../events.ts";

// What an entry was asked to do, and what a what-if asks in its place.

const askedByEvent = (event: CharacterEvent, events: Recorded["events"]): Asked | undefined => {
  switch (event.type) {
    case "OverflowRuled":
      return { type: "RuleOnOverflow", case: event.case, outcome: event.outcome, reason: event.reason };
    case "CharacterChanged": {
      const { generation, willpower, ...to } = event.to;
      const spill = findEvent(events, "BloodLost") && true;
      const figures = { generation: generation ?? undefined, willpower: willpower === 0 ? null : willpower };
      return { type: "ChangeCharacter", ...to, ...figures, spill };
    }
    case "ConditionSet":
      return { type: "SetCondition", condition: event.to, reason: event.reason };
    case "PainIgnored":
      return { type: "IgnorePain", on: event.on, reason: event.reason };
    case "StatusSet":
      return { type: "SetStatus", status: event.status, on: event.on, turns: event.turns, reason: event.reason };
    case "WakingPaid":
      return { type: "PayWakingCost", night: event.night, due: event.due, hunting: event.hunting };
    case "CharacterRegistered":
      return { type: "RegisterCharacter" };
    default:
      return undefined;
  }
};

/** Read back from its events, so that it is the same for a first form, a correction and an entry put back. */
export const askedBy = (events: Recorded["events"]): Asked | undefined =>
  events.flatMap((event) => askedByEvent(event, events) ?? [])[0] ?? askedIn(events) ?? undefined;

export const definedIn = <A extends object>(fields: A): A => {
  const copy = { ...fields };
  for (const [field, value] of Object.entries(fields)) if (value === undefined) Reflect.deleteProperty(copy, field);
  return copy;
};

/** A new kind or generation brings its own. */
const FIGURES = { bloodMax: undefined, bloodPerTurn: undefined, bloodReserve: undefined };

/** What a what-if asks in an entry's place. What it leaves unsaid is as it was. */
export const askedInstead = (supposed: Supposed, events: Recorded["events"]): Asked => {
  const [said, was] = [definedIn(supposed), askedBy(events)];
  if (was?.type !== said.type) return said;
  if (said.type === "ChangeCharacter" && (said.kind ?? said.generation)) return { ...was, ...FIGURES, ...said };
  const isSpend = said.type === "SpendBlood" || said.type === "SpendBloodToHeal";
  return Correction.is(said) && !isSpend ? keeping(said, events) : { ...was, ...said };
};

/** Undefined if a field is lacking. `more` are those that only a plan may add. */
export const orderOf = (character: string, asked: Asked, more: object = {}): StepCommand | undefined => {
  const order = definedIn({ ...asked, ...more, character, to: undefined });
  return StepCommand.is(order) ? order : undefined;
};
