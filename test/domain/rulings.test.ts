import { describe, expect, it } from "vitest";
import { given } from "./scenario.ts";
import { become, boxes, damageApplied, ghoul, heal, hit, mortal, rule, spread, vampire } from "./vocabulary.ts";

const ruled = (number, levels, damage, outcome, dropped, fields = {}) => ({
  type: "OverflowRuled",
  case: number,
  levels,
  damage,
  outcome,
  dropped,
  ...fields,
});

describe("a ruling", () => {
  const overflowed = () => given(vampire(), hit(7, "lethal"), hit(2, "lethal"));

  it("dismisses the excess, and closes that case alone", () => {
    overflowed()
      .and(hit(1, "bashing"))
      .when(rule(3, "dismiss", { reason: "mercy" }))
      .expectEvents(ruled(3, 2, "lethal", "dismiss", 2, { reason: "mercy" }))
      .expectCases(4);
  });

  it.each([
    ["torpor", "torpor"],
    ["death", "dead"],
  ])("of %s sets the condition and leaves the track", (outcome, to) => {
    overflowed()
      .when(rule(3, outcome))
      .expectEvents(ruled(3, 2, "lethal", outcome, 2), { type: "ConditionSet", from: "active", to })
      .expectSheet({ condition: to, track: { lethal: 7 }, openCases: [] });
  });

  it.each([ghoul(), mortal()])("neither offers nor gives torpor to a $kind", (character) => {
    const fallen = given(character, hit(8, "lethal"));
    expect(fallen.sheet.openCases[0].options.map(({ outcome }) => outcome)).toEqual([
      "dismiss",
      "death",
      "apply",
      "upgrade",
    ]);
    fallen.when(rule(2, "torpor")).expectRefusal("not-allowed", "wouldNotFit", { misfit: { what: "torpor" } });
  });

  it("gives no torpor to the dead", () => {
    overflowed()
      .and(become("dead"))
      .when(rule(3, "torpor"))
      .expectRefusal("character-dead", "deadNotTorpid", { name: "Irena" });
  });

  it("previews each of several cases by its own type and size", () => {
    const excesses = [hit(1, "lethal"), hit(2, "lethal"), hit(1, "aggravated"), hit(1, "lethal")];
    const { openCases } = given(vampire(), hit(7, "bashing"), ...excesses).sheet;
    expect(openCases.map(({ options }) => Object.values(options.at(-1).track))).toEqual([
      [6, 1, 0],
      [5, 2, 0],
      [6, 0, 1],
      [6, 1, 0],
    ]);
  });

  it("applies the excess to boxes that have come free, and drops the rest", () => {
    const apply = rule(3, "apply");
    overflowed()
      .when(apply)
      .expectEvents(ruled(3, 2, "lethal", "apply", 2));
    overflowed()
      .and(heal(1))
      .when(apply)
      .expectEvents(ruled(3, 2, "lethal", "apply", 1), damageApplied(1, "lethal", 3));
    overflowed().and(heal(3, spread), apply).expectBoxes("L2 L2 L2 L2 L3 L3");
  });

  it("upgrades the last boxes, which then belong to the excess", () => {
    given(vampire(), hit(6, "bashing"), hit(1, "bashing"), hit(2, "aggravated"))
      .when(rule(4, "upgrade"))
      .expectEvents(ruled(4, 2, "aggravated", "upgrade", 0), {
        type: "LevelsUpgraded",
        damage: "aggravated",
        hit: 4,
        replaced: boxes("B2 B3"),
      })
      .expectBoxes("A4 A4 B2 B2 B2 B2 B2");
  });

  it.each([
    [1, "bashing", "A1 A1 L1 L1 L1 L2 B1", 0],
    [3, "bashing", "A1 A1 L1 L1 L1 L2 L2", 1],
    [3, "lethal", "A1 A1 L1 L1 L1 L2 L2", 1],
    [3, "aggravated", "A1 A1 A2 A2 A2 L1 L1", 0],
    [7, "aggravated", "A1 A1 A2 A2 A2 A2 A2", 2],
  ])("upgrades 2 A, 3 L and 2 B by %i %s to %s, dropping %i", (levels, damage, drawn, dropped) => {
    const after = given(
      vampire({ track: { aggravated: 2, lethal: 3, bashing: 2 } }),
      hit(levels, damage),
      rule(2, "upgrade"),
    ).expectBoxes(drawn);
    expect(after.entries[2][0].dropped).toBe(dropped);
  });

  it("upgrades nothing where no box is lighter", () => {
    overflowed()
      .when(rule(3, "upgrade"))
      .expectEvents(ruled(3, 2, "lethal", "upgrade", 2));
  });

  it("needs an open case, and names those there are", () => {
    overflowed()
      .and(hit(1, "lethal"), rule(3, "dismiss"))
      .when(rule(3, "death"))
      .expectRefusal("not-found", "unknownCase", { case: 3, open: [4] });
  });
});

describe("an open case", () => {
  it("previews each outcome against today's track", () => {
    const option = (outcome, bashing, aggravated, fields) => ({
      outcome,
      track: { bashing, lethal: 0, aggravated },
      level: "crippled",
      penalty: -5,
      condition: "active",
      dropped: 2,
      ...fields,
    });
    expect(given(vampire(), hit(7, "bashing"), hit(2, "aggravated"), heal(1)).sheet.openCases).toEqual([
      {
        case: 3,
        damage: "aggravated",
        levels: 2,
        options: [
          option("dismiss", 6, 0, {}),
          option("torpor", 6, 0, { condition: "torpor" }),
          option("death", 6, 0, { condition: "dead" }),
          option("apply", 6, 1, { level: "incapacitated", penalty: null, dropped: 1 }),
          option("upgrade", 4, 2, { dropped: 0 }),
        ],
      },
    ]);
  });
});
