import { describe, expect, it } from "vitest";
import { given } from "./scenario.ts";
import {
  become,
  boxes,
  change,
  entryReverted,
  feed,
  heal,
  hit,
  ignorePain,
  inTurn,
  rest,
  revert,
  rule,
  session,
  shortfallRemoved,
  spend,
  spread,
  vampire,
  wake,
} from "./vocabulary.ts";

describe("reverting a hit", () => {
  it("removes its own boxes and says why", () => {
    const why = { reason: "wrong sheet", movedTo: "ines" };
    given(vampire(), hit(1, "lethal"), hit(2, "lethal"), hit(1, "lethal"))
      .when(revert(3, why))
      .expectEvents(entryReverted(3, { removed: boxes("L3 L3"), ...why }))
      .expectBoxes("L2 L4");
  });

  it("withdraws its case, and decides no later hit again", () => {
    given(vampire(), hit(8, "lethal"), hit(2, "bashing"), revert(2)).expectBoxes("").expectCases(3);
  });

  it("takes levels healed since from the oldest others of their type", () => {
    given(vampire(), hit(2, "lethal"), heal(1), hit(1, "lethal"), hit(1, "lethal"), hit(1, "bashing"))
      .when(revert(2))
      .expectEvents(entryReverted(2, { removed: boxes("L2") }), shortfallRemoved(2, "L4"))
      .expectBoxes("L5 B6");
  });

  it("is refused when too few of that type are left", () => {
    given(vampire(), hit(3, "lethal"), heal(3, spread), hit(1, "lethal"), hit(3, "bashing"))
      .when(revert(2))
      .expectRefusal("cannot-revert", "alreadyGone", { entry: 2, damage: "lethal", levels: 2 });
  });

  it("waits for the ruling on its case to be reverted", () => {
    const dismissed = given(vampire(), hit(8, "lethal"), rule(2, "dismiss"));
    dismissed.when(revert(2)).expectRefusal("cannot-revert", "rulingStands", { entry: 2, ruling: 3 });
    dismissed.and(revert(3), revert(2)).expectBoxes("").expectCases();
  });
});

describe("reverting a heal", () => {
  it("puts back the levels and the blood", () => {
    given(vampire(), hit(1, "bashing"), hit(2, "lethal"), heal(2, spread))
      .when(revert(4))
      .expectEvents(entryReverted(4, { restored: boxes("B2 L3"), blood: 2 }))
      .expectBoxes("L3 L3 B2")
      .expectBlood(10);
    given(vampire(), hit(1, "aggravated"), rest(1, "aggravated"), revert()).expectBoxes("A2").expectBlood(10);
  });

  it.each([
    [hit(1, "bashing"), { what: "track", levels: 8, boxes: 7 }],
    [feed(1), { what: "blood", blood: 11, max: 10 }],
  ])("is refused once $type has taken the room", (since, misfit) => {
    given(vampire(), hit(7, "lethal"), heal(1), since)
      .when(revert(3))
      .expectRefusal("cannot-revert", "outOfRange", { entry: 3, misfit });
  });

  it("returns the levels of a reverted hit to the hits that paid for them", () => {
    given(
      vampire(),
      hit(2, "lethal"),
      heal(2, spread),
      hit(1, "lethal"),
      hit(1, "lethal"),
      revert(2),
      revert(3),
    ).expectBoxes("L4 L5");
  });

  it("follows that debt through a second reverted hit", () => {
    given(
      vampire(),
      hit(1, "lethal"),
      heal(1),
      hit(1, "lethal"),
      hit(1, "lethal"),
      revert(2),
      revert(4),
      revert(3),
    ).expectBoxes("L5");
  });

  it("returns a level only to an heir of its own type", () => {
    // Hit 2 loses a bashing level to a heal, and its case's lethal level is paid for by hit 6.
    given(
      vampire(),
      hit(8, "bashing"),
      rule(2, "upgrade"),
      heal(1),
      rest(1, "lethal"),
      hit(1, "lethal"),
      revert(3),
      revert(4),
    ).expectBoxes("B2 B2 B2 B2 B2 B2 B2");
  });
});

describe("reverting a spend", () => {
  const ninth = (...history) => given(vampire({ generation: 9 }), hit(2, "lethal"), ...history);
  const expectSpent = (scenario, spent) =>
    scenario.when(spend(3, inTurn("1"))).expectRefusal("turn-limit", "turnLimit", { points: 3, spent, limit: 2 });

  it("frees its part of the turn's allowance", () => {
    expectSpent(ninth(heal(1, inTurn("1")), spend(1, inTurn("1")), revert(3)), 1);
    expectSpent(ninth(spend(2, inTurn("1")), revert()), 0);
  });

  it.each([
    ["an earlier turn", [spend(1, inTurn("0")), spend(2, inTurn("1")), revert(3)]],
    ["an earlier turn of the same label", [spend(1, inTurn("1")), session(2), spend(2, inTurn("1")), revert(3)]],
    ["a spread spend", [spend(2, inTurn("1")), spend(1, { turn: "1", spread: true }), revert()]],
    ["a spread spend before the turn", [spend(1, { turn: "1", spread: true }), spend(2, inTurn("1")), revert(3)]],
    ["a recovery", [spend(2, inTurn("1")), rest(1, "lethal", { blood: 1 }), revert()]],
    ["a hit", [spend(2, inTurn("1")), revert(2)]],
  ])("frees nothing of this turn for %s", (_, history) => {
    expectSpent(ninth(...history), 2);
  });
});

describe("reverting other entries", () => {
  it("takes back the blood gained, and not the surplus", () => {
    given(vampire({ blood: 8 }), feed(5), revert()).expectBlood(8);
    given(vampire(), feed(5)).when(revert()).expectEvents(entryReverted(2));
  });

  it("cannot take back blood that is gone", () => {
    given(vampire({ blood: 0 }), feed(2), spend(1))
      .when(revert(2))
      .expectRefusal("cannot-revert", "outOfRange", { entry: 2, misfit: { what: "blood", blood: -1, max: 10 } });
  });

  it("refunds what was paid for waking, and not what was due", () => {
    given(vampire({ blood: 2 }), wake(1, 3), revert()).expectBlood(2);
  });

  it.each(["dismiss", "torpor", "death", "apply", "upgrade"])("reopens a case ruled %s, in its place", (outcome) => {
    const before = given(vampire(), hit(7, "bashing"), hit(2, "lethal"), hit(1, "lethal"), hit(1, "lethal"), heal(1));
    expect(before.and(rule(4, outcome), revert()).sheet).toEqual({ ...before.sheet, entry: 8 });
  });

  it("restores a condition or a frenzy, unless it has changed again", () => {
    given(vampire(), become("torpor"), become("dead"), revert(3)).expectSheet({ condition: "torpor" });
    given(vampire(), become("torpor"), become("dead"), revert(2)).expectSheet({ condition: "dead" });
    given(vampire(), ignorePain(true), revert()).expectSheet({ ignoringPain: false });
    given(vampire(), ignorePain(true), ignorePain(false), revert()).expectSheet({ ignoringPain: true });
    given(vampire(), ignorePain(true), ignorePain(true), ignorePain(false), revert(3)).expectSheet({
      ignoringPain: false,
    });
    given(vampire(), hit(1, "lethal"), ignorePain(true), revert(2)).expectSheet({ ignoringPain: true });
  });

  it("restores the fields that a change set, and no others", () => {
    given(vampire(), change({ generation: 8, boxes: { bruised: 2 } }), change({ name: "Inés" }), revert(2)).expectSheet(
      { name: "Inés", generation: 13, blood: { max: 10, perTurn: 1 }, track: { boxes: { length: 7 } } },
    );
  });

  it("refuses to undo a change that was changed again, or that the pool has grown into", () => {
    const elder = given(vampire(), change({ generation: 8 }));
    elder
      .and(change({ bloodMax: 12 }))
      .when(revert(2))
      .expectRefusal("cannot-revert", "changedSince", { entry: 2, fields: ["bloodMax"] });
    elder
      .and(feed(1))
      .when(revert(2))
      .expectRefusal("cannot-revert", "outOfRange", { entry: 2, misfit: { what: "blood", blood: 11, max: 10 } });
  });
});

describe("what can be reverted", () => {
  const undone = () => given(vampire(), hit(1, "lethal"), revert());

  it("is an entry that exists and still stands", () => {
    undone().when(revert(2)).expectRefusal("cannot-revert", "alreadyReverted", { entry: 2, by: 3 });
    undone().when(revert(4)).expectRefusal("not-found", "unknownEntry", { entry: 4, latest: 3 });
    undone().when(revert()).expectRefusal("cannot-revert", "nothingToRevert");
  });

  it("is never a registration or a reversal", () => {
    undone().when(revert(1)).expectRefusal("cannot-revert", "neverReverted", { entry: 1, what: "registration" });
    undone().when(revert(3)).expectRefusal("cannot-revert", "neverReverted", { entry: 3, what: "reversal" });
    given(vampire(), hit(1, "lethal"), heal(1), hit(1, "lethal"), revert(2))
      .when(revert(5))
      .expectRefusal("cannot-revert", "neverReverted", { entry: 5, what: "reversal" });
  });
});
