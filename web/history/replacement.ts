import type { Correction } from "../../domain/commands.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";

/** What an entry asked for, read back from its events, for a correction to start from. Null if it takes none. */
export const replacementOf = ({ events }: Pick<AuditRow, "events">): Correction | null => {
  if (events.some(({ type }) => type === "OverflowRuled" || type === "CharacterChanged")) return null;
  const hit = events.find((event) => event.type === "DamageApplied");
  const excess = events.find((event) => event.type === "OverflowReferred");
  const spent = events.find((event) => event.type === "BloodSpent");
  const gained = events.find((event) => event.type === "BloodGained");
  const mended = events.find((event) => event.type === "LevelsHealed");
  const lost = events.find((event) => event.type === "BloodLost");
  const willed = events.find((event) => event.type === "WillpowerSpent" || event.type === "WillpowerRegained");

  // A transfer is corrected whole, from either half. Its harm carries over.
  if (lost?.givenTo) return { type: "TransferBlood", points: lost.points };
  if (gained?.takenFrom)
    return { type: "TransferBlood", points: gained.points + gained.surplus, source: gained.source };
  if (lost?.reason !== undefined) return { type: "LoseBlood", points: lost.points, reason: lost.reason };
  if (willed?.type === "WillpowerSpent")
    return { type: "SpendWillpower", points: willed.points, purpose: willed.purpose };
  if (willed) return { type: "RegainWillpower", points: willed.points + willed.surplus, purpose: willed.purpose };
  if (hit) {
    const { damage, source, attacker } = hit;
    return { type: "ApplyDamage", damage, levels: hit.levels + (excess?.levels ?? 0), source, attacker };
  }
  if (gained) return { type: "GainBlood", points: gained.points + gained.surplus, source: gained.source };
  if (mended?.reason !== undefined && mended.healed[0]) {
    const { healed, reason } = mended;
    return { type: "GrantRecovery", damage: mended.healed[0].damage, levels: healed.length, reason };
  }
  if (!spent) return null;
  const paid = { points: spent.points, turn: spent.turn, spread: spent.spread, override: spent.override };
  return mended ? { type: "SpendBloodToHeal", ...paid } : { type: "SpendBlood", ...paid, purpose: spent.purpose };
};
