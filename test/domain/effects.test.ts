import { describe, expect, it } from "vitest";
import { effectsOf } from "../../domain/index.ts";
import { LevelKind } from "../../domain/history/effects.ts";
import { given } from "./scenario.ts";
import {
  become,
  boxes,
  change,
  feed,
  give,
  heal,
  hit,
  ignorePain,
  lose,
  regain,
  revert,
  rule,
  spend,
  status,
  strive,
  vampire,
  wake,
} from "./vocabulary.ts";

const OTHER = { character: "b", entry: 2 };
const levels = (kind, change, drawn, was = null) => boxes(drawn).map((box) => ({ kind, ...box, change, was }));
const expectEffects = (events, effects) => {
  expect({ ...effectsOf(events) }).toEqual({ ...effectsOf([]), ...effects });
  expect(effectsOf(events).levels.filter(({ kind }) => !LevelKind.is(kind))).toEqual([]);
};

describe("an entry's effects", () => {
  it("are none without events", () => {
    expect(Object.entries(effectsOf([])).filter(([, value]) => value)).toEqual([
      ["levels", []],
      ["remarks", []],
    ]);
  });

  it("are its own doing for every event but the bookkeeping of a mend", () => {
    const { entries } = given(vampire(), hit(8, "bashing"), rule(2, "upgrade"), heal(1));
    expect(entries.flat().filter((event) => !effectsOf([event]).isForm)).toEqual([]);
  });

  it("are the opening balance for a registration", () => {
    expectEffects(given(vampire({ blood: 4, willpower: 3, track: { bashing: 1, lethal: 1 } })).entries[0], {
      isForm: true,
      levels: levels("opening", 1, "B1 L1"),
      blood: 4,
      willpower: 3,
    });
  });

  const blow = { source: "club", attacker: "Rafa", attackerCharacter: "rafael", movedFrom: OTHER, turn: "2" };

  // Each follows a registration with 5 B and 8 blood, and a point of Willpower spent.
  it.each([
    [
      [hit(3, "lethal", blow)],
      {
        ...blow,
        hit: 3,
        damage: "lethal",
        applied: 2,
        overflowed: 1,
        levels: [...levels("applied", 1, "L3 L3"), ...levels("overflowed", 0, "L3")],
      },
    ],
    [
      [hit(3, "lethal"), rule(3, "upgrade", { reason: "why" })],
      {
        hit: 3,
        damage: "lethal",
        outcome: "upgrade",
        levels: levels("upgraded", 1, "L3", "bashing"),
        remarks: ["why"],
      },
    ],
    [[heal(1)], { blood: -1, spent: 1, purpose: "healing", levels: levels("healed", -1, "B1") }],
    [
      [spend(2, { turn: "2", override: "boon" })],
      { blood: -2, spent: 2, purpose: "Celerity", turn: "2", remarks: ["boon"] },
    ],
    [[wake(4, 2)], { blood: -2, spent: 2, purpose: "waking", night: 4 }],
    [[feed(3, { source: "herd" })], { blood: 2, gained: 2, surplus: 1, source: "herd" }],
    [[give(1, undefined, { takenFrom: OTHER })], { blood: 1, gained: 1, partner: OTHER }],
    [[give(1, undefined, { givenTo: OTHER })], { blood: -1, lost: 1, partner: OTHER }],
    [[lose(2)], { blood: -2, lost: 2, remarks: ["a ritual"] }],
    [[strive(2)], { willpower: -2, willpowerSpent: 2 }],
    [[{ ...strive(1), purpose: "a success" }], { willpower: -1, willpowerSpent: 1, remarks: ["a success"] }],
    [[regain(2)], { willpower: 1 }],
    [[{ ...regain(1), purpose: "rest" }], { willpower: 1, remarks: ["rest"] }],
    [[change({ willpower: 7 })], { sets: "profile", willpower: 2 }],
    [[status("Blind")], { sets: "status", setting: "status:blind", remarks: ["Blind"] }],
    [[become("dead")], { sets: "condition", setting: "ConditionSet" }],
    [[ignorePain(true)], { sets: "pain", setting: "PainIgnored" }],
    [[heal(1), revert()], { isForm: false, reverts: 3, levels: levels("reverted", 1, "B1") }],
    [
      [hit(2, "lethal"), heal(6, { spread: true }), hit(1, "lethal"), revert(3, { movedTo: "b" })],
      { isForm: false, reverts: 3, movedTo: "b", levels: levels("reverted", -1, "L3 L5") },
    ],
  ])("tell what it did (%#)", (commands, effects) => {
    const { entries } = given(vampire({ blood: 8, willpower: 5, track: { bashing: 5 } }), strive(1), ...commands);
    expectEffects(entries.at(-1), { isForm: true, ...effects });
  });

  it.each([
    [
      { type: "EntryReinstated", entry: 4, origin: 2 },
      { reinstates: 4, isCopy: true },
    ],
    [{ type: "EntryReinstated", entry: 4, origin: 2, changed: true }, { reinstates: 4 }],
    [
      { type: "CharacterChanged", from: {}, to: {}, blood: 3 },
      { isForm: true, sets: "profile", blood: 3 },
    ],
    [
      { type: "PainIgnored", was: false, on: true, belongs: { entry: 4, sessions: 2 } },
      { isForm: true, sets: "pain", setting: "PainIgnored", settingRank: 4.75 },
    ],
  ])("tell of an entry that is put back, or that a retcon makes (%#)", (event, effects) => {
    expectEffects([event], effects);
  });
});
