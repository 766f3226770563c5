import { describe, it } from "vitest";
import { given } from "./scenario.ts";
import {
  become,
  bloodSpent,
  change,
  feed,
  ghoul,
  heal,
  hit,
  inTurn,
  levelsHealed,
  mortal,
  rest,
  revert,
  session,
  spend,
  vampire,
  wake,
} from "./vocabulary.ts";

const overLimit = (points, spent, limit) => ["turn-limit", "turnLimit", { points, spent, limit }];

describe("spending", () => {
  it("takes the points and records the limit in force", () => {
    given(vampire({ generation: 9 }))
      .when(spend(2))
      .expectEvents(bloodSpent(2, "Celerity", { perTurn: 2 }))
      .expectBlood(12);
  });

  it.each([
    ["incapacitated", hit(7, "lethal"), "active", "incapacitated"],
    ["in torpor", become("torpor"), "torpor", "torpor"],
  ])("needs an override for one who is %s", (_, fall, condition, hindrance) => {
    const fallen = given(vampire(), fall);
    fallen
      .when(spend(1))
      .expectRefusal("not-allowed", "cannotAct", { name: "Irena", condition, hindrances: [hindrance] });
    fallen
      .and(spend(1, { override: "a last effort" }))
      .expectBlood(9)
      .expectSheet({ canAct: false });
  });

  it("cannot overdraw the pool, even with an override", () => {
    given(vampire({ blood: 2 }))
      .when(spend(3, { override: "please" }))
      .expectRefusal("not-enough-blood", "notEnoughBlood", { points: 3, blood: 2, reserve: 0 });
  });
});

describe("a turn", () => {
  const ninth = () => given(vampire({ generation: 9 }), hit(3, "lethal"));

  it.each([spend(3), heal(3), spend(3, { spread: false })])("holds one $type to the limit", (command) => {
    ninth()
      .when(command)
      .expectRefusal(...overLimit(3, 0, 2));
  });

  it("is one spend where no label is given", () => {
    ninth().and(spend(2), spend(2), heal(2)).expectBlood(8);
  });

  it("adds up healing and Disciplines under one label", () => {
    ninth()
      .and(session(4), spend(1, inTurn("3")))
      .when(heal(1, inTurn("3")))
      .expectEvents(
        bloodSpent(1, "healing", { perTurn: 2, turn: "3", tally: { turn: "3", session: 4, since: 3, spent: 2 } }),
        levelsHealed("L2"),
      )
      .when(spend(1, inTurn("3")))
      .expectRefusal(...overLimit(1, 2, 2));
  });

  it.each([
    ["a new label", spend(1, inTurn("4"))],
    ["a spend with no label", spend(1)],
    ["a new session", session(2)],
  ])("starts afresh after %s", (_, between) => {
    ninth()
      .and(spend(2, inTurn("3")), between, spend(2, inTurn("3")))
      .when(spend(1, inTurn("3")))
      .expectRefusal(...overLimit(1, 2, 2));
  });

  it.each([hit(1, "bashing"), feed(1), rest(1, "lethal", { blood: 3 }), wake(1)])("runs on past $type", (between) => {
    ninth()
      .and(spend(2, inTurn("3")), between)
      .when(spend(1, inTurn("3")))
      .expectRefusal(...overLimit(1, 2, 2));
  });

  it("neither limits nor counts a spread spend", () => {
    const long = spend(5, { turn: "3", spread: true });
    ninth()
      .when(long)
      .expectEvents(bloodSpent(5, "Celerity", { perTurn: 2, turn: "3", spread: true }));
    ninth()
      .and(spend(1, inTurn("3")), long)
      .when(spend(2, inTurn("3")))
      .expectRefusal(...overLimit(2, 1, 2));
  });

  it("records an override, which lifts the limit for that spend alone", () => {
    const fields = { turn: "3", override: "elder's boon" };
    ninth()
      .when(spend(4, fields))
      .expectEvents(
        bloodSpent(4, "Celerity", { ...fields, perTurn: 2, tally: { turn: "3", session: null, since: 3, spent: 4 } }),
      )
      .when(spend(1, inTurn("3")))
      .expectRefusal(...overLimit(1, 4, 2));
  });
});

describe("the reserve", () => {
  const thin = (blood) => given(vampire({ generation: 14, blood }), hit(1, "lethal"));

  it.each([heal(1), spend(1), rest(1, "lethal", { blood: 1 })])("does not pay for $type", (command) => {
    thin(3).and(command).expectBlood(2);
    thin(2).when(command).expectRefusal("not-enough-blood", "notEnoughBlood", { points: 1, blood: 2, reserve: 2 });
  });

  it("pays for a spend with an override", () => {
    thin(2)
      .and(spend(2, { override: "a last effort" }))
      .expectBlood(0);
  });

  it.each([
    [8, {}],
    [9, { max: 10 }],
  ])("names the pool's size if no feeding would pay for %i", (points, size) => {
    thin(2)
      .when(spend(points))
      .expectRefusal("not-enough-blood", "notEnoughBlood", { points, blood: 2, reserve: 2, ...size });
  });

  it("pays for waking, and stands in the way of no free recovery", () => {
    thin(2).and(wake(1), rest(1, "lethal")).expectBlood(1).expectBoxes("");
  });
});

describe("feeding", () => {
  it.each([
    [5, 3, 0],
    [8, 2, 1],
    [10, 0, 3],
  ])("3 points into a pool of %i gains %i, with a surplus of %i", (blood, points, surplus) => {
    given(vampire({ blood }))
      .when(feed(3, { source: "herd" }))
      .expectEvents({ type: "BloodGained", points, surplus, source: "herd" })
      .expectBlood(blood + points);
  });
});

describe("a mortal", () => {
  it.each([heal(1), spend(1), feed(1), rest(1, "aggravated", { blood: 1 })])(
    "has no pool for $type, whatever the wounds",
    (command) => {
      given(mortal(), hit(7, "aggravated")).when(command).expectRefusal("not-allowed", "noPool", { name: "Irena" });
    },
  );
});

describe("waking", () => {
  it("takes what is due, whatever the limit per turn, and heals nothing", () => {
    given(vampire(), hit(7, "bashing"))
      .when(wake(1, 3))
      .expectEvents({ type: "WakingPaid", night: 1, due: 3, points: 3 })
      .expectSheet({ blood: { current: 7 }, track: { bashing: 7 } });
  });

  it("takes what there is from one who is short, without torpor", () => {
    given(vampire({ blood: 1 }))
      .when(wake(1, 3))
      .expectEvents({ type: "WakingPaid", night: 1, due: 3, points: 1 })
      .expectSheet({ blood: { current: 0 }, condition: "active" });
  });

  it.each([
    ["a ghoul", [ghoul()]],
    ["a mortal", [mortal()]],
    ["an NPC", [vampire({ npc: true })]],
    ["the retired", [vampire(), change({ retired: true })]],
    ["the torpid", [vampire(), become("torpor")]],
    ["the dead", [vampire(), become("dead")]],
    ["one who has paid tonight", [vampire(), wake(1), wake(2)]],
    ["one whose charge for tonight was reverted", [vampire(), wake(2), revert()]],
  ])("does not charge %s", (_, history) => {
    given(...history)
      .when(wake(2))
      .expectRefusal("not-allowed", "notCharged");
  });
});
