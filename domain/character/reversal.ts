import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { type CharacterEvent, type EventOf, findEvent } from "../events.ts";
import { type Decision, demand, refuse } from "../refusal.ts";
import { mustBeInRange } from "./guards.ts";
import { type OwnEvent, ownEvents } from "./history.ts";
import { difference } from "./profile.ts";
import { putBack } from "./reinstatement.ts";
import type { Balance, PastEntry, DecisionContext } from "./context.ts";
import { type SettingEvent, unset } from "./settings.ts";
import { type Character, evolve, nextEntry } from "./state.ts";
import { statusSet } from "./statuses.ts";
import { DAMAGES, ofType, take, type Track, type Wound, wounds } from "./track.ts";
import { countHolding } from "./turns.ts";

type Opposite = Partial<Omit<EventOf<"EntryReverted">, "type" | "entry">>;

const freedCount = (spent: EventOf<"BloodSpent">, character: Character): Opposite => {
  const count = countHolding(spent, character);
  return count ? { tally: { ...count, spent: Math.max(0, count.spent - spent.points) } } : {};
};

/** A setting goes back to what the other entries that stand make it. */
const settingBack = (setting: SettingEvent, character: Character): Opposite => {
  if (setting.type === "ConditionSet") return { condition: setting.to };
  if (setting.type === "PainIgnored") return { ignoringPain: setting.on };
  const { on, due } = setting;
  return { status: { status: statusSet(setting.status, on, character).status, on, due: on ? due : undefined } };
};

const oppositeOf = (event: OwnEvent, character: Character, { rival }: PastEntry): Opposite => {
  switch (event.type) {
    case "DamageApplied":
      return { removed: wounds(event.levels, event.damage, event.hit) };
    case "LevelsUpgraded":
      return { removed: wounds(event.replaced.length, event.damage, event.hit), restored: event.replaced };
    case "LevelsHealed":
      return { restored: event.healed };
    case "OverflowReferred":
      return { withdrawnCase: event.case };
    case "OverflowRuled":
      return { reopenedCase: { case: event.case, damage: event.damage, levels: event.levels } };
    case "BloodSpent":
      return { blood: event.points, ...freedCount(event, character) };
    case "WakingPaid":
      return { blood: event.points };
    case "BloodGained":
      return { blood: 0 - event.points };
    case "BloodLost":
      return { blood: event.drawn };
    case "WillpowerSpent":
      return { willpower: event.points };
    case "WillpowerRegained":
      return { willpower: 0 - event.points };
    case "StatusSet":
    case "ConditionSet":
    case "PainIgnored":
      return rival?.isLater ? {} : settingBack(rival?.setting ?? unset(event), character);
    case "CharacterChanged":
      return { profile: event.from, willpower: event.willpower && 0 - event.willpower, blood: 0 - (event.blood ?? 0) };
    case "CharacterRegistered":
      return {};
  }
};

/** A level goes back to its hit or, where that hit was reverted, to the box that paid for it then. A hit put back has a new number. */
const inherited = (restored: Track, past: PastEntry): Track => {
  const unclaimed = new Map(past.heirs?.map(({ of, boxes }) => [of, [...boxes]]));
  const heirOf = (wound: Wound): Wound => {
    const boxes = unclaimed.get(wound.hit) ?? [];
    const at = boxes.findIndex(({ damage }) => damage === wound.damage);
    const [heir] = at < 0 ? [] : boxes.splice(at, 1);
    if (heir) return heirOf(heir);
    return { damage: wound.damage, hit: past.current?.(wound.hit) ?? wound.hit };
  };
  return restored.map(heirOf);
};

const mustBeRevertible = (past: PastEntry, character: Character): Decision<null> => {
  const { entry, events, revertedBy, ruledBy } = past;
  const code = "cannot-revert";
  if (findEvent(events, "CharacterRegistered"))
    return refuse({ code, reason: "neverReverted", entry, what: "registration" });
  if (ownEvents(events).length === 0) return refuse({ code, reason: "neverReverted", entry, what: "reversal" });
  if (revertedBy !== null) return refuse({ code, reason: "alreadyReverted", entry, by: revertedBy });
  if (ruledBy !== null) return refuse({ code, reason: "rulingStands", entry, ruling: ruledBy });
  const fields = Object.keys(difference(findEvent(events, "CharacterChanged")?.to ?? {}, character.profile));
  return demand(fields.length === 0, { code, reason: "changedSince", entry, fields });
};

/** Levels that have left the entry's own boxes come off others of their type: the replacement's first, then the oldest. */
const settle = (owed: Track, entry: number, character: Character): Decision<CharacterEvent[]> => {
  const isReplacement = (wound: Wound): number => Number(wound.hit === nextEntry(character));
  const removed: Wound[] = [];
  for (const damage of DAMAGES) {
    const levels = ofType(owed, damage).length;
    const boxes = ofType(character.track, damage).toSorted((a, b) => isReplacement(b) - isReplacement(a));
    if (boxes.length < levels) {
      return refuse({ code: "cannot-revert", reason: "alreadyGone", entry, damage, levels: levels - boxes.length });
    }
    removed.push(...boxes.slice(0, levels));
  }
  return E.right(removed.length === 0 ? [] : [{ type: "ShortfallRemoved", entry, removed }]);
};

interface Reversal {
  readonly entry?: number;
  readonly reason?: string;
  readonly movedTo?: string;
  readonly returned?: boolean;
  readonly carried?: { readonly events: readonly CharacterEvent[] };
}

type Replace = (reverted: Character, balance: Balance) => Decision<CharacterEvent[]>;

/**
 * Applies the opposite of an entry's effect to today's sheet, then any replacement. Later entries are not decided again.
 * Only the net result has to be in range: the sheet between the two is never seen.
 */
export const reverse = (
  { entry, reason, movedTo, returned }: Reversal,
  character: Character,
  past: PastEntry | undefined,
  replace: Replace,
): Decision<CharacterEvent[]> => {
  if (!past) {
    return entry === undefined
      ? refuse({ code: "cannot-revert", reason: "nothingToRevert" })
      : refuse({ code: "not-found", reason: "unknownEntry", entry, latest: character.entry });
  }
  const opposite = ownEvents(past.events).reduce<Opposite>(
    (sum, event) => ({ ...sum, ...oppositeOf(event, character, past) }),
    {},
  );
  const { taken, missing } = take(character.track, opposite.removed ?? []);
  const reverted: CharacterEvent = {
    type: "EntryReverted",
    entry: past.entry,
    blood: 0,
    ...opposite,
    removed: taken,
    restored: inherited(opposite.restored ?? [], past),
    reason,
    movedTo,
    returned,
  };
  const after = (events: readonly CharacterEvent[]): Character => events.reduce(evolve, character);
  const balance = { owed: missing.length, refunded: findEvent(past.events, "BloodSpent")?.points ?? 0 };
  return pipe(
    mustBeRevertible(past, character),
    E.flatMap(() => replace(after([reverted]), balance)),
    E.map((replacement) => [reverted, ...replacement]),
    E.flatMap((events) =>
      E.map((paid: CharacterEvent[]) => [...events, ...paid])(settle(missing, past.entry, after(events))),
    ),
    E.tap((events) =>
      mustBeInRange(after(events), (misfit) => ({
        code: "cannot-revert",
        reason: "outOfRange",
        entry: past.entry,
        misfit,
      })),
    ),
  );
};

/** Puts `earlier` back. Given `past`, it takes that entry's place, as when a correction is undone. */
export const reinstate = (
  { entry, reason, carried }: Reversal,
  character: Character,
  { past, earlier }: DecisionContext,
): Decision<CharacterEvent[]> => {
  if (!earlier) {
    return entry === undefined
      ? refuse({ code: "cannot-revert", reason: "nothingToPutBack" })
      : refuse({ code: "not-found", reason: "unknownEntry", entry, latest: character.entry });
  }
  const by = earlier.replacedBy;
  if (earlier.revertedBy !== null && by !== undefined && by !== past?.entry) {
    return refuse({ code: "cannot-revert", reason: "replacementStands", entry: earlier.entry, by });
  }
  if (past) return reverse({ reason }, character, past, (reverted) => putBack(earlier, reverted));
  return E.tap(putBack(earlier, character, reason, carried?.events), (events) =>
    mustBeInRange(events.reduce(evolve, character), (misfit) => ({
      code: "cannot-revert",
      reason: "noRoomToPutBack",
      entry: earlier.entry,
      misfit,
    })),
  );
};
