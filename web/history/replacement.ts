import type { Replacement } from "../../domain/commands.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";

/** What an entry asked for, read back from its events, for a correction to start from. Null if it takes none. */
export const replacementOf = ({ events, command, type }: AuditRow): Replacement | null => {
  const asked = type === "CorrectEntry" && command.with instanceof Object ? command.with : command;
  const kind: unknown = type === "CorrectEntry" ? Reflect.get(asked, "type") : type;
  const hit = events.find((event) => event.type === "DamageApplied");
  const excess = events.find((event) => event.type === "OverflowReferred");
  const spent = events.find((event) => event.type === "BloodSpent");
  const gained = events.find((event) => event.type === "BloodGained");
  const mended = events.find((event) => event.type === "LevelsHealed");
  const paid = spent && { points: spent.points, turn: spent.turn, spread: spent.spread, override: spent.override };

  if (kind === "ApplyDamage" && hit) {
    const { damage, source, attacker } = hit;
    return { type: kind, damage, levels: hit.levels + (excess?.levels ?? 0), source, attacker };
  }
  if (kind === "SpendBloodToHeal" && paid) return { type: kind, ...paid };
  if (kind === "SpendBlood" && paid) return { type: kind, ...paid, purpose: spent.purpose };
  if (kind === "GainBlood" && gained)
    return { type: kind, points: gained.points + gained.surplus, source: gained.source };
  if (kind === "GrantRecovery" && mended?.healed[0]) {
    const { healed, reason = "" } = mended;
    const blood: unknown = Reflect.get(asked, "blood");
    const cost = typeof blood === "number" ? blood : undefined;
    return { type: kind, damage: mended.healed[0].damage, levels: healed.length, reason, blood: cost };
  }
  return null;
};
