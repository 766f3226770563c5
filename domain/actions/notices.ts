import { isHit, type Recorded } from "../character/history.ts";
import type { Chronicle } from "../chronicle/chronicle.ts";
import { type CharacterEvent, type ChronicleEvent, findEvent } from "../events.ts";
import { CharacterLineage } from "../history/character-lineage.ts";
import { OVERFLOW } from "../history/lineage.ts";
import type { Facts } from "./facts.ts";
import type { ActionPlan } from "./plan.ts";
import type { DecidedStep } from "./step.ts";

/** The entries of one character that a mend has a bearing on. */
export interface Affected {
  /** Hits that passed the last box while the mended entry filled some, and the rulings on them. */
  readonly overflows: readonly number[];
  readonly rulings: readonly number[];
  /** Other hits that lose a box. */
  readonly cleared: readonly number[];
}

/** Something to tell about an accepted command, with the facts that its wording needs. It blocks nothing. */
export type Notice =
  | { readonly code: "repeated" }
  | { readonly code: "unchanged" }
  | { readonly code: "possible-duplicate"; readonly name: string; readonly entry: number; readonly actor: string }
  | ({ readonly code: "affects-later"; readonly name: string } & Affected)
  | { readonly code: "case-open"; readonly name: string; readonly cases: readonly number[] }
  | { readonly code: "same-name"; readonly name: string; readonly character: string; readonly other: string }
  | { readonly code: "other-id"; readonly name: string; readonly character: string };

const changesNothing = (event: CharacterEvent | ChronicleEvent, { houseRules, turn }: Chronicle): boolean => {
  switch (event.type) {
    case "CharacterChanged":
      return Object.keys(event.to).length === 0;
    case "ConditionSet":
      return event.from === event.to;
    case "PainIgnored":
      return event.was === event.on;
    case "StatusSet":
      return event.was === event.on && !event.due;
    case "BloodGained":
    case "WillpowerRegained":
      return event.points === 0;
    case "TurnSet":
      return event.turn === (turn ?? null) && event.title === undefined && (turn !== 1 || event.sameFight === true);
    case "HouseRulesSet":
      return (
        event.houseRules.aggravatedBloodCost === houseRules.aggravatedBloodCost &&
        event.houseRules.wakingBloodCost === houseRules.wakingBloodCost &&
        event.houseRules.privateSheets === houseRules.privateSheets
      );
    default:
      return false;
  }
};

const affectedBy = (
  { events, before, after }: DecidedStep,
  mended: number,
  lineage: CharacterLineage,
  goes: (entry: number) => boolean,
): Affected => {
  const freesBoxes = after.track.length < before.track.length;
  const overflows = (freesBoxes ? lineage.listed(OVERFLOW, lineage.statusOf(mended).home, Infinity) : [])
    .map(({ entry }) => entry)
    .filter((entry) => !goes(entry))
    .sort((a, b) => a - b);
  const cleared = findEvent(events, "ShortfallRemoved")?.removed.map(({ hit }) => hit) ?? [];
  return {
    overflows,
    rulings: overflows.flatMap((entry) => lineage.rulingOn(entry) ?? []),
    cleared: [...new Set(cleared)].filter((hit) => hit !== after.entry),
  };
};

/** Later entries are never decided again, so the Storyteller is told which of them might have gone otherwise. */
const affectsLater = (step: DecidedStep, { steps, isCarried }: ActionPlan, cast: Facts["cast"]): Notice[] => {
  const { character } = step.order;
  const [first] = step.events;
  const lineage = cast.get(character)?.lineage;
  if (first?.type !== "EntryReverted" || !lineage || isCarried) return [];
  const goes = (entry: number): boolean =>
    steps.some(
      ({ order, events }) => order.character === character && findEvent(events, "EntryReverted")?.entry === entry,
    );
  const affected = affectedBy(step, first.entry, lineage, goes);
  return affected.overflows.length + affected.cleared.length === 0
    ? []
    : [{ code: "affects-later", name: step.after.profile.name, ...affected }];
};

const retiresWithCase = ({ before, after: { profile, cases } }: DecidedStep): Notice[] =>
  profile.retired && !before.profile.retired && cases.length > 0
    ? [{ code: "case-open", name: profile.name, cases: cases.map((open) => open.case) }]
    : [];

/** The notices that follow from what the plan was decided on. */
export const noticesOf = (plan: ActionPlan, before: Chronicle, cast: Facts["cast"]): Notice[] => {
  const { events, steps } = plan;
  const idle = (event: CharacterEvent | ChronicleEvent): boolean => changesNothing(event, before);
  return events.every(idle) && steps.every((step) => step.events.every(idle))
    ? [{ code: "unchanged" }]
    : steps.flatMap((step) => [...affectsLater(step, plan, cast), ...retiresWithCase(step)]);
};

/** How far back a hit is compared with those of other actors. */
export const ECHO = { ms: 60_000, entries: 16 };

/** A hit's type and levels as they were entered, overflow included. */
export const blowOf = (events: readonly CharacterEvent[]): string | undefined => {
  const hit = findEvent(events, "DamageApplied");
  return hit && `${hit.levels + (findEvent(events, "OverflowReferred")?.levels ?? 0)} ${hit.damage}`;
};

/** Another actor's hit that still stands and may be this very one, entered from a second device. */
export const echoOf = (step: DecidedStep, latest: readonly Recorded[], actor: string, since: string): Notice[] => {
  const lineage = new CharacterLineage(step.order.character).add(latest);
  const echo = latest.findLast(
    (each) =>
      each.actor !== actor &&
      (each.recordedAt ?? "") >= since &&
      isHit(each) &&
      blowOf(each.events) === blowOf(step.events) &&
      lineage.stands(each.entry),
  );
  return echo
    ? [{ code: "possible-duplicate", name: step.after.profile.name, entry: echo.entry, actor: echo.actor }]
    : [];
};
