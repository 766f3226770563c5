import type { Damage } from "../domain/character/track.ts";
import type { Outcome } from "../domain/commands.ts";
import type { CharacterEvent } from "../domain/events.ts";

/** What one entry did, flat. For a correction these are its replacement's figures, with `reverts` set. */
export interface Effect {
  /** False for a registration and a bare reversal. */
  revertible: boolean;
  reverts: number | null;
  /** The hit that this entry made or ruled on. */
  hit: number | null;
  damage: Damage | null;
  applied: number;
  overflowed: number;
  outcome: Outcome | null;
  spent: number;
  gained: number;
  source: string | null;
  purpose: string | null;
  attacker: string | null;
  night: number | null;
  /** As `character#entry`. */
  movedFrom: string | null;
  /** The reasons given, for searching. */
  words: string;
}

export const effectOf = (events: readonly CharacterEvent[]): Effect => {
  const effect: Effect = {
    revertible: false,
    reverts: null,
    hit: null,
    damage: null,
    applied: 0,
    overflowed: 0,
    outcome: null,
    spent: 0,
    gained: 0,
    source: null,
    purpose: null,
    attacker: null,
    night: null,
    movedFrom: null,
    words: "",
  };
  for (const event of events) {
    if ("reason" in event && event.reason) effect.words += `\n${event.reason}`;
    switch (event.type) {
      case "EntryReverted":
        effect.reverts = event.entry;
        continue;
      case "CharacterRegistered":
      case "ShortfallRemoved":
        continue;
      case "DamageApplied":
        effect.hit = event.hit;
        effect.damage = event.damage;
        effect.applied = event.levels;
        effect.source = event.source ?? null;
        effect.attacker = event.attacker ?? null;
        if (event.movedFrom) effect.movedFrom = `${event.movedFrom.character}#${event.movedFrom.entry}`;
        break;
      case "OverflowReferred":
        effect.overflowed = event.levels;
        break;
      case "OverflowRuled":
        effect.hit = event.case;
        effect.damage = event.damage;
        effect.outcome = event.outcome;
        break;
      case "BloodSpent":
        effect.spent = event.points;
        effect.purpose = event.purpose;
        if (event.override) effect.words += `\n${event.override}`;
        break;
      case "WakingPaid":
        effect.spent = event.points;
        effect.purpose = "waking";
        effect.night = event.night;
        break;
      case "BloodGained":
        effect.gained = event.points;
        effect.source = event.source ?? null;
        break;
      default:
    }
    effect.revertible = true;
  }
  return effect;
};
