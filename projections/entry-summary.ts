import type { Damage } from "../domain/character/track.ts";
import { isRevertible } from "../domain/character/history.ts";
import type { Outcome } from "../domain/commands.ts";
import type { CharacterEvent } from "../domain/events.ts";

/** What one entry did, flat. For a correction these are its replacement's figures, with `reverts` set. */
export interface EntrySummary {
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
  /** Blood given, drained or spilled, a mortal's included. */
  lost: number;
  /** Blood that a full pool could not hold. */
  surplus: number;
  /** The id of the other character in a transfer. */
  partner: string | null;
  turn: string | null;
  /** The reasons given, for searching. */
  words: string;
}

export const entrySummary = (events: readonly CharacterEvent[]): EntrySummary => {
  const summary: EntrySummary = {
    revertible: isRevertible(events),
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
    lost: 0,
    surplus: 0,
    partner: null,
    turn: null,
    words: "",
  };
  for (const event of events) {
    if ("reason" in event && event.reason) summary.words += `\n${event.reason}`;
    if ("turn" in event) summary.turn = event.turn ?? null;
    switch (event.type) {
      case "EntryReverted":
        summary.reverts = event.entry;
        break;
      case "DamageApplied":
        summary.hit = event.hit;
        summary.damage = event.damage;
        summary.applied = event.levels;
        summary.source = event.source ?? null;
        summary.attacker = event.attacker ?? null;
        break;
      case "OverflowReferred":
        summary.overflowed = event.levels;
        break;
      case "OverflowRuled":
        summary.hit = event.case;
        summary.damage = event.damage;
        summary.outcome = event.outcome;
        break;
      case "BloodSpent":
        summary.spent = event.points;
        summary.purpose = event.purpose;
        if (event.override) summary.words += `\n${event.override}`;
        break;
      case "WakingPaid":
        summary.spent = event.points;
        summary.purpose = "waking";
        summary.night = event.night;
        break;
      case "BloodGained":
        summary.gained = event.points;
        summary.surplus = event.surplus;
        summary.source = event.source ?? null;
        summary.partner = event.takenFrom?.character ?? null;
        break;
      case "BloodLost":
        summary.lost = event.points;
        summary.partner = event.givenTo?.character ?? null;
        break;
      case "StatusSet":
        summary.words += `\n${event.status}`;
        break;
      case "WillpowerSpent":
      case "WillpowerRegained":
        if (event.purpose) summary.words += `\n${event.purpose}`;
        break;
      default:
    }
  }
  return summary;
};
