import { describe, expect, it } from "vitest";
import { Action, assemble, commandSent, undoStateOf } from "../../domain/history/actions.ts";
import { settledBy } from "../../domain/history/lineage.ts";
import { damageApplied, entryReverted, hit } from "./vocabulary.ts";

const logged = (character, entry, type, events, stamp = {}) => ({
  character,
  events,
  stamp: { schema: 2, entry, command: { type }, ...stamp },
});
const started = (orders = [], fields = {}) => ({
  type: "ActionStarted",
  steps: orders.map((order) => ({ order })),
  ...fields,
});

/** What the assembler makes of each entry of a log. */
const assembled = (...log) => {
  let waiting = [];
  return log.map((entry, at) => {
    const result = assemble(waiting, { ...entry, seq: at + 1 });
    waiting = result.waiting;
    expect([result.action, ...result.changed, ...waiting].filter((action) => !Action.is(action))).toEqual([]);
    return result;
  });
};
const idsOf = (...log) => assembled(...log).map(({ action }) => action.id);

const FROM_A = { movedFrom: { character: "a", entry: 2 } };
const SHOT = logged("c", 2, "ApplyDamage", [damageApplied(1, "lethal", 2)]);
const LEAVES = logged("a", 3, "RevertEntry", [entryReverted(2, { movedTo: "b" })], { schema: 1 });
const LANDS = logged("b", 2, "ApplyDamage", [damageApplied(1, "lethal", 2, FROM_A)], { schema: 1 });
const NIGHT = logged(null, 2, "StartNight", [{ type: "NightStarted", night: 1 }]);
const charge = (night) => logged("a", 2, "PayWakingCost", [{ type: "WakingPaid", night }]);
const DAWN = logged(null, 4, "StartNight", [{ type: "NightCompleted", night: 1 }]);

describe("an action", () => {
  it.each([
    [SHOT, "c#2", "undo"],
    [logged("a", 3, "RevertEntry", [entryReverted(2)]), "a#3", "redo"],
    [logged("a", 3, "RevertEntry", [entryReverted(2)], { schema: 1 }), "a#3", null],
    [logged(null, 2, "StartSession", [{ type: "SessionStarted", number: 1 }]), "action:2", "undo"],
  ])("of one entry is done at once (%#)", (entry, id, undoState) => {
    const action = { id, type: entry.stamp.command.type, first: 1, last: 1, state: "done", undoState, single: true };
    expect(assembled(entry)).toEqual([{ action, changed: [], waiting: [] }]);
  });

  it.each(["done", "abandoned"])("between two marks is open until it is %s", (outcome) => {
    const open = {
      id: "action:2",
      type: "UndoLatest",
      first: 1,
      last: 1,
      state: "open",
      undoState: "redo",
      single: false,
      reverses: "a#2",
      awaits: "action:2",
    };
    const ended = { ...open, last: 4, state: outcome, awaits: undefined };
    expect(
      assembled(
        logged(null, 2, "UndoLatest", [started([], { reverses: "a#2" })]),
        logged("a", 3, "RevertEntry", [entryReverted(2)], { action: 2 }),
        SHOT,
        logged(null, 3, "UndoLatest", [{ type: "ActionEnded", outcome }], { action: 2 }),
      ),
    ).toEqual([
      { action: open, changed: [open], waiting: [open] },
      { action: open, changed: [], waiting: [open] },
      { action: expect.objectContaining({ id: "c#2" }), changed: [], waiting: [open] },
      { action: ended, changed: [ended], waiting: [] },
    ]);
  });

  it.each([
    ["abandoned", "action:2"],
    ["done", "a#2"],
    ["open", undefined],
  ])("that is %s settles the entries of %s", (state, settled) => {
    expect(settledBy({ id: "action:2", state, reverses: "a#2" })).toBe(settled);
  });

  it("can be undone if it is a redo", () => {
    expect(undoStateOf("RedoLatest", 1)).toBe("undo");
  });

  it("gives back the command as it was sent", () => {
    const move = { character: "a", id: "x", command: { type: "RevertEntry", entry: 2, movedTo: "b" } };
    expect(commandSent({ type: "MoveHit" }, move)).toEqual({ type: "MoveHit", character: "a", entry: 2, to: "b" });
    const marked = { character: null, id: "ana/x", command: { type: "MoveHit", to: "b" } };
    expect(commandSent({ type: "MoveHit" }, marked)).toEqual({ type: "MoveHit", character: "ana", to: "b" });
  });
});

describe("in format 1", () => {
  it("a night is known by its number", () => {
    expect(assembled(NIGHT, charge(1), charge(2), DAWN)).toMatchObject([
      { action: { id: "action:2", state: "unfinished", single: false } },
      { action: { id: "action:2", state: "unfinished", last: 2 }, changed: [{ last: 2 }], waiting: [{ last: 2 }] },
      { action: { id: "a#2", single: true } },
      { action: { id: "action:2", state: "done", first: 1, last: 4 }, waiting: [] },
    ]);
  });

  it("a move is known by its halves naming each other, whatever comes between", () => {
    expect(idsOf(LEAVES, NIGHT, SHOT, LANDS, DAWN)).toEqual(["a#3", "action:2", "c#2", "a#3", "action:2"]);
    expect(assembled(LEAVES, LANDS)).toMatchObject([
      { action: { type: "MoveHit", state: "unfinished", single: false, undoState: "undo" } },
      { action: { state: "done", last: 2 }, waiting: [] },
    ]);
    const another = logged("b", 2, "ApplyDamage", [
      damageApplied(1, "lethal", 2, { movedFrom: { character: "a", entry: 5 } }),
    ]);
    expect(idsOf(LEAVES, another)).toEqual(["a#3", "b#2"]);
  });

  it.each([
    ["a night", NIGHT, [{ type: "NightResumed", night: 1 }], "action:2", "unfinished"],
    ["a move", LEAVES, [started([hit(1, "lethal", FROM_A)])], "a#3", "open"],
  ])("%s that was cut off goes on in a later action", (_, cut, events, continues, state) => {
    expect(assembled(cut, logged(null, 3, "Again", events))[1]).toMatchObject({
      action: { id: "action:3", continues, state },
      changed: [{ id: continues, awaits: undefined }, { id: "action:3" }],
      waiting: [{ id: "action:3" }],
    });
  });

  it.each([[[]], [[hit(1, "lethal")]]])("a move that was cut off waits through any other action (%#)", (orders) => {
    const { waiting } = assembled(LEAVES, logged(null, 3, "RecordTogether", [started(orders)]))[1];
    expect(waiting.map(({ id }) => id)).toEqual(["a#3", "action:3"]);
  });

  it("a move that was cut off waits no more once the hit is put back", () => {
    const back = logged("a", 4, "ReinstateEntry", [{ type: "EntryReinstated", entry: 2, origin: 2 }]);
    const { action, ...rest } = assembled(LEAVES, back)[1];
    expect([action.id, action.continues]).toEqual(["a#4", undefined]);
    expect(rest).toMatchObject({ changed: [{ id: "a#3", awaits: undefined }], waiting: [] });
  });
});
