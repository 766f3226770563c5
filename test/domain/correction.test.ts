import { describe, it } from "vitest";
import { given } from "./scenario.ts";
import {
  become,
  boxes,
  correct,
  damageApplied,
  entryReverted,
  feed,
  heal,
  hit,
  inTurn,
  rest,
  revert,
  shortfallRemoved,
  spend,
  spread,
  vampire,
  wake,
} from "./vocabulary.ts";

describe("a correction", () => {
  it("is the reversal and its replacement in one entry", () => {
    given(vampire(), hit(3, "bashing"))
      .when(correct(2, hit(1, "lethal")))
      .expectEvents(entryReverted(2, { removed: boxes("B2 B2 B2") }), damageApplied(1, "lethal", 3))
      .expectSheet({ entry: 3 })
      .expectBoxes("L3");
  });

  it("withdraws the old case, and opens its own", () => {
    given(vampire(), hit(9, "lethal"), correct(2, hit(8, "lethal"))).expectSheet({
      openCases: [{ case: 3, levels: 1 }],
    });
  });

  it("is reverted, or corrected again, as its replacement alone", () => {
    const corrected = given(vampire(), hit(3, "bashing"), correct(2, hit(1, "bashing")));
    corrected.and(revert()).expectBoxes("");
    corrected.and(correct(3, hit(2, "lethal"))).expectBoxes("L4 L4");
    corrected.when(correct(2, hit(2, "lethal"))).expectRefusal("cannot-revert", "alreadyReverted", { entry: 2, by: 3 });
  });

  it("ignores today's condition", () => {
    given(vampire(), hit(3, "lethal"), become("dead"), correct(2, hit(1, "lethal"))).expectBoxes("L4");
    given(vampire({ generation: 9 }), spend(1), hit(7, "lethal"), correct(2, spend(2))).expectBlood(12);
  });

  it("passes on its replacement's own refusal", () => {
    const healed = given(vampire(), hit(2, "lethal"), heal(1));
    healed.when(correct(3, heal(2))).expectRefusal("turn-limit", "turnLimit", { points: 2, spent: 0, limit: 1 });
    healed
      .when(correct(3, heal(3)))
      .expectRefusal("nothing-to-heal", "nothingToHeal", { points: 3, healable: 2, aggravated: 0 });
  });
});

describe("a correction's net change", () => {
  it("lets levels healed since come off the replacement before any other hit", () => {
    given(vampire(), hit(3, "lethal"), heal(1), hit(1, "lethal"))
      .when(correct(2, hit(2, "lethal")))
      .expectEvents(
        entryReverted(2, { removed: boxes("L2 L2") }),
        damageApplied(2, "lethal", 5),
        shortfallRemoved(2, "L5"),
      )
      .expectBoxes("L4 L5")
      .and(revert(3))
      .expectBoxes("L4 L5 L5");
  });

  it("opens no case for levels that are about to come off", () => {
    given(vampire(), hit(7, "lethal"), heal(2, spread), hit(2, "bashing"), correct(2, hit(7, "lethal")))
      .expectBoxes("L5 L5 L5 L5 L5 B4 B4")
      .expectCases();
  });

  it("may pass through a pool or a track that is out of range", () => {
    given(vampire({ blood: 0 }), feed(5), spend(3, spread), correct(2, feed(4))).expectBlood(1);
    given(vampire(), spend(2, spread), feed(1), correct(2, spend(1))).expectBlood(10);
    given(vampire(), hit(7, "lethal"), heal(1), hit(1, "lethal"), correct(3, rest(2, "lethal"))).expectSheet({
      track: { lethal: 6 },
    });
  });

  it.each([
    [[vampire({ blood: 0 }), feed(5), spend(3, spread)], 2, feed(2), { what: "blood", blood: -1, max: 10 }],
    [[vampire(), spend(1), feed(1)], 2, feed(1), { what: "blood", blood: 11, max: 10 }],
    [
      [vampire(), hit(7, "lethal"), heal(1), hit(1, "lethal")],
      3,
      hit(1, "bashing"),
      { what: "track", levels: 8, boxes: 7 },
    ],
  ])("has to end in range (%#)", (history, entry, replacement, misfit) => {
    given(...history)
      .when(correct(entry, replacement))
      .expectRefusal("cannot-revert", "outOfRange", { entry, misfit });
  });

  it("cannot change the type of levels that are healed", () => {
    given(vampire(), hit(2, "lethal"), heal(1))
      .when(correct(2, hit(2, "bashing")))
      .expectRefusal("cannot-revert", "alreadyGone", { entry: 2, damage: "lethal", levels: 1 });
  });

  it.each([spend(2, spread), heal(2, spread), rest(1, "lethal", { blood: 2 })])(
    "lets $type spend again what was spent, though waking has since drawn on the reserve",
    (replacement) => {
      given(
        vampire({ generation: 14, blood: 4 }),
        hit(2, "lethal"),
        spend(2, spread),
        wake(1),
        correct(3, replacement),
      ).expectBlood(1);
    },
  );

  it("takes nothing more from the reserve", () => {
    const woken = given(vampire({ generation: 14, blood: 3 }), spend(1), wake(1));
    woken
      .when(correct(2, spend(2, spread)))
      .expectRefusal("not-enough-blood", "notEnoughBlood", { points: 2, blood: 2, reserve: 2 });
    woken
      .when(correct(3, spend(1)))
      .expectRefusal("not-enough-blood", "notEnoughBlood", { points: 1, blood: 2, reserve: 2 });
  });
});

describe("a corrected spend", () => {
  const expectSpent = (history, spent) =>
    given(vampire({ generation: 8 }), ...history)
      .when(spend(4, inTurn("2")))
      .expectRefusal("turn-limit", "turnLimit", { points: 4, spent, limit: 3 });

  it("counts in the old one's place in the running turn", () => {
    expectSpent([spend(1, inTurn("2")), spend(2, inTurn("2")), correct(3, spend(1, inTurn("2")))], 2);
  });

  it("leaves the running turn alone when it belongs to an earlier one", () => {
    const history = [spend(1, inTurn("1")), spend(2, inTurn("2")), correct(2, spend(3, inTurn("1")))];
    expectSpent(history, 2);
    expectSpent([...history, revert()], 2);
  });

  it("starts the turn that it should have had", () => {
    expectSpent([spend(1, inTurn("1")), correct(2, spend(1, inTurn("2")))], 1);
    expectSpent([spend(1), correct(2, spend(1, inTurn("2")))], 1);
  });
});
