import { describe, expect, it } from "vitest";
import { turnNumber } from "../../domain/character/turns.ts";
import { fightOf } from "../../domain/chronicle/chronicle.ts";
import { given } from "./scenario.ts";
import { at, givenTable, onA } from "./table.ts";
import {
  bloodSpent,
  correct,
  END,
  heal,
  hit,
  marker,
  NIGHT,
  reinstate,
  revert,
  spend,
  spread,
  START,
  vampire,
} from "./vocabulary.ts";

const sip = (turn?, fields = {}) => at("a", spend(1, { turn, ...fields }));
const expectSpent = (table, turn, spent) =>
  table.when(at("a", spend(2, { turn }))).expectRefusal("turn-limit", "turnLimit", { points: 2, spent, limit: 1 });

describe("a fight", () => {
  it.each([
    ["has not begun before the marker is set", [], null],
    ["begins when the marker is set from off", [marker(3)], 1],
    ["goes on while the marker moves", [marker(1), marker(2), marker(0)], 1],
    ["gives way to the next when the marker is set to 1", [marker(2), marker(1)], 2],
    ["goes on when the marker steps back to 1", [marker(2), marker(1, { sameFight: true })], 1],
    ["is numbered through the chronicle", [marker(2), marker(null), marker(2)], 2],
    ["ends when the marker is cleared", [marker(2), marker(null)], null],
    ["ends with a night", [marker(2), NIGHT], null],
    ["ends when a session starts", [marker(2), START], null],
    ["ends with its session", [START, marker(2), END], null],
    ["ends when the chronicle is closed", [marker(2), { type: "CloseChronicle" }], null],
  ])("%s", (_, history, fight) => {
    expect(fightOf(givenTable(...history).chronicle.chronicle)).toBe(fight);
  });

  it.each([
    [
      { title: " Docks ", sameFight: true },
      { title: "Docks", sameFight: true },
    ],
    [{ title: " ", sameFight: false }, {}],
  ])("is recorded with %j as %j", (fields, recorded) => {
    expect(givenTable().when(marker(1, fields)).plan.events).toEqual([{ type: "TurnSet", turn: 1, ...recorded }]);
  });

  it("moves its marker only from where the sender expects it", () => {
    givenTable()
      .when(marker(2, { expectedTurn: 1 }))
      .expectRefusal("conflict", "staleTurn", { turn: null });
    givenTable(marker(1, { expectedTurn: null }), marker(2, { expectedTurn: 1 }))
      .when(marker(2, { expectedTurn: 1 }))
      .expectRefusal("conflict", "staleTurn", { turn: 2 });
  });
});

describe("a turn's label", () => {
  it.each([
    ["3", 3],
    [" 012 ", 12],
    ["a3", undefined],
    ["3a", undefined],
    ["", undefined],
    [null, undefined],
    ["1234567890", undefined],
  ])("%j names the turn %s", (label, number) => {
    expect(turnNumber(label)).toBe(number);
  });
});

describe("a spend in a fight", () => {
  it.each([
    ["no label", [marker(3), sip()], undefined],
    ["the marker's own number", [marker(3), sip()], " 03"],
    ["a blank label", [marker(3), sip()], " "],
    ["a word", [marker(3), sip(" ambush ")], "ambush"],
    ["another turn's spend in between", [marker(3), sip("3"), sip("2")], "3"],
    [
      "a correction of a hit in between",
      [marker(3), at("a", hit(1, "lethal")), sip(), at("a", correct(2, spend(1)))],
      "3",
    ],
    ["a word in between", [marker(3), sip(), sip("ambush")], "3"],
    ["a spread spend in between", [marker(3), sip(), sip(undefined, spread)], "3"],
    ["the marker stepped back", [marker(1), sip(), marker(2), sip(), marker(1, { sameFight: true })], undefined],
    [
      "a spend put back after the next turn's",
      [marker(1), sip(), at("a", revert()), sip("2"), at("a", reinstate())],
      "1",
    ],
    ["a correction in the next turn", [marker(1), sip(), marker(2), at("a", correct(2, spend(1)))], "1"],
    ["a correction of an earlier fight", [marker(1), sip(), marker(1), sip(), at("a", correct(2, spend(1)))], "1"],
    ["a forgotten one of an earlier session", [START, START, marker(1), sip(), sip("1", { forSession: 1 })], "1"],
  ])("counts once toward its turn, with %s", (_, history, turn) => {
    expectSpent(givenTable(...history), turn, 1);
  });

  it.each([
    ["the next turn", [marker(1), sip(), marker(2)], undefined],
    ["the next fight", [marker(1), sip(), marker(1)], undefined],
    ["a later turn of the next fight", [marker(2), sip(), marker(1), sip(), marker(2)], undefined],
    ["a night", [marker(2), sip(), NIGHT], "2"],
    ["its reversal, after another turn's spend", [marker(2), sip("1"), sip("2"), at("a", revert(2))], "1"],
    ["the turn in which it is corrected", [marker(1), sip(), marker(2), at("a", correct(2, spend(1)))], "2"],
    ["the fight in which it is corrected", [marker(1), sip(), marker(1), at("a", correct(2, spend(1)))], "1"],
    ["this session, if it was forgotten in the last", [START, START, marker(1), sip("1", { forSession: 1 })], "1"],
  ])("leaves nothing counted in %s", (_, history, turn) => {
    expectSpent(givenTable(...history), turn, 0);
  });

  it("records the turn and the fight that it counts toward", () => {
    const tally = { turn: "3", session: null, fight: 2, since: 2, spent: 1 };
    givenTable(marker(3))
      .when(sip())
      .expectEvents([bloodSpent(1, "Celerity", { perTurn: 1, turn: "3", tally })])
      .when(sip(undefined, spread))
      .expectEvents([bloodSpent(1, "Celerity", { perTurn: 1, spread: true, tally })]);
  });

  it("frees nothing of today's turn when a forgotten one under its label is taken back", () => {
    const forgotten = sip("x", { forSession: 1 });
    expectSpent(givenTable(START, START, sip("x"), forgotten, at("a", revert())), "x", 1);
    expectSpent(givenTable(START, START, sip("x"), forgotten, ...onA(revert(), reinstate(), revert())), "x", 1);
  });

  it("keeps its own label, and is no part of today's count, if it was forgotten", () => {
    const table = givenTable(START, START, marker(1), sip());
    const spent = (turn) => table.when(sip(turn, { forSession: 1 })).plan.steps[0].events[0];
    expect([spent("1"), spent("2")]).toMatchObject([
      { turn: "1", uncounted: true },
      { turn: "2", uncounted: undefined },
    ]);
  });

  it("needs an override for a turn before the last 100 with a spend", () => {
    const turns = Array.from({ length: 101 }, (_, nth) => spend(1, { turn: String(nth + 2) }));
    const long = given(
      vampire({ bloodMax: 200, bloodPerTurn: 2 }),
      { turn: 200, countsFrom: 1 },
      ...turns.slice(0, 99).reverse(),
    );
    long.and(spend(1, { turn: "1" }));
    const longer = long.and(...turns.slice(99));
    longer.when(spend(1, { turn: "2" })).expectRefusal("turn-limit", "turnTooOld", { turn: 2, kept: 100 });
    longer.and(spend(1, { turn: "3" }), spend(1, { turn: "2", override: "late" }));
    longer.and({ countsFrom: 2 }, spend(1, { turn: "2" }));
  });
});

describe("a player in a fight", () => {
  const PLAYER = { mendsAny: false };
  const third = () => givenTable(START, START, marker(3), at("a", hit(1, "lethal")));

  it.each([undefined, " ", "1", "2", "3"])("may spend in the turn %j", (turn) => {
    third().when(sip(turn), PLAYER).accepted().expectBlood({ a: 9 });
  });

  it.each([sip("4"), sip("0"), sip("ambush"), sip("3", spread), sip("3", { forSession: 1 }), at("a", heal(1, spread))])(
    "may not take a spend out of the turns that have come (%#)",
    (command) => third().when(command, PLAYER).expectRefusal("forbidden", "notInThisFight", { turn: 3 }),
  );

  it("is held to that only for a spend, and only in a fight", () => {
    third()
      .when(at("a", hit(1, "lethal", { turn: "4" })), PLAYER)
      .expectTracks({ a: "LL" });
    givenTable().when(sip("4", spread), PLAYER).accepted().expectBlood({ a: 9 });
    givenTable(marker(0)).when(sip(), PLAYER).accepted().expectBlood({ a: 9 });
  });
});
