import { describe, expect, it } from "vitest";
import { addEntry, clip, Sum, sumOf } from "../../domain/character/sum.ts";
import { merged, placementOf } from "../../domain/history/placement.ts";
import { given } from "./scenario.ts";
import { bloodSpent, boxes, damageApplied, entryReverted, hit, levelsHealed, vampire } from "./vocabulary.ts";

/** Each entry is its number and its events. */
const sum = (...entries) =>
  entries.reduce(
    (sum, [entry, ...events]) => addEntry(sum, entry, events),
    sumOf(given(vampire({ willpower: 3 })).character),
  );
const shot = (entry, levels = 1, damage = "lethal") => [entry, damageApplied(levels, damage, entry)];

describe("a sum of recorded effects", () => {
  it("adds an entry's own doing, and neither its reversal nor a registration", () => {
    const [registration] = given(vampire({ blood: 1 })).entries;
    const correction = [5, entryReverted(2, { blood: -3 }), damageApplied(1, "lethal", 5)];
    expect(sum(correction, [1, ...registration])).toMatchObject({
      character: { entry: 5, blood: 10, track: boxes("L5") },
      owed: [],
    });
  });

  it("sets what a later entry has overridden since", () => {
    const fall = { type: "ConditionSet", from: "active", to: "dead", overridden: true };
    expect(sum([2, fall]).character.condition).toBe("dead");
  });

  it.each([
    ["the hit that was entered since", [shot(3), shot(4), shot(6), [4, levelsHealed("L2")]], "L3 L4"],
    ["the oldest of its type", [shot(3, 1, "aggravated"), shot(4), shot(5), [6, levelsHealed("L2")]], "A3 L5"],
    ["the next of its type to come", [[3, levelsHealed("L2")], shot(4, 2)], "L4"],
    [
      "another box, for an upgrade",
      [shot(3, 2, "bashing"), [4, { type: "LevelsUpgraded", damage: "lethal", hit: 3, replaced: boxes("B2") }]],
      "L3 B3",
    ],
  ])("takes a level whose own hit is gone from %s", (_, entries, drawn) => {
    expect(sum(...entries)).toMatchObject({ character: { track: boxes(drawn) }, owed: [] });
  });

  it.each([
    [[shot(2, 7)], { track: { length: 7 }, blood: 10, willpower: 3 }, false],
    [[shot(2, 2, "bashing"), shot(3, 6)], { track: boxes("L3 L3 L3 L3 L3 L3 B2") }, true],
    [[[3, levelsHealed("L2")]], { track: [] }, true],
    [[[2, bloodSpent(11, "Celerity")]], { blood: 0 }, true],
    [[[2, { type: "BloodGained", points: 1, surplus: 0 }]], { blood: 10 }, true],
    [[[2, { type: "WillpowerRegained", points: 1, surplus: 0 }]], { willpower: 3 }, true],
  ])("is clipped to a sheet, and approximate if it did not fit (%#)", (entries, character, approximate) => {
    expect(Sum.is(sum(...entries))).toBe(true);
    expect(clip(sum(...entries))).toMatchObject({ character, approximate });
  });
});

describe("an entry's place in mended history", () => {
  const original = { place: 3, root: 5, session: 1, kind: "GainBlood", occurredAt: "then" };
  const own = { kind: "ApplyDamage", occurredAt: "now", root: 9 };

  it.each([
    ["its original's", { type: "ReinstateEntry" }, 1, original, 7, original],
    [
      "its original's, as what it was corrected to",
      { type: "CorrectEntry", with: hit(1, "lethal") },
      1,
      original,
      7,
      { ...original, kind: "ApplyDamage" },
    ],
    [
      "its original's, at a time of its own",
      { type: "ReinstateEntry", occurredAt: "now" },
      1,
      original,
      7,
      { ...original, occurredAt: "now" },
    ],
    [
      "the end of another session that it names",
      { type: "ReinstateEntry" },
      2,
      original,
      7,
      { ...own, place: 7, kind: "GainBlood" },
    ],
    ["its anchor's, if it was forgotten", hit(1, "lethal"), 1, undefined, 7, { ...own, place: 7 }],
    ["its own, if it has no other", hit(1, "lethal"), null, undefined, undefined, { ...own, place: 9 }],
  ])("is %s", (_, command, session, stoodFor, forgottenAt, placement) => {
    expect(placementOf(9, { command, session, occurredAt: "now" }, stoodFor, forgottenAt)).toEqual({
      ...placement,
      session,
    });
  });

  it.each([
    ["1-2 3-4", "1-2 3-4"],
    ["1-3 3-5", "1-5"],
    ["1-2 4-5 6-7 3-9", "1-2 3-9"],
    ["1-2 3-4 5-7 6-9", "1-2 3-4 5-9"],
  ])("makes the spans %s into %s", (given, apart) => {
    const spans = (text) => text.split(" ").map((span) => ({ first: Number(span[0]), last: Number(span[2]) }));
    expect(merged(spans(given))).toEqual(spans(apart));
  });
});
