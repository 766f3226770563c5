import { describe, expect, it } from "vitest";
import { planAction } from "../../domain/actions/plan.ts";
import { isRevertible, ownEvents } from "../../domain/character/history.ts";
import { planOn } from "../../domain/index.ts";
import { given } from "./scenario.ts";
import { at, givenTable, onA, onB } from "./table.ts";
import {
  become,
  boxes,
  change,
  correct,
  feed,
  heal,
  hit,
  ignorePain,
  lose,
  move,
  regain,
  reinstate,
  rest,
  revert,
  rule,
  spend,
  START,
  status,
  strive,
  UNDO,
  vampire,
} from "./vocabulary.ts";

const SHOT = at("a", hit(2, "lethal"));
const trackOf = (table) => table.chronicle.stateOf("a").track;

describe("a mend", () => {
  it.each([revert(3), correct(3, feed(1))])("of an entry that is not there is refused ($type)", (mend) => {
    givenTable(SHOT).when(at("a", mend)).expectRefusal("not-found", "unknownEntry", { entry: 3, latest: 2 });
  });

  it("means the latest entry that stands, unless it names one", () => {
    givenTable(...onA(hit(1, "lethal"), hit(1, "bashing"), revert(), revert())).expectTracks({ a: "" });
  });

  it("finds no doing of its own in a registration or a reversal", () => {
    const { entries } = given(vampire(), feed(1), revert());
    expect(entries.map(isRevertible)).toEqual([false, true, false]);
    expect(ownEvents([{ type: "EntryReinstated", entry: 2, origin: 2 }, ...entries[1]])).toEqual(entries[1]);
  });
});

describe("a correction", () => {
  const remarks = { note: "ambush", secret: "Quimby", occurredAt: "1999-01-01" };
  const mend = (fields) =>
    givenTable(START, { ...SHOT, ...remarks }, START).when(at("a", { ...correct(2, feed(1)), ...fields })).plan
      .steps[0];

  it("counts in its original's session, or in one that it names", () => {
    expect([mend({}), mend({ forSession: 2 })]).toMatchObject([
      { session: 1, late: true },
      { session: 2, late: false },
    ]);
    givenTable(SHOT)
      .when({ ...SHOT, forSession: 1 })
      .expectRefusal("not-found", "unknownSession", { session: 1 });
    expect(givenTable(SHOT, START).when(at("a", correct(2, feed(1)))).plan.steps).toMatchObject([
      { session: null, late: false },
    ]);
  });

  it("has its original's remarks only with keep", () => {
    expect(mend({ keep: true, note: "own" }).order).toMatchObject({ ...remarks, note: "own" });
    expect(mend({}).order.note).toBeUndefined();
  });

  it("of an entry that was put back means its copy", () => {
    givenTable(...onA(hit(1, "lethal"), revert(), reinstate()))
      .when(at("a", correct(2, feed(1))))
      .expectOrders({ entry: 4 });
  });

  it("holds nothing but a correctable command", () => {
    given(vampire(), feed(1))
      .when(correct(2, become("dead")))
      .expectRefusal("invalid", "cannotStandIn", { type: "SetCondition" });
  });

  it("is undone for a reason", () => {
    const { steps } = givenTable(SHOT, at("a", correct(2, feed(1)))).when({ ...UNDO, reason: "why" }).plan;
    expect(steps[0].events).toMatchObject([
      { entry: 3, reason: "why" },
      { type: "EntryReinstated", entry: 2 },
      { hit: 4 },
    ]);
  });
});

describe("a player's reversal", () => {
  it.each([
    ["their latest entry, by its number", [SHOT], 2, undefined],
    ["an earlier one", [SHOT, SHOT], 2, "notYourEntry"],
    ["one under a reversal", [SHOT, SHOT, at("a", revert())], undefined, "notYourEntry"],
    ["another's entry", [SHOT], undefined, "notYourEntry", "Marta"],
    ["another's entry, by its number", [SHOT], 2, "notYourEntry", "Marta"],
    ["a reversal, by its number", [SHOT, at("a", revert())], 3, "neverReverted"],
    ["an entry that is not there", [SHOT], 3, "unknownEntry", "Marta"],
    ["nothing", [], undefined, "nothingToRevert", "Marta"],
  ])("of %s", (_, history, entry, reason, actor = "owner") => {
    const source = givenTable(...history).chronicle.source({ mendsAny: false, actor });
    let readsHistory = false;
    const supply = (need) => {
      readsHistory ||= need.wanted.some(({ lineage }) => lineage);
      return source.supply(need);
    };
    expect(planOn({ ...source, supply }, (facts) => planAction(at("a", revert(entry)), facts)).left?.reason).toBe(
      reason,
    );
    if (reason === "notYourEntry") expect(readsHistory).toBe(false);
  });

  it("is held to the same as a correction", () => {
    givenTable(SHOT)
      .when(at("a", correct(2, feed(1))), { mendsAny: false, actor: "Marta" })
      .expectRefusal("forbidden", "notYourEntry");
  });
});

describe("an entry that is put back", () => {
  const RATED = change({ willpower: 5 });

  it.each([
    [[RATED, strive(2)], [], { type: "WillpowerSpent", points: 2 }],
    [[RATED, strive(2), regain(1)], [], { type: "WillpowerRegained", points: 1, surplus: 0 }],
    [[become("dead")], [become("torpor")], { type: "ConditionSet", from: "torpor", to: "dead", overridden: true }],
    [[ignorePain(false)], [ignorePain(true)], { type: "PainIgnored", was: true, on: false, overridden: true }],
    [
      [change({ bloodMax: 12 })],
      [change({ bloodMax: 11 })],
      { type: "CharacterChanged", from: { bloodMax: 11 }, to: { bloodMax: 12 } },
    ],
    [
      [hit(8, "lethal"), rule(2, "dismiss")],
      [become("dead")],
      { type: "OverflowRuled", case: 2, damage: "lethal", levels: 1, outcome: "dismiss", dropped: 1 },
    ],
  ])("falls on today's sheet (%#)", (history, since, event) => {
    const entry = history.length + 1;
    givenTable(...onA(...history, revert(), ...since))
      .when(at("a", reinstate(entry)))
      .expectEvents([{ type: "EntryReinstated", entry, origin: entry }, event]);
  });

  it.each([
    [
      "the same boxes",
      [hit(1, "lethal"), hit(1, "lethal"), rest(1, "lethal"), revert(), revert(2), reinstate(2)],
      "L3",
    ],
    [
      "the oldest of their type, where those are gone",
      [hit(1, "lethal"), hit(1, "lethal"), rest(1, "lethal"), revert(), revert(2), hit(1, "lethal")],
      "L7",
    ],
  ])("clears %s", (_, history, left) => {
    expect(trackOf(givenTable(...onA(...history, reinstate(4))))).toEqual(boxes(left));
  });

  it("needs its own case to be open", () => {
    givenTable(...onA(hit(8, "lethal"), hit(1, "lethal"), rule(2, "dismiss"), revert(), rule(2, "death")))
      .when(at("a", reinstate(4)))
      .expectRefusal("cannot-revert", "caseClosed", { entry: 4, case: 2 });
  });

  it.each([
    ["under the label of a later count", { turn: "x" }, [spend(1), spend(1, { turn: "x" })], true],
    ["under another label", { turn: "x" }, [spend(1, { turn: "y" })], undefined],
    ["with no count running", { turn: "x" }, [spend(1)], undefined],
    ["that was spread", { turn: "x", spread: true }, [spend(1, { turn: "x" })], undefined],
  ])("leaves today's count as it is, for a spend %s", (_, fields, since, uncounted) => {
    const [{ events, before }] = givenTable(...onA(spend(1, fields), revert(), ...since)).when(at("a", reinstate(2)))
      .plan.steps;
    expect([events[1].tally, events[1].uncounted]).toEqual([before.tally, uncounted]);
  });
});

describe("a level that comes back", () => {
  it.each([
    ["the hit that paid for it", [hit(1, "lethal"), heal(1), hit(1, "lethal"), revert(2), revert(3)], "L4"],
    [
      "an heir of its own type",
      [hit(8, "bashing"), rule(2, "upgrade"), rest(1, "bashing"), hit(1, "bashing"), revert(3), revert(2), revert(4)],
      "B5",
    ],
  ])("goes to %s", (_, history, track) => {
    expect(trackOf(givenTable(...onA(...history)))).toEqual(boxes(track));
  });

  it("from under an upgrade goes to the hit that paid for it", () => {
    const upgraded = onA(hit(1, "bashing"), hit(7, "lethal"), rule(3, "upgrade"), rest(1, "lethal"), hit(1, "bashing"));
    expect(trackOf(givenTable(...upgraded, ...onA(revert(2), revert(4)))).at(-1)).toEqual(boxes("B6")[0]);
  });
});

describe("a move", () => {
  const QUIET = onA(...new Array(10).fill(feed(1)));

  it("takes the latest hit that stands, however far back, with its overflow", () => {
    givenTable(...onA(hit(9, "lethal"), hit(1, "bashing"), revert()), ...QUIET)
      .when(move("a", "b"))
      .expectOrders({ entry: 2 }, { levels: 9 });
  });

  it("needs a hit, and another character", () => {
    givenTable(...QUIET)
      .when(move("a", "b"))
      .expectRefusal("not-found", "notAHit");
    givenTable(SHOT).when(move("a", "a")).expectRefusal("invalid", "sameCharacter");
  });

  const halfway = (action, ...history) =>
    givenTable(...history).with(
      givenTable(...history)
        .when(move("a", "b"))
        .plan.steps.slice(0, 1),
      action,
    );

  it("that format 1 cut off only lands when it is sent again, as an action between marks", () => {
    const others = [at("c", SHOT), move("c", "b"), SHOT, SHOT, move("a", "b", { entry: 3 })];
    const again = halfway(undefined, ...others).when(move("a", "b", { entry: 2 }));
    again.expectOrders({ type: "ApplyDamage", character: "b" });
    expect(again.plan.shared).toEqual({});
  });

  it("does not land a hit whose move is another's to finish, or was meant for someone else", () => {
    const refusal = ["cannot-revert", "alreadyReverted", { entry: 2, by: 3 }];
    halfway(2, SHOT)
      .when(move("a", "b", { entry: 2 }))
      .expectRefusal(...refusal);
    halfway(undefined, SHOT)
      .when(move("a", "c", { entry: 2 }))
      .expectRefusal(...refusal);
    halfway(undefined, SHOT, at("a", correct(2, hit(1, "lethal"))))
      .when(move("a", "b", { entry: 2 }))
      .expectRefusal(...refusal);
  });

  it("there and back again leaves a hit that has a history of its own", () => {
    const back = givenTable(SHOT, move("a", "b"), move("b", "a"), ...onA(revert(), reinstate())).expectTracks({
      a: "LL",
      b: "",
    });
    back.when(at("a", reinstate(2))).expectRefusal("cannot-revert", "movedAway", { entry: 2, to: "b" });
    givenTable(...onB(lose(1), revert()), SHOT, move("a", "b"), at("b", reinstate())).expectBlood({ b: 9 });
  });

  it("leaves nothing to put back", () => {
    givenTable(SHOT, move("a", "b")).when(at("a", reinstate())).expectRefusal("cannot-revert", "nothingToPutBack");
  });
});

describe("a forgotten setting", () => {
  const late = (command, forSession = 1) => at("a", { ...command, forSession });
  const eventOf = (history, command) =>
    givenTable(...history)
      .when(command)
      .plan.steps[0].events.at(-1);

  it.each([
    ["applies if nothing came since", [START, START], { entry: 1, sessions: 1 }, undefined],
    [
      "applies over an earlier one",
      [START, at("a", become("torpor")), START, at("a", feed(1))],
      { entry: 2, sessions: 1 },
      undefined,
    ],
    ["leaves the sheet to a later one", [START, START, at("a", become("torpor"))], { entry: 1, sessions: 1 }, true],
    [
      "applies over one forgotten before it in that session",
      [START, START, late(become("torpor"))],
      { entry: 1, sessions: 1 },
      undefined,
    ],
    [
      "leaves the sheet to one forgotten in a later session",
      [START, START, START, late(become("torpor"), 2)],
      { entry: 1, sessions: 1 },
      true,
    ],
    ["is no such thing in the open session", [START, at("a", become("torpor"))], undefined, undefined],
  ])("%s", (_, history, belongs, overridden) => {
    const event = eventOf(history, late(become("dead")));
    expect([event.belongs, event.overridden]).toEqual([belongs, overridden]);
  });

  it("leaves the rest of its entry alone", () => {
    const fallen = [START, at("a", hit(8, "lethal")), START, at("a", become("active"))];
    givenTable(...fallen, late(rule(2, "death"))).expectSheet("a", { condition: "active", openCases: [] });
  });

  it("keeps its place when it is put back, whatever session that names", () => {
    const history = [START, START, ...onA(become("torpor"), become("dead"), revert())];
    expect(eventOf(history, late(reinstate()))).toEqual({ type: "ConditionSet", from: "torpor", to: "dead" });
  });

  it("ranks by the order made among those of its session", () => {
    const three = givenTable(START, START, late(status("x")), late(status("x", false)), late(status("x")));
    three.and(at("a", revert(2))).expectSheet("a", { statuses: ["x"] });
    three.and(at("a", revert(4))).expectSheet("a", { statuses: [] });
    three.and(...onA(revert(3), reinstate(3))).expectSheet("a", { statuses: ["x"] });
  });
});
