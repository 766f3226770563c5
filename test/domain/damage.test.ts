import { describe, expect, it } from "vitest";
import { given } from "./scenario.ts";
import { become, damageApplied, heal, hit, overflowReferred, vampire } from "./vocabulary.ts";

describe("a hit", () => {
  it("is recorded as entered, with where it came from", () => {
    const origin = { source: "club", attacker: "Rafael", movedFrom: { character: "ines", entry: 4 } };
    given(vampire())
      .when(hit(3, "bashing", origin))
      .expectEvents(damageApplied(3, "bashing", 2, origin));
  });

  it("is packed from the top: the worst damage first, then the oldest", () => {
    given(vampire(), hit(2, "bashing"), hit(1, "lethal"), hit(1, "aggravated"), hit(1, "lethal")).expectBoxes(
      "A4 L3 L5 B2 B2",
    );
  });

  it.each([
    [0, null, 0],
    [1, "bruised", 0],
    [2, "hurt", -1],
    [3, "injured", -1],
    [4, "wounded", -2],
    [5, "mauled", -2],
    [6, "crippled", -5],
  ])("of %i leaves the level %s and the penalty %i", (lethal, level, penalty) => {
    given(vampire({ track: { lethal } })).expectSheet({ level, penalty, effectivePenalty: penalty, canAct: true });
  });

  it("incapacitates in the seventh box, with no case, no torpor and no blood spent", () => {
    given(vampire())
      .when(hit(7, "lethal"))
      .expectEvents(damageApplied(7, "lethal", 2))
      .expectSheet({ level: "incapacitated", penalty: null, incapacitated: true, canAct: false, condition: "active" })
      .expectBlood(10);
  });

  it("returns what passes the seventh box to the Storyteller", () => {
    given(vampire(), hit(6, "lethal"))
      .when(hit(3, "lethal"))
      .expectEvents(damageApplied(1, "lethal", 3), overflowReferred(2, "lethal", 3))
      .expectSheet({ condition: "active", openCases: [{ case: 3, damage: "lethal", levels: 2 }] });
  });

  it("pushes no lighter damage out of a full track", () => {
    given(vampire(), hit(7, "bashing"))
      .when(hit(2, "aggravated"))
      .expectEvents(damageApplied(0, "aggravated", 3), overflowReferred(2, "aggravated", 3))
      .expectSheet({ track: { bashing: 7, aggravated: 0 } });
  });

  it("is not blocked by an open case, or by torpor", () => {
    given(vampire(), hit(8, "lethal"), heal(1), become("torpor"), hit(2, "bashing")).expectCases(2, 5);
  });

  it("has further to go on a longer track", () => {
    given(vampire({ boxes: { bruised: 4 } }), hit(4, "lethal"))
      .expectSheet({ level: "bruised", penalty: 0 })
      .and(hit(5, "lethal"))
      .expectSheet({ level: "crippled", penalty: -5, openCases: [] });
  });
});

describe("the sheet", () => {
  it("shows every box, and the hit behind each filled one", () => {
    const free = (level, penalty) => ({ level, penalty, damage: null, entry: null });
    const { sheet } = given(vampire({ boxes: { bruised: 2 } }), hit(1, "bashing"), hit(1, "lethal"));
    expect(sheet).toStrictEqual({
      statuses: [],
      willpower: null,
      chronicle: "madrid",
      character: "irena",
      name: "Irena",
      kind: "vampire",
      generation: 13,
      npc: false,
      retired: false,
      entry: 3,
      track: {
        bashing: 1,
        lethal: 1,
        aggravated: 0,
        boxes: [
          { level: "bruised", penalty: 0, damage: "lethal", entry: 3 },
          { level: "bruised", penalty: 0, damage: "bashing", entry: 2 },
          free("hurt", -1),
          free("injured", -1),
          free("wounded", -2),
          free("mauled", -2),
          free("crippled", -5),
          free("incapacitated", null),
        ],
      },
      level: "bruised",
      penalty: 0,
      effectivePenalty: 0,
      ignoringPain: false,
      incapacitated: false,
      condition: "active",
      canAct: true,
      blood: { current: 10, max: 10, perTurn: 1, reserve: 0 },
      openCases: [],
    });
  });
});
