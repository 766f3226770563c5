import { describe, expect, it } from "vitest";
import { given } from "./scenario.ts";
import { at, givenTable, onA } from "./table.ts";
import {
  become,
  change,
  correct,
  damageApplied,
  feed,
  give,
  hit,
  joins,
  lose,
  mortal,
  move,
  reinstate,
  revert,
  setRules,
  spend,
  spread,
  vampire,
} from "./vocabulary.ts";

const THIRST = at("b", spend(5, spread));
const fed = (...since) => givenTable(THIRST, at("a", give(3, "b")), ...since);

describe("a loss of blood", () => {
  it("knows no limit per turn and no reserve, but the pool's end", () => {
    const thin = given(vampire({ generation: 14 }));
    thin.when(lose(10)).expectEvents({ type: "BloodLost", points: 10, drawn: 10, reason: "a ritual" }).expectBlood(0);
    thin.when(lose(11)).expectRefusal("not-enough-blood", "notThatMuchBlood", { name: "Irena", points: 11, blood: 10 });
  });

  it("is only recorded for a mortal", () => {
    given(mortal()).when(lose(2)).expectEvents({ type: "BloodLost", points: 2, drawn: 0, reason: "a ritual" });
  });

  it("is what a smaller pool cannot hold, given spill", () => {
    given(vampire())
      .when(change({ bloodMax: 7, spill: true }))
      .expectEvents(
        { type: "CharacterChanged", from: { bloodMax: 10 }, to: { bloodMax: 7 } },
        { type: "BloodLost", points: 3, drawn: 3 },
      );
    given(vampire({ blood: 7 }))
      .when(change({ bloodMax: 7, spill: true }))
      .expectEvents({ type: "CharacterChanged", from: { bloodMax: 10 }, to: { bloodMax: 7 } });
  });
});

describe("a transfer", () => {
  it("is two entries that name each other, and the giver takes the harm", () => {
    givenTable(THIRST)
      .when(at("a", give(6, "b", { harm: 1, source: "wrist", expectedEntry: 1 })))
      .expectEvents(
        [
          { type: "BloodLost", points: 6, drawn: 6, givenTo: { character: "b", entry: 3 } },
          damageApplied(1, "lethal", 2, { source: "wrist", attacker: "b" }),
        ],
        [{ type: "BloodGained", points: 5, surplus: 1, source: "wrist", takenFrom: { character: "a", entry: 2 } }],
      );
  });

  it("does no harm unless it is told to", () => {
    expect(givenTable().when(at("a", give(1, "b"))).plan.steps[0].events).toHaveLength(1);
  });

  it("needs two living characters", () => {
    givenTable()
      .when(at("a", give(1, "a")))
      .expectRefusal("invalid", "ownBlood");
    givenTable(at("a", become("dead")))
      .when(at("a", give(1, "b")))
      .expectRefusal("character-dead", "dead", { name: "a" });
  });

  it("has no hit to move", () => {
    givenTable(at("a", give(1, "b", { harm: 1 })))
      .when(move("a", "c", { entry: 2 }))
      .expectRefusal("not-allowed", "notAHit");
  });
});

describe("a mend of a transfer", () => {
  it.each([
    ["a", 2],
    ["b", 3],
  ])("from %s's side mends both", (side, entry) => {
    fed(at(side, revert(entry, { expectedEntry: entry })))
      .expectBlood({ a: 10, b: 5 })
      .and(at(side, reinstate()))
      .expectBlood({ a: 7, b: 8 })
      .and(at(side, correct(entry, give(1))))
      .expectBlood({ a: 9, b: 6 })
      .and(at(side, revert()))
      .expectBlood({ a: 10, b: 5 });
  });

  it("may name the taker, by id or by name, and nobody else", () => {
    const renamed = fed(at("b", change({ name: "Bo" })));
    for (const to of ["b", "BO"]) renamed.and(at("a", correct(2, give(1, to)))).expectBlood({ b: 6 });
    for (const other of [give(1, "c"), give(1, "a"), feed(1)])
      renamed.when(at("b", correct(3, other))).expectRefusal("not-allowed", "halfOfTransfer", { entry: 3 });
  });

  it("stands in for nothing else", () => {
    givenTable(at("a", hit(1, "lethal")))
      .when(at("a", correct(2, give(1, "b"))))
      .expectRefusal("not-allowed", "notATransfer");
  });

  it.each([
    [revert(2), -3],
    [correct(2, give(1)), -2],
  ])("says whose sheet refuses it (%#)", (mend, blood) => {
    const refusal = {
      code: "cannot-revert",
      reason: "outOfRange",
      entry: 3,
      misfit: { what: "blood", blood, max: 10 },
    };
    fed(at("b", lose(8)))
      .when(at("a", mend))
      .expectRefusal("cannot-revert", "onOtherHalf", { name: "b", refusal });
  });

  it("is open to a player only while both halves are the latest, and neither an NPC's", () => {
    const PLAYER = { mendsAny: false };
    fed().when(at("a", revert()), PLAYER).accepted().expectBlood({ a: 10, b: 5 });
    for (const table of [fed(at("b", lose(1))), givenTable(joins("d", { npc: true }), at("a", give(1, "d")))])
      table.when(at("a", revert()), PLAYER).expectRefusal("forbidden", "notYourEntry");
  });

  it("tells a player nothing of a private sheet", () => {
    const full = [THIRST, ...onA(give(3, "b"), revert()), at("b", feed(5))];
    const refusal = {
      code: "cannot-revert",
      reason: "noRoomToPutBack",
      entry: 3,
      misfit: { what: "blood", blood: 13, max: 10 },
    };
    const told = ["cannot-revert", "onOtherHalf", { name: "b", refusal }];
    const hidden = givenTable(setRules({ privateSheets: true }), ...full);
    hidden.when(at("a", reinstate()), { mendsAny: false }).expectRefusal("forbidden", "notYourEntry");
    hidden.when(at("a", reinstate())).expectRefusal(...told);
    givenTable(...full)
      .when(at("a", reinstate()), { mendsAny: false })
      .expectRefusal(...told);
  });

  it.each([
    ["no entry", []],
    ["an entry of another kind", [at("b", lose(1))]],
    ["half of someone else's", [at("c", give(1, "b"))]],
    ["half of a later one", [at("a", give(1, "b"))]],
  ])("is refused where it was cut off, and the taker has %s in its place", (_, since) => {
    const { plan } = givenTable().when(at("a", give(1, "b")));
    givenTable()
      .with(plan.steps.slice(0, 1), 2)
      .and(...since)
      .when(at("a", revert(2)))
      .expectRefusal("cannot-revert", "transferAbandoned", { entry: 2 });
  });
});
