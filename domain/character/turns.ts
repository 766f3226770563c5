import type { EventOf, TurnCount } from "../events.ts";
import { LIMITS } from "../limits.ts";
import type { Character } from "./state.ts";

// The blood that a character has spent in each turn. `tally` is the count that was begun last, under any label, and
// `counts` has those of the numbered turns, so that in a fight a spend may arrive after those of later turns.

/** The turn that a label names, if it is a number. */
export const turnNumber = (label: string | null | undefined): number | undefined =>
  label && /^\s*\d{1,9}\s*$/.test(label) ? Number(label) : undefined;

export const isSameFight = (
  a: Pick<TurnCount, "session" | "fight">,
  b: Pick<TurnCount, "session" | "fight">,
): boolean => a.session === b.session && a.fight === b.fight;

const countsOf = ({ tally, counts = [] }: Character): readonly TurnCount[] => (tally ? [tally, ...counts] : counts);

/** The count of a turn of the fight that is going on. */
export const countIn = (character: Character, now: Omit<TurnCount, "since" | "spent">): TurnCount | undefined =>
  countsOf(character).find((count) => count.turn === now.turn && isSameFight(count, now));

/** The count that a recorded spend went into, if it is still kept. */
export const countHolding = (spent: EventOf<"BloodSpent">, character: Character): TurnCount | undefined =>
  spent.spread || spent.uncounted
    ? undefined
    : countsOf(character).find(({ turn, since }) => turn === spent.turn && since === spent.tally?.since);

/** The counts once an event has given one of them its new value. The lowest turns make room for later ones. */
export const withCount = (
  { tally, counts }: Character,
  count: TurnCount | null,
): Pick<Character, "tally" | "counts"> => {
  if (count === null) return { tally: null, counts };
  const isEarlier = count.since !== tally?.since && counts?.some(({ since }) => since === count.since);
  const others = counts?.filter((other) => other.turn !== count.turn && isSameFight(other, count));
  if (turnNumber(count.turn) === undefined) return { tally: count, counts };
  const all = [...(others ?? []), count].sort((a, b) => Number(a.turn) - Number(b.turn));
  return { tally: isEarlier ? tally : count, counts: all.slice(-LIMITS.turnsCounted) };
};

/** Whether a turn lies before all those that are kept count of, so that its own count may have been dropped. */
export const isTooOld = ({ counts = [] }: Character, now: Omit<TurnCount, "since" | "spent">): boolean => {
  const lowest = counts.length < LIMITS.turnsCounted ? undefined : counts[0];
  return lowest !== undefined && isSameFight(lowest, now) && Number(now.turn) < Number(lowest.turn);
};
