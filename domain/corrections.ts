import type { Correction } from "./commands.ts";
import type { CharacterEvent } from "./events.ts";

// What a correction starts from. The app fills its form from this too, so it imports only types.

/** What an entry asked for, read back from its events. Null if a correction could not ask for the same. */
export const askedIn = (events: readonly CharacterEvent[]): Correction | null => {
  const hit = events.find((event) => event.type === "DamageApplied");
  const levels = (hit?.levels ?? 0) + (events.find((event) => event.type === "OverflowReferred")?.levels ?? 0);
  const spent = events.find((event) => event.type === "BloodSpent");
  const gained = events.find((event) => event.type === "BloodGained");
  const mended = events.find((event) => event.type === "LevelsHealed");
  const lost = events.find((event) => event.type === "BloodLost");
  const willed = events.find((event) => event.type === "WillpowerSpent" || event.type === "WillpowerRegained");

  if (events.some(({ type }) => type === "OverflowRuled" || type === "CharacterChanged")) return null;
  if (lost?.givenTo)
    return { type: "TransferBlood", points: lost.points, harm: levels, ...(hit && { source: hit.source }) };
  if (lost?.reason !== undefined) return { type: "LoseBlood", points: lost.points, reason: lost.reason };
  if (gained) {
    const type = gained.takenFrom ? "TransferBlood" : "GainBlood";
    return { type, points: gained.points + gained.surplus, source: gained.source };
  }
  if (willed?.type === "WillpowerSpent")
    return { type: "SpendWillpower", points: willed.points, purpose: willed.purpose };
  if (willed) return { type: "RegainWillpower", points: willed.points + willed.surplus, purpose: willed.purpose };
  if (hit) {
    const { damage, source, attacker, turn } = hit;
    return { type: "ApplyDamage", damage, levels, source, attacker, turn };
  }
  if (mended?.reason !== undefined && mended.healed[0]) {
    const { healed, reason } = mended;
    const blood = spent?.points ?? 0;
    return { type: "GrantRecovery", damage: mended.healed[0].damage, levels: healed.length, reason, blood };
  }
  if (!spent) return null;
  const paid = { points: spent.points, turn: spent.turn, spread: spent.spread, override: spent.override };
  return mended ? { type: "SpendBloodToHeal", ...paid } : { type: "SpendBlood", ...paid, purpose: spent.purpose };
};

/** The words that a correction keeps. Empty text is how to say that there are none. */
type Words = Partial<Record<"source" | "attacker" | "turn" | "purpose", string>>;

/** A replacement with whatever it leaves unsaid taken from the entry that it corrects. A recovery keeps its price a level. */
export const keeping = (replacement: Correction, events: readonly CharacterEvent[]): Correction => {
  const asked = askedIn(events);
  const was = asked?.type === replacement.type ? asked : undefined;
  const kept = (field: keyof Words): string | undefined => {
    const [given, old]: ((Words & { type: string }) | undefined)[] = [replacement, was];
    return (given?.[field] ?? old?.[field]) || undefined;
  };
  switch (replacement.type) {
    case "ApplyDamage": {
      const meant = events.find((event) => event.type === "DamageApplied")?.attackerCharacter;
      const blow = { source: kept("source"), attacker: kept("attacker"), turn: kept("turn") };
      return { ...replacement, ...blow, ...(replacement.attacker === undefined && { attackerCharacter: meant }) };
    }
    case "GainBlood":
      return { ...replacement, source: kept("source") };
    case "TransferBlood":
      return {
        ...replacement,
        source: kept("source"),
        harm: replacement.harm ?? (was && "harm" in was ? was.harm : 0),
      };
    case "SpendWillpower":
    case "RegainWillpower":
      return { ...replacement, purpose: kept("purpose") };
    case "GrantRecovery":
      if (was?.type !== "GrantRecovery" || was.damage !== replacement.damage) return replacement;
      return {
        ...replacement,
        blood: replacement.blood ?? Math.ceil(((was.blood ?? 0) * replacement.levels) / was.levels),
      };
    default:
      return replacement;
  }
};
