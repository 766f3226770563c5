import { Fates, isHit, recordedAt } from "../character/history.ts";
import type { Chronicle } from "../chronicle/chronicle.ts";
import { type CharacterEvent, type ChronicleEvent, findEvent } from "../events.ts";
import type { Facts, Known } from "./facts.ts";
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

/** A correction, or an entry put back, stands for one that came before it. */
const firstFormOf = (entry: number, history: Known["history"]): number => {
  const events = recordedAt(history, entry)?.events ?? [];
  const earlier = findEvent(events, "EntryReinstated")?.entry ?? findEvent(events, "EntryReverted")?.entry;
  return earlier === undefined ? entry : firstFormOf(earlier, history);
};

/** How far back a mend that frees boxes has a bearing, if that is beyond the history at hand. */
export const bearsFrom = ({ events, before, after }: DecidedStep, history: Known["history"]): number | undefined => {
  const mended = findEvent(events, "EntryReverted")?.entry;
  if (mended === undefined || after.track.length >= before.track.length) return undefined;
  const first = firstFormOf(mended, history);
  return first < (history[0]?.entry ?? 0) ? first : undefined;
};

const affectedBy = (
  { events, before, after }: DecidedStep,
  history: Known["history"],
  goes: (entry: number) => boolean,
): Affected => {
  const mended = firstFormOf(findEvent(events, "EntryReverted")?.entry ?? Infinity, history);
  const fates = new Fates(history);
  const overflows = (after.track.length < before.track.length ? history : [])
    .filter(({ entry, events }) => entry > mended && findEvent(events, "OverflowReferred") && !goes(entry))
    .flatMap(({ entry }) => fates.of(entry) ?? [])
    .filter(({ revertedBy }) => revertedBy === null);
  const cleared = findEvent(events, "ShortfallRemoved")?.removed.map(({ hit }) => hit) ?? [];
  return {
    overflows: [...new Set(overflows.map(({ entry }) => entry))],
    rulings: [...new Set(overflows.flatMap(({ ruledBy }) => ruledBy ?? []))],
    cleared: [...new Set(cleared)].filter((hit) => hit !== after.entry),
  };
};

/** Later entries are never decided again, so the Storyteller is told which of them might have gone otherwise. */
const affectsLater = (step: DecidedStep, { steps }: ActionPlan, cast: Facts["cast"]): Notice[] => {
  if (step.events[0]?.type !== "EntryReverted") return [];
  const { character } = step.order;
  const goes = (entry: number): boolean =>
    steps.some(
      ({ order, events }) => order.character === character && findEvent(events, "EntryReverted")?.entry === entry,
    );
  const affected = affectedBy(step, cast.get(character)?.history ?? [], goes);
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
export const echoOf = (who: Known | undefined, blow: string, actor: string, since: string): Notice[] => {
  const echo = new Fates(who?.history ?? []).latest(
    (each) => each.actor !== actor && (each.recordedAt ?? "") >= since && isHit(each) && blowOf(each.events) === blow,
  );
  return who && echo
    ? [{ code: "possible-duplicate", name: who.state.profile.name, entry: echo.entry, actor: echo.actor }]
    : [];
};
