import { describe, expect, it } from "vitest";
import { blowOf, echoOf } from "../../domain/actions/notices.ts";
import { given } from "./scenario.ts";
import { at, givenTable, onA, onB } from "./table.ts";
import {
  become,
  change,
  correct,
  feed,
  heal,
  hit,
  ignorePain,
  marker,
  regain,
  revert,
  rule,
  setRules,
  START,
  status,
  strive,
  together,
  vampire,
} from "./vocabulary.ts";

describe("the notice unchanged", () => {
  const RATED = at("a", change({ willpower: 3 }));

  it.each([
    ...onA(change({ name: "a" }), become("active"), ignorePain(false), status("blind", false), feed(1)).map(
      (command) => [[], command],
    ),
    [[RATED], at("a", regain(1))],
    [[], marker(null)],
    [onA(ignorePain(true)), at("a", ignorePain(true))],
    [[marker(2)], marker(2)],
    [[marker(1)], marker(1, { sameFight: true })],
    [[], setRules({ wakingBloodCost: 1, privateSheets: false })],
  ])("is given for a command that changes nothing (%#)", (history, command) => {
    expect(givenTable(...history).notices(command)).toEqual([{ code: "unchanged" }]);
  });

  it.each([
    ...onA(change({ name: "Ana" }), become("dead"), ignorePain(true), status("blind")).map((command) => [[], command]),
    [onA(status("blind")), at("a", { ...status("blind"), turns: 2 })],
    [[RATED, at("a", strive(1))], at("a", regain(1))],
    [onA(become("torpor"), hit(8, "lethal")), at("a", rule(3, "torpor"))],
    [[], together(...onA(feed(1), hit(1, "lethal")))],
    [[marker(2)], marker(3)],
    [[marker(2)], marker(2, { title: "Docks" })],
    [[marker(1)], marker(1)],
    ...[{ aggravatedBloodCost: 1 }, { wakingBloodCost: 2 }, { privateSheets: true }].map((rules) => [
      [],
      setRules(rules),
    ]),
    [[], START],
  ])("is not given for one that changes something (%#)", (history, command) => {
    expect(givenTable(...history).notices(command)).toEqual([]);
  });
});

describe("the notice affects-later", () => {
  const affects = (fields) => [
    { code: "affects-later", name: "a", overflows: [], rulings: [], cleared: [], ...fields },
  ];
  const CROWDED = onA(hit(6, "lethal"), hit(2, "bashing"), hit(1, "bashing"), rule(4, "dismiss"));
  const HEALED = onA(hit(2, "lethal"), heal(2, { spread: true }), hit(3, "lethal"));

  it.each([
    [
      "the later hits that overflowed, and their rulings",
      CROWDED,
      at("a", revert(2)),
      affects({ overflows: [3, 4], rulings: [5] }),
    ],
    ["none where no box comes free", CROWDED, at("a", correct(2, hit(6, "bashing"))), []],
    ["none for a heal", CROWDED, at("a", heal(1)), []],
    ["no earlier hit", onA(hit(8, "lethal"), heal(1), hit(1, "bashing")), at("a", revert()), []],
    ["no hit that goes too", CROWDED.slice(0, 3), together(...onA(revert(2), revert(4))), affects({ overflows: [3] })],
    [
      "a hit whose number goes on another sheet",
      [...CROWDED, ...onB(feed(1), feed(1))],
      together(at("a", revert(2)), at("b", revert(3)), at("a", feed(1))),
      affects({ overflows: [3, 4], rulings: [5] }),
    ],
    ["the hits that lose a box", HEALED, at("a", revert(2)), affects({ cleared: [4] })],
    ["never the correction itself", HEALED, at("a", correct(2, hit(2, "lethal"))), []],
    [
      "none for a retcon, which has decided them again",
      onA(hit(1, "lethal"), hit(9, "lethal")),
      { type: "Retcon", character: "a", entry: 2, without: true, until: "a#2" },
      [],
    ],
    [
      "both at once",
      onA(hit(2, "lethal"), heal(1), hit(7, "lethal")),
      at("a", revert(2)),
      affects({ overflows: [4], cleared: [4] }),
    ],
  ])("names %s", (_, history, mend, notices) => {
    expect(givenTable(...history).notices(mend)).toEqual(notices);
  });
});

describe("the notice case-open", () => {
  it("is given when someone with a case is retired", () => {
    const [fall, retire, rename] = onA(hit(8, "lethal"), change({ retired: true }), change({ name: "Ana" }));
    expect(givenTable(fall).notices(retire)).toEqual([{ code: "case-open", name: "a", cases: [2] }]);
    expect([
      givenTable().notices(retire),
      givenTable(fall).notices(rename),
      givenTable(fall, retire).notices(rename),
    ]).toEqual([[], [], []]);
  });
});

describe("the notice possible-duplicate", () => {
  const echoes = (history, fields = {}) => {
    const { entries } = given(vampire(), ...history);
    const latest = entries.map((events, at) => ({
      entry: at + 1,
      events,
      actor: "Bo",
      recordedAt: "21:00",
      ...fields,
    }));
    const [step] = givenTable().when(at("a", hit(2, "lethal"))).plan.steps;
    return echoOf(step, latest, "Ana", "21:00");
  };

  it("names another actor's latest hit of the same type and levels, overflow included", () => {
    expect(echoes([hit(2, "lethal"), hit(4, "bashing"), hit(2, "lethal")])).toEqual([
      { code: "possible-duplicate", name: "a", entry: 4, actor: "Bo" },
    ]);
  });

  it.each([
    ["the same actor's", [hit(2, "lethal")], { actor: "Ana" }],
    ["an older one", [hit(2, "lethal")], { recordedAt: "20:59" }],
    ["other levels or another type", [hit(1, "lethal"), hit(2, "bashing")]],
    ["one that was taken back", [hit(2, "lethal"), revert()]],
    ["a ruling that applied as much", [hit(9, "lethal"), heal(2, { spread: true }), rule(2, "apply")]],
  ])("passes over %s", (_, history, fields) => {
    expect(echoes(history, fields)).toEqual([]);
  });

  it("has nothing to compare for an entry that is no hit", () => {
    expect(blowOf(given(vampire()).entries[0])).toBeUndefined();
  });
});
