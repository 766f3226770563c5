import { describe, it } from "vitest";
import { given } from "./scenario.ts";
import {
  become,
  bloodSpent,
  ghoul,
  heal,
  hit,
  houseRules,
  levelsHealed,
  mortal,
  rest,
  spread,
  vampire,
} from "./vocabulary.ts";

describe("healing with blood", () => {
  it("mends one level a point: bashing, then lethal, the oldest of each first", () => {
    given(vampire({ generation: 8 }), hit(1, "lethal"), hit(1, "bashing"), hit(1, "lethal"), hit(1, "bashing"))
      .when(heal(3))
      .expectEvents(bloodSpent(3, "healing", { perTurn: 3 }), levelsHealed("B3 B5 L2"))
      .expectBoxes("L4")
      .expectBlood(12);
  });

  it("never mends aggravated damage, and heals all that is asked or nothing", () => {
    given(vampire(), hit(2, "aggravated"), hit(1, "lethal"))
      .when(heal(2, spread))
      .expectRefusal("nothing-to-heal", "nothingToHeal", { points: 2, healable: 1, aggravated: 2 });
  });

  it("needs every point in the pool", () => {
    const thirsty = given(vampire({ generation: 8, blood: 1 }), hit(3, "lethal"));
    thirsty.when(heal(2)).expectRefusal("not-enough-blood", "notEnoughBlood", { points: 2, blood: 1, reserve: 0 });
    thirsty.and(heal(1)).expectBlood(0).expectSheet({ condition: "active" });
  });

  it("works while incapacitated or in torpor, and wakes nobody", () => {
    given(vampire(), hit(7, "lethal"), heal(1)).expectSheet({ level: "crippled", canAct: true });
    given(vampire(), hit(1, "lethal"), become("torpor"), heal(1)).expectSheet({ level: null, condition: "torpor" });
  });

  it("is open to a ghoul", () => {
    given(ghoul(), hit(1, "lethal"), heal(1)).expectBoxes("").expectBlood(0);
  });
});

describe("recovery", () => {
  it("removes the oldest levels of the named type, free of charge", () => {
    given(vampire(), hit(1, "bashing"), hit(1, "lethal"), hit(2, "lethal"))
      .when(rest(2, "lethal"))
      .expectEvents(levelsHealed("L3 L4", { reason: "rest" }))
      .expectBoxes("L4 B2");
  });

  it("costs a vampire five points an aggravated level, outside the limit per turn", () => {
    given(vampire(), hit(2, "aggravated"))
      .when(rest(2, "aggravated"))
      .expectEvents(bloodSpent(10, "recovery"), levelsHealed("A2 A2", { reason: "rest" }));
  });

  it("follows the house cost, or the total that the Storyteller names", () => {
    const burnt = given(vampire(), hit(2, "aggravated"), hit(1, "bashing"), houseRules({ aggravatedBloodCost: 3 }));
    burnt.and(rest(2, "aggravated")).expectBlood(4);
    burnt.and(rest(2, "aggravated", { blood: 1 })).expectBlood(9);
    burnt.and(rest(2, "aggravated", { blood: 0 })).expectBlood(10);
    burnt.and(rest(1, "bashing", { blood: 2 })).expectBlood(8);
  });

  it.each([ghoul(), mortal()])("costs a $kind nothing", (character) => {
    given(character, hit(1, "aggravated"))
      .when(rest(1, "aggravated"))
      .expectEvents(levelsHealed("A2", { reason: "rest" }));
  });

  it("is refused for more levels than there are, or more blood", () => {
    const burnt = given(vampire({ blood: 4 }), hit(1, "aggravated"), hit(3, "lethal"));
    burnt
      .when(rest(2, "aggravated"))
      .expectRefusal("nothing-to-heal", "nothingToRecover", { levels: 2, present: 1, damage: "aggravated" });
    burnt
      .when(rest(1, "aggravated"))
      .expectRefusal("not-enough-blood", "notEnoughBlood", { points: 5, blood: 4, reserve: 0 });
  });
});
