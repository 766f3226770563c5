import type { CharacterEvent, EventOf, Then } from "../events.ts";
import { normalise } from "../ids.ts";

// A condition, a status and ignored pain are settings: each has the value of the latest entry that set it and still
// stands. An entry that stands in for another is as late as its original, and a forgotten one as the place that it has.

export type SettingEvent = EventOf<"ConditionSet" | "PainIgnored" | "StatusSet">;

export const isSetting = (event: CharacterEvent): event is SettingEvent =>
  event.type === "ConditionSet" || event.type === "PainIgnored" || event.type === "StatusSet";

/** The same for all the events that set one thing. */
export const settingTopic = (event: SettingEvent): string =>
  event.type === "StatusSet" ? `status:${normalise(event.status)}` : event.type;

/** Between the number of the entry that it follows and the next, and higher for a later session. */
export const rankAt = ({ entry, sessions }: Then): number => entry + (sessions + 1) / (sessions + 2);

/** What holds while no entry that set it stands. */
export const unset = (event: SettingEvent): SettingEvent =>
  event.type === "ConditionSet" ? { ...event, to: "active" } : { ...event, on: false };
