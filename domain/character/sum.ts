import { list, shape, type TypeOf } from "../codec.ts";
import type { CharacterEvent } from "../events.ts";
import { ownEvents } from "./history.ts";
import { isSetting } from "./settings.ts";
import { Character, evolve } from "./state.ts";
import { boxCount, erase, ofType, take, type Track, Wound } from "./track.ts";

/**
 * Recorded effects added up in another order than they were decided in. Nothing is decided again, so `character` may have
 * more levels than boxes or points outside a pool, and `owed` holds levels that were cleared without being there.
 */
export const Sum = shape({ character: Character, owed: list(Wound) });
export type Sum = TypeOf<typeof Sum>;

export const sumOf = (character: Character): Sum => ({ character, owed: [] });

const clearedBy = (event: CharacterEvent): Track => {
  if (event.type === "LevelsHealed") return event.healed;
  return event.type === "LevelsUpgraded" ? event.replaced : [];
};

/** A level that is owed comes off its type: from a hit entered since, which stands in for the one cleared, or else the oldest. */
const settle = (character: Character, debts: Track, entry: number): Sum => {
  let { track } = character;
  const owed: Wound[] = [];
  for (const debt of debts) {
    const boxes = ofType(track, debt.damage);
    const box = boxes.find(({ hit }) => hit > entry) ?? boxes[0];
    if (box) track = erase(track, [box]);
    else owed.push(debt);
  }
  return { character: { ...character, track }, owed };
};

/** Adds what an entry did itself. A sum starts from the registration, which therefore adds nothing. */
export const addEntry = (sum: Sum, entry: number, events: readonly CharacterEvent[]): Sum =>
  ownEvents(events).reduce(
    ({ character, owed }, event) => {
      if (event.type === "CharacterRegistered") return { character, owed };
      const { missing } = take(character.track, clearedBy(event));
      // At its own place, nothing has overridden it yet.
      const own = isSetting(event) ? { ...event, overridden: false } : event;
      return settle(evolve(character, own), [...owed, ...missing], entry);
    },
    { ...sum, character: { ...sum.character, entry: Math.max(sum.character.entry, entry) } },
  );

const within = (value: number, max: number): number => Math.min(Math.max(value, 0), max);

/** The nearest character that a sheet can show. The lightest levels are the ones left off. */
export const clip = ({ character, owed }: Sum): { character: Character; approximate: boolean } => {
  const { profile } = character;
  const track = character.track.slice(0, boxCount(profile.boxes));
  const blood = within(character.blood, profile.bloodMax);
  const willpower = character.willpower && within(character.willpower, profile.willpower ?? 0);
  const fits =
    track.length === character.track.length && blood === character.blood && willpower === character.willpower;
  return { character: { ...character, track, blood, willpower }, approximate: owed.length > 0 || !fits };
};
