import { isSetting, rankAt, settingTopic } from "../character/settings.ts";
import { type Damage, DAMAGES, type Track, wounds } from "../character/track.ts";
import { oneOf, type TypeOf } from "../codec.ts";
import type { Outcome, EntryRef } from "../commands.ts";
import type { CharacterEvent } from "../events.ts";

export const LevelKind = oneOf("opening", "applied", "overflowed", "upgraded", "healed", "reverted");
type LevelKind = TypeOf<typeof LevelKind>;

/** One level that an entry touched, credited to its hit. */
export interface LevelChange {
  readonly kind: LevelKind;
  readonly damage: Damage;
  readonly hit: number;
  /** To the boxes of its type. An upgrade also takes one box from the type that it `was`. */
  readonly change: -1 | 0 | 1;
  readonly was: Damage | null;
}

/** What one entry did. For a mend the figures are those of the form that it brings, and only `levels` shows the reversal. */
class Effects {
  /** False for a reversal that puts nothing in the place of what it takes back. */
  isForm = false;
  reverts: number | null = null;
  reinstates: number | null = null;
  /** Whether it puts that entry back as it was, and not as a retcon has changed it. */
  isCopy = false;
  movedFrom: EntryRef | null = null;
  movedTo: string | null = null;
  levels: LevelChange[] = [];
  /** The hit that it made or ruled on. */
  hit: number | null = null;
  damage: Damage | null = null;
  applied = 0;
  overflowed = 0;
  outcome: Outcome | null = null;
  /** Its own change to the pool, and to Willpower. */
  blood = 0;
  willpower = 0;
  spent = 0;
  gained = 0;
  /** Blood given, drained or spilled, a mortal's included. */
  lost = 0;
  /** Blood that a full pool could not hold. */
  surplus = 0;
  willpowerSpent = 0;
  /** Of a hit or of a feeding. */
  source: string | null = null;
  purpose: string | null = null;
  attacker: string | null = null;
  attackerCharacter: string | null = null;
  /** The other half of a transfer, as it was first made. */
  partner: EntryRef | null = null;
  turn: string | null = null;
  /** The night that it paid for. */
  night: number | null = null;
  /** What it set, whether or not that changed anything. */
  sets: "profile" | "condition" | "status" | "pain" | null = null;
  /** Which condition, status or pain that was, as a key. */
  setting: string | null = null;
  /** Where a forgotten setting ranks among the entries. */
  settingRank: number | null = null;
  /** Any other words that were typed for it. */
  remarks: string[] = [];
}
export type EntryEffects = Readonly<Effects>;

const touch = (effects: Effects, kind: LevelKind, track: Track, change: LevelChange["change"]): void => {
  for (const { damage, hit } of track) effects.levels.push({ kind, damage, hit, change, was: null });
};

const pay = (effects: Effects, points: number, purpose: string): void => {
  effects.blood -= effects.spent = points;
  effects.purpose = purpose;
};

/** Adds one event, and says whether it is the entry's own doing rather than the bookkeeping of a mend. */
const add = (effects: Effects, event: CharacterEvent): boolean => {
  switch (event.type) {
    case "CharacterRegistered":
      for (const damage of DAMAGES) touch(effects, "opening", wounds(event.track[damage], damage, 1), 1);
      effects.blood = event.blood;
      effects.willpower = event.willpower ?? 0;
      return true;
    case "CharacterChanged":
      effects.sets = "profile";
      effects.blood += event.blood ?? 0;
      effects.willpower = event.willpower ?? 0;
      return true;
    case "DamageApplied":
      touch(effects, "applied", wounds(event.levels, event.damage, event.hit), 1);
      effects.hit = event.hit;
      effects.damage = event.damage;
      effects.applied = event.levels;
      effects.source = event.source ?? null;
      effects.attacker = event.attacker ?? null;
      effects.attackerCharacter = event.attackerCharacter ?? null;
      effects.movedFrom = event.movedFrom ?? null;
      effects.turn = event.turn ?? null;
      return true;
    case "OverflowReferred":
      touch(effects, "overflowed", wounds(event.levels, event.damage, event.case), 0);
      effects.overflowed = event.levels;
      return true;
    case "OverflowRuled":
      effects.hit = event.case;
      effects.damage = event.damage;
      effects.outcome = event.outcome;
      return true;
    case "LevelsUpgraded":
      for (const { damage: was } of event.replaced) {
        effects.levels.push({ kind: "upgraded", damage: event.damage, hit: event.hit, change: 1, was });
      }
      return true;
    case "LevelsHealed":
      touch(effects, "healed", event.healed, -1);
      return true;
    case "BloodSpent":
      pay(effects, event.points, event.purpose);
      effects.turn = event.turn ?? null;
      if (event.override) effects.remarks.push(event.override);
      return true;
    case "WakingPaid":
      pay(effects, event.points, "waking");
      effects.night = event.night;
      return true;
    case "BloodGained":
      effects.blood += effects.gained = event.points;
      effects.surplus = event.surplus;
      effects.source = event.source ?? null;
      effects.partner = event.takenFrom ?? null;
      return true;
    case "BloodLost":
      effects.blood -= event.drawn;
      effects.lost = event.points;
      effects.partner = event.givenTo ?? null;
      return true;
    case "WillpowerSpent":
      effects.willpower -= effects.willpowerSpent = event.points;
      if (event.purpose) effects.remarks.push(event.purpose);
      return true;
    case "WillpowerRegained":
      effects.willpower += event.points;
      if (event.purpose) effects.remarks.push(event.purpose);
      return true;
    case "StatusSet":
      effects.sets = "status";
      effects.remarks.push(event.status);
      return true;
    case "ConditionSet":
      effects.sets = "condition";
      return true;
    case "PainIgnored":
      effects.sets = "pain";
      return true;
    case "EntryReverted":
      touch(effects, "reverted", event.removed, -1);
      touch(effects, "reverted", event.restored, 1);
      effects.reverts = event.entry;
      effects.movedTo = event.movedTo ?? null;
      return false;
    case "EntryReinstated":
      effects.reinstates = event.entry;
      effects.isCopy = !event.changed;
      return false;
    case "ShortfallRemoved":
      touch(effects, "reverted", event.removed, -1);
      return false;
  }
};

/** The one account of what an entry did. The views, the statistics, the recap and the lineage all take it from here. */
export const effectsOf = (events: readonly CharacterEvent[]): EntryEffects => {
  const effects = new Effects();
  for (const event of events) {
    if (add(effects, event)) effects.isForm = true;
    if (isSetting(event)) effects.setting = settingTopic(event);
    if (isSetting(event) && event.belongs) effects.settingRank = rankAt(event.belongs);
    if ("reason" in event && event.reason) effects.remarks.push(event.reason);
  }
  return effects;
};
