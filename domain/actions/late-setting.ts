import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { isSetting, rankAt, type SettingEvent, settingTopic } from "../character/settings.ts";
import type { StepCommand } from "../commands.ts";
import type { CharacterEvent, Then } from "../events.ts";
import { entryAtEnd, type Facts, known, lineageOf, type Planned } from "./facts.ts";

// A setting that is forgotten, or that a retcon brings, belongs in the past. It leaves today's sheet to any later one.

/** Undefined for one that belongs now, or where it was put before. */
const forgottenAt = ({ character, forSession }: StepCommand, facts: Facts): Planned<Then | undefined> => {
  const { session, usedSessions } = facts.chronicle;
  if (forSession === undefined || forSession === session) return E.right(undefined);
  const sessions = usedSessions.indexOf(forSession) + 1;
  return E.map((entry: number) => ({ entry, sessions }))(entryAtEnd(facts, character, forSession));
};

const isOverridden = (setting: SettingEvent, order: StepCommand, facts: Facts): Planned<boolean> => {
  const { belongs } = setting;
  const replaced = "entry" in order ? order.entry : undefined;
  if (belongs?.entry === known(facts, order.character).state.entry) return E.right(false);
  return E.flatMap(lineageOf(facts, order.character), (lineage) => {
    const was = replaced === undefined ? undefined : lineage.statusOf(replaced);
    const rank = was ? (was.rank ?? was.home) : belongs ? rankAt(belongs) : Infinity;
    return E.right(lineage.listed(settingTopic(setting), rank, 1).length > 0);
  });
};

/** An entry's events, with a setting that belongs in the past marked as such. */
export const placeSetting = (
  events: readonly CharacterEvent[],
  order: StepCommand,
  facts: Facts,
): Planned<readonly CharacterEvent[]> => {
  const isCarried = "carried" in order && order.carried !== undefined;
  const isForgotten = order.forSession !== undefined && order.type !== "ReinstateEntry";
  const setting = isCarried || isForgotten ? events.find(isSetting) : undefined;
  if (!setting) return E.right(events);
  return E.flatMap(forgottenAt(order, facts), (then): Planned<readonly CharacterEvent[]> => {
    if (!then && !isCarried) return E.right(events);
    const placed = { ...setting, belongs: then ?? setting.belongs };
    return pipe(
      isOverridden(placed, order, facts),
      E.map((overridden) =>
        events.map((event) => (event === setting ? { ...placed, overridden: overridden || undefined } : event)),
      ),
    );
  });
};
