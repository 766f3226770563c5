import * as E from "fp-ts/lib/Either.js";
import { describe, expect, it } from "vitest";
import { ChronicleRecord, endOf, isChronicleEvent, placesOf, startMark } from "../../domain/actions/marks.ts";
import { progressOf, retreatOf } from "../../domain/actions/resume.ts";
import { at, givenTable, onA } from "./table.ts";
import { become, feed, give, hit, joins, move, NIGHT, revert, rule, together, UNDO } from "./vocabulary.ts";

const SHOT = at("a", hit(2, "lethal"));
const BRUISE = at("b", hit(1, "bashing"));

/** An action of which only the first steps were written. */
const cutOff = (history, command, written) => {
  const { plan } = givenTable(...history).when(command);
  const open = { action: 9, started: startMark("id", plan) };
  const table = givenTable(...history).with(plan.steps.slice(0, written), 9);
  const progress = (nth, since = table) =>
    since.ask((facts) => progressOf(open, nth, facts), { mendsAny: false, room: 0 }).right;
  return { open, table, progress };
};

describe("the marks of an action", () => {
  const remarks = { note: "ambush", secret: "Quimby", occurredAt: "1999-01-01" };

  it("hold its steps, and what they share only once", () => {
    const own = { note: "own", secret: "own", occurredAt: "2000-01-01" };
    const { plan } = givenTable(BRUISE).when({ ...together(SHOT, { ...BRUISE, ...own }), ...remarks });
    expect(plan.steps.map(({ order }) => order)).toEqual([
      { ...SHOT, ...remarks },
      { ...BRUISE, ...own },
    ]);
    const started = startMark("id", plan);
    expect(started).toEqual({
      type: "ActionStarted",
      commandId: "id",
      steps: [
        { order: SHOT, session: null, after: 1 },
        { order: { ...BRUISE, ...own }, session: null, after: 2 },
      ],
      shared: remarks,
    });
    const [ended] = endOf([started], [2, 3]);
    expect(ended).toEqual({ type: "ActionEnded", outcome: "done", entries: [2, 3] });
    expect(placesOf(started, ended)).toEqual([
      { character: "a", entry: 2 },
      { character: "b", entry: 3 },
    ]);
  });

  it.each([
    [[SHOT], revert(2), "why"],
    [[SHOT, UNDO], { type: "ReinstateEntry", entry: 2 }, "why"],
    [[], { type: "ChangeCharacter", retired: true }, undefined],
  ])("share the reason of an undo or a redo with the steps that take one (%#)", (history, order, reason) => {
    const { plan } = givenTable(...history).when({
      type: history.length > 1 ? "RedoLatest" : "UndoLatest",
      reason: "why",
    });
    const started = startMark("id", plan);
    const { character } = plan.steps[0].order;
    expect(plan.steps[0].order).toEqual({ ...order, character, reason });
    expect(started).toMatchObject({ shared: { reason: "why" }, reverses: plan.reverses });
    expect(started.steps[0].order).toEqual({ ...order, character });
    const marks = [started, ...endOf([started], [3]), ...endOf([started], null)];
    expect(marks[1].reverses).toBe(plan.reverses);
    expect(marks.flatMap((mark) => ChronicleRecord.faults(mark, []))).toEqual([]);
  });

  it.each(Object.entries(remarks))("share a %s that comes alone", (field, value) => {
    givenTable()
      .when({ ...together(SHOT), [field]: value })
      .expectOrders({ [field]: value });
  });

  it.each(["NightStarted", "NightResumed"])("complete the night of a %s, even if it is abandoned", (type) => {
    expect(endOf([{ type, night: 3 }], null)).toEqual([
      { type: "NightCompleted", night: 3 },
      { type: "ActionEnded", outcome: "abandoned", entries: [] },
    ]);
  });

  it("are no events of the chronicle, and nor are the places of an erasure", () => {
    const records = ["ActionStarted", "ActionEnded", "PlacesErased", "TextErased"].map((type) => ({ type }));
    expect(records.filter(isChronicleEvent)).toEqual([{ type: "TextErased" }]);
  });
});

describe("an action that was cut off", () => {
  it("knows a step as written, the next as due, and none beyond its last", () => {
    const { progress } = cutOff([SHOT], move("a", "b"), 1);
    expect([0, 1, 2].map((nth) => progress(nth))).toMatchObject([
      { is: "written", made: { character: "a", entry: 3 } },
      { is: "due", step: { after: { entry: 2 } } },
      { is: "blocked" },
    ]);
  });

  it("tells its steps on one character apart, from each other and from another action's", () => {
    const { progress } = cutOff([BRUISE], together(BRUISE, SHOT, SHOT, SHOT), 3);
    expect([1, 2, 3].map((nth) => progress(nth))).toMatchObject([
      { made: { entry: 2 } },
      { made: { entry: 3 } },
      { is: "due" },
    ]);
    const { table, progress: ofNight } = cutOff([], NIGHT, 0);
    expect(ofNight(0, table.with(givenTable().when(SHOT).plan.steps, 8)).is).toBe("due");
  });

  it("goes on over one entry that got in first, and not over two or a death", () => {
    const { table, progress } = cutOff([SHOT], move("a", "b"), 1);
    const tables = [table.and(BRUISE), table.and(BRUISE, BRUISE), table.and(at("b", become("dead")))];
    expect(tables.map((since) => progress(1, since).is)).toEqual(["due", "blocked", "blocked"]);
  });

  it.each([
    ["a reversal", [SHOT], move("a", "b")],
    ["a ruling", onA(hit(8, "lethal")), together(at("a", rule(2, "dismiss")))],
    ["a transfer", [], at("a", give(1, "b"))],
    ["an undo", [joins("d")], UNDO],
    ["a retcon", [SHOT], { type: "Retcon", character: "a", entry: 2, after: true, with: hit(1, "bashing") }],
  ])("does not go on with %s under one that got in first", (_, history, command) => {
    const { open, table, progress } = cutOff(history, command, 0);
    const first = at(open.started.steps[0].order.character, feed(1));
    expect([progress(0).is, progress(0, table.and(first)).is]).toEqual(["due", "blocked"]);
  });

  it("was allowed when it began, whoever finishes it and however full the chronicle is", () => {
    expect(cutOff([], together(joins("d")), 0).progress(0).is).toBe("due");
    expect(cutOff([SHOT, SHOT], together(at("a", revert(2))), 0).progress(0).is).toBe("due");
  });

  it("retreats by putting the hit back, once", () => {
    const { open, table, progress } = cutOff([SHOT], move("a", "b"), 1);
    const retreat = (since, nth = 2) => since.ask((facts) => retreatOf(open, nth, progress(0).made, facts));
    expect(retreat(table)).toMatchObject(E.right({ is: "due", step: { order: { type: "ReinstateEntry", entry: 2 } } }));
    const back = table.with([retreat(table).right.step], 9, 2);
    expect([retreat(back).right, retreat(back, 3).right]).toMatchObject([
      { is: "written", made: { entry: 4 } },
      { is: "blocked" },
    ]);
  });
});
