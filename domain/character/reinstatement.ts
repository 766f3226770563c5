import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { CharacterEvent, EventOf } from "../events.ts";
import { type Decision, demand, refuse } from "../refusal.ts";
import { type OwnEvent, ownEvents } from "./history.ts";
import { changeBetween } from "./profile.ts";
import type { PastEntry } from "./context.ts";
import { type Character, evolve, nextEntry } from "./state.ts";
import { statusSet } from "./statuses.ts";
import { erase, ofType, take, type Track } from "./track.ts";
import { countHolding } from "./turns.ts";

// Putting an entry back is bookkeeping, as taking it back is: its recorded effect is applied to today's sheet, and
// nothing is decided again. The effect is written out in full, so that it counts wherever the original did.

const code = "cannot-revert";

/** The same boxes where they are still marked, and otherwise the oldest of their type. */
const boxesFor = (wanted: Track, past: PastEntry, { track }: Character): Decision<Track> => {
  const renumbered = wanted.map(({ damage, hit }) => ({ damage, hit: past.current?.(hit) ?? hit }));
  const { taken, missing } = take(track, renumbered);
  const found = [...taken];
  for (const { damage } of missing) {
    const [oldest] = ofType(erase(track, found), damage);
    if (!oldest) return refuse({ code, reason: "nothingToClear", entry: past.entry, damage });
    found.push(oldest);
  }
  return E.right(found);
};

/** The points count again only if their own turn's count is still kept. */
const spentAgain = (spent: EventOf<"BloodSpent">, character: Character): CharacterEvent => {
  const [count, { tally }] = [countHolding(spent, character), character];
  if (count) return { ...spent, tally: { ...count, spent: count.spent + spent.points } };
  return tally && tally.turn === spent.turn && !spent.spread
    ? { ...spent, tally, uncounted: true }
    : { ...spent, tally };
};

/** One event of the old entry, as it falls on today's sheet. */
const again = (event: OwnEvent, past: PastEntry, character: Character): Decision<CharacterEvent> => {
  const renumber = (hit: number): number => (hit === past.entry ? character.entry : (past.current?.(hit) ?? hit));
  const overridden = past.rival?.isLater ? true : undefined;
  switch (event.type) {
    case "DamageApplied":
      return E.right({ ...event, hit: renumber(event.hit) });
    case "OverflowReferred":
      return E.right({ ...event, case: renumber(event.case) });
    case "OverflowRuled": {
      const number = renumber(event.case);
      const { entry } = past;
      return pipe(
        demand(
          character.cases.some((open) => open.case === number),
          { code, reason: "caseClosed", entry, case: number },
        ),
        E.tap(() =>
          demand(event.outcome !== "torpor" || character.condition !== "dead", {
            code: "character-dead",
            reason: "deadNotTorpid",
            name: character.profile.name,
          }),
        ),
        E.as({ ...event, case: number }),
      );
    }
    case "LevelsUpgraded":
      return E.map((replaced: Track) => ({ ...event, hit: renumber(event.hit), replaced }))(
        boxesFor(event.replaced, past, character),
      );
    case "LevelsHealed":
      return E.map((healed: Track) => ({ ...event, healed }))(boxesFor(event.healed, past, character));
    case "BloodSpent":
      return E.right(spentAgain(event, character));
    case "ConditionSet":
      return E.right({ ...event, from: character.condition, overridden });
    case "PainIgnored":
      return E.right({ ...event, was: character.ignoringPain, overridden });
    case "CharacterChanged":
      return E.right({ ...event, from: changeBetween(character.profile, { ...character.profile, ...event.to }).from });
    case "StatusSet":
      return E.right({ ...event, ...statusSet(event.status, event.on, character), overridden });
    case "BloodGained":
    case "BloodLost":
    case "WillpowerSpent":
    case "WillpowerRegained":
    case "WakingPaid":
    case "CharacterRegistered":
      return E.right(event);
  }
};

const allAgain = (past: PastEntry, character: Character): Decision<CharacterEvent[]> => {
  const events: CharacterEvent[] = [];
  let reached = { ...character, entry: nextEntry(character) };
  for (const old of ownEvents(past.events)) {
    const event = again(old, past, reached);
    if (E.isLeft(event)) return event;
    events.push(event.right);
    reached = evolve(reached, event.right);
  }
  return E.right(events);
};

/** Events that were decided on a sheet of the past, as they fall on today's. */
export const carryForward = (events: readonly CharacterEvent[], character: Character): Decision<CharacterEvent[]> =>
  allAgain({ entry: nextEntry(character), events, revertedBy: null, ruledBy: null }, character);

/** The events that put a reverted entry back, or those `carried` in its place. The caller checks that the sheet is in range. */
export const putBack = (
  past: PastEntry,
  character: Character,
  reason?: string,
  carried?: readonly CharacterEvent[],
): Decision<CharacterEvent[]> => {
  const { entry, origin = entry } = past;
  if (past.revertedBy === null) return refuse({ code, reason: "stillStands", entry });
  return pipe(
    carried ? carryForward(carried, character) : allAgain(past, character),
    E.map((events) => [{ type: "EntryReinstated", entry, origin, reason, changed: carried && true }, ...events]),
  );
};
