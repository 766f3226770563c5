import { describe, expect, it } from "vitest";
import { startMark, ActionMark } from "../../domain/actions/marks.ts";
import { planAction } from "../../domain/actions/plan.ts";
import { planOn } from "../../domain/index.ts";
import { at, givenTable, onA, onB } from "./table.ts";
import {
  become,
  boxes,
  change,
  END,
  feed,
  give,
  heal,
  hit,
  ignorePain,
  lose,
  NIGHT,
  REDO,
  reinstate,
  rest,
  revert,
  rule,
  spend,
  spread,
  START,
  status,
  together,
  UNDO,
} from "./vocabulary.ts";

const retcon = (entry, command?, fields = {}) => ({
  type: "Retcon",
  character: "a",
  entry,
  ...(command ? { with: command } : { without: true }),
  ...fields,
});
const AFTER = { after: true };

/** The sheets, without the numbers of entries and cases. */
const looks = (table) =>
  ["a", "b", "c"].map((id) => {
    const { entry, track, openCases, ...sheet } = table.sheet(id);
    return { ...sheet, track: table.tracks[id], cases: openCases.map(({ levels, damage }) => [levels, damage]) };
  });

const VERBS = { RevertEntry: "revert", CorrectEntry: "correct", ReinstateEntry: "put back" };
const mendsOf = ({ steps }) =>
  steps.map(({ order }) => `${VERBS[order.type] ?? "add"} ${order.character}${order.entry ?? ""}`).join(", ");

describe("a retcon", () => {
  const TORPOR = onA(hit(4, "lethal"), heal(1), hit(5, "bashing"), rule(4, "torpor"));

  it("mends every entry that would have gone otherwise, as one action", () => {
    const mended = givenTable(...TORPOR).when(retcon(2, hit(2, "lethal"), { reason: "soaked" }));
    expect(ActionMark.faults(startMark("id", mended.plan), [])).toEqual([]);
    expect(mended.plan.events).toEqual([]);
    mended
      .expectOrders(
        { type: "RevertEntry", entry: 5, reason: "soaked" },
        { type: "CorrectEntry", entry: 2, reason: "soaked" },
        { type: "CorrectEntry", entry: 4 },
      )
      .expectTracks({ a: "LBBBBB" })
      .expectSheet("a", { condition: "active", blood: { current: 9 }, openCases: [] })
      .and(UNDO)
      .expectSheet("a", { condition: "torpor" });
  });

  // Each has the history as entered, the retcon, and the history as it should have been.
  it.each([
    ["a hit left out", TORPOR, retcon(2), onA(hit(5, "bashing"))],
    [
      "a hit of another type",
      onA(hit(2, "lethal"), heal(1)),
      retcon(2, hit(2, "bashing")),
      onA(hit(2, "bashing"), heal(1)),
    ],
    [
      "a forgotten hit",
      TORPOR,
      retcon(2, hit(1, "lethal"), AFTER),
      onA(hit(5, "lethal"), heal(1), hit(5, "bashing"), rule(4, "torpor")),
    ],
    [
      "a forgotten hit that overflows",
      onA(hit(6, "lethal"), heal(1)),
      retcon(2, hit(2, "bashing"), AFTER),
      onA(hit(6, "lethal"), hit(2, "bashing"), heal(1)),
    ],
    [
      "a hit that was ruled on",
      onA(hit(8, "bashing"), rule(2, "upgrade"), heal(1)),
      retcon(2, hit(9, "bashing")),
      onA(hit(9, "bashing"), rule(2, "upgrade"), heal(1)),
    ],
    [
      "a hit whose excess was applied",
      onA(hit(8, "lethal"), heal(1), rule(2, "apply")),
      retcon(2, hit(8, "bashing")),
      onA(hit(8, "bashing"), heal(1), rule(2, "apply")),
    ],
    [
      "another ruling",
      TORPOR,
      retcon(5, { type: "RuleOnOverflow", outcome: "upgrade" }),
      [...TORPOR.slice(0, 3), at("a", rule(4, "upgrade"))],
    ],
    [
      "a hit that was put back",
      onA(hit(2, "lethal"), revert(), reinstate(), hit(1, "bashing"), heal(1)),
      retcon(5),
      onA(hit(2, "lethal"), heal(1)),
    ],
    ["a spend that a feeding made good", onA(spend(1), feed(1), spend(1), feed(1)), retcon(2), onA(spend(1), feed(1))],
    [
      "a loss that empties the pool",
      onA(lose(1), spend(8, spread), feed(9)),
      retcon(2, lose(5)),
      onA(lose(5), feed(9)),
    ],
    ["a loss that leaves no room today", onA(lose(1), feed(1), lose(10)), retcon(2, lose(5)), onA(lose(5), feed(1))],
    [
      "a larger pool",
      onA(lose(2), feed(5)),
      retcon(1, { type: "RegisterCharacter", generation: 8 }),
      onA(change({ generation: 8 }), feed(5)),
    ],
    [
      "a change that was changed again",
      onA(change({ bloodMax: 12 }), feed(2), change({ bloodMax: 14 })),
      retcon(2, change({ bloodMax: 11 })),
      onA(change({ bloodMax: 11 }), feed(2), change({ bloodMax: 14 })),
    ],
    ["a torpor that never was", [at("a", become("torpor")), NIGHT], retcon(2), [NIGHT]],
    ["a forgotten setting under a later one", onA(feed(1), ignorePain(false)), retcon(2, ignorePain(true), AFTER), []],
    ["another setting under a later one", onA(become("torpor"), become("active")), retcon(2, become("dead")), []],
    ["another status", onA(status("blind"), feed(1)), retcon(2, status("prone")), onA(status("prone"))],
    [
      "a smaller transfer",
      [...onB(lose(9)), ...onA(give(3, "b")), ...onB(lose(4))],
      retcon(2, give(1)),
      [...onB(lose(9)), ...onA(give(1, "b"))],
    ],
    [
      "another taker",
      [...onB(lose(2)), ...onA(give(2, "b"))],
      retcon(2, give(2, "c")),
      [...onB(lose(2)), ...onA(give(2, "c"))],
    ],
    [
      "a recovery that was too dear",
      onA(lose(1), hit(1, "aggravated"), rest(1, "aggravated")),
      retcon(2, lose(6)),
      onA(lose(6), hit(1, "aggravated")),
    ],
  ])("of %s leaves the sheets as if it had been entered right, until it is undone", (_, entered, command, right) => {
    const table = givenTable(...entered);
    const before = looks(table);
    const mended = table.and(command);
    const after = looks(mended);
    expect(after).toEqual(looks(givenTable(...right)));
    const undone = mended.and(UNDO);
    expect(looks(undone)).toEqual(before);
    expect(looks(undone.and(REDO))).toEqual(after);
  });

  it.each([
    [
      "leaves alone what is the same",
      onA(hit(1, "lethal"), feed(1), spend(1)),
      retcon(2, hit(2, "lethal")),
      "correct a2",
    ],
    [
      "takes back the last first",
      onA(hit(2, "lethal"), heal(1), heal(1)),
      retcon(2),
      "revert a4, revert a3, revert a2",
    ],
    [
      "makes a mend once another has made room",
      onA(hit(2, "lethal"), hit(5, "bashing")),
      retcon(2, hit(3, "lethal")),
      "correct a3, correct a2",
    ],
    [
      "takes a ruling back to mend its hit",
      onA(hit(8, "lethal"), rule(2, "dismiss")),
      retcon(2, hit(8, "bashing")),
      "revert a3, correct a2, put back a3",
    ],
    [
      "takes back what is refused before it mends the rest",
      onA(hit(1, "lethal"), heal(1)),
      retcon(2, feed(1)),
      "revert a3, correct a2",
    ],
    [
      "mends a transfer to another taker as one",
      onA(give(1, "b"), hit(1, "lethal"), heal(1)),
      retcon(2, give(10, "c")),
      "revert a4, correct a2, add c, revert b2",
    ],
    [
      "unwinds a heal that is in the way, and puts it back",
      onA(hit(6, "bashing"), hit(4, "bashing"), heal(2, spread)),
      retcon(2),
      "revert a4, revert a2, correct a3, put back a4",
    ],
    [
      "unwinds every later command as a last resort",
      onA(change({ bloodMax: 13 }), feed(1), change({ bloodMax: 12 }), lose(1)),
      retcon(2),
      "revert a5, revert a4, revert a3, revert a2, put back a3, put back a4, put back a5",
    ],
    [
      "leaves standing what it need not unwind",
      onA(change({ bloodMax: 13 }), status("x"), status("y"), change({ bloodMax: 12 }), lose(1)),
      retcon(2),
      "revert a6, revert a5, revert a2, put back a5, put back a6",
    ],
    [
      "mends a forgotten setting in one entry",
      onA(feed(1), ignorePain(false)),
      retcon(2, ignorePain(true), AFTER),
      "add a",
    ],
    [
      "mends an earlier setting in one entry",
      onA(become("torpor"), become("active")),
      retcon(2, become("dead")),
      "correct a2",
    ],
    [
      "mends the latest setting in one entry",
      onA(become("torpor"), become("active")),
      retcon(3, become("dead")),
      "correct a3",
    ],
    [
      "mends a setting where an earlier one put it",
      [...onA(feed(1), become("active")), retcon(2, become("torpor"), AFTER)],
      retcon(4, become("dead")),
      "correct a4",
    ],
  ])("%s", (_, history, command, mends) => {
    expect(mendsOf(givenTable(...history).when(command).plan)).toBe(mends);
  });

  it.each([
    ["a hit", onA(hit(1, "lethal")), retcon(2, hit(2, "lethal")), "L3 L3"],
    [
      "an excess that was applied",
      onA(hit(6, "lethal"), hit(2, "lethal"), heal(1), rule(3, "apply")),
      retcon(3, hit(2, "aggravated")),
      "A7 A7 L2 L2 L2 L2 L2",
    ],
    ["a heal", onA(hit(1, "lethal"), hit(2, "bashing"), heal(3, spread)), retcon(2, hit(2, "bashing")), "B3"],
  ])("credits the boxes of %s to the forms that stand", (_, history, command, track) => {
    expect(givenTable(...history, command).chronicle.stateOf("a").track).toEqual(boxes(track));
  });

  it("gives an upgrade to the hit's new form", () => {
    const { track } = givenTable(
      ...onA(hit(7, "bashing"), hit(1, "lethal"), rule(3, "upgrade")),
      retcon(3, hit(2, "lethal")),
    ).chronicle.stateOf("a");
    expect(track).toEqual(boxes("L6 L6 B2 B2 B2 B2 B2"));
  });

  it.each([
    ["mends", [feed(1), hit(1, "lethal"), status("x"), feed(1)], retcon(2, become("dead")), [[2, 3, 5]]],
    [
      "unwinds",
      [change({ bloodMax: 13 }), change({ bloodMax: 12 }), ...new Array(4).fill(lose(1))],
      retcon(2),
      [[2, 3], [7], [6], [4, 5]],
    ],
  ])("asks in one go for the entries that it %s", (_, history, command, entries) => {
    const source = givenTable(...onA(...history)).chronicle.source({}, [], command);
    const asked = [];
    const supply = (need) => {
      asked.push(need.wanted?.flatMap(({ entries }) => entries?.from ?? []) ?? []);
      return source.supply(need);
    };
    planOn({ ...source, supply }, (facts) => planAction(command, facts));
    expect(asked.filter(({ length }) => length > 0)).toEqual(entries);
  });

  it("puts back in a new form what it took back to change, and as a copy what it only unwound", () => {
    const { steps } = givenTable(...onA(change({ bloodMax: 13 }), change({ bloodMax: 12 }), lose(1))).when(
      retcon(2),
    ).plan;
    expect(steps.slice(-2).map(({ events }) => events[0])).toEqual([
      { type: "EntryReinstated", entry: 3, origin: 3, changed: true },
      { type: "EntryReinstated", entry: 4, origin: 4 },
    ]);
  });

  it("leaves the halves of a transfer naming each other, so that one mends both", () => {
    givenTable(...onB(lose(5)), ...onA(give(3, "b")), retcon(2, give(1)), at("b", revert())).expectBlood({
      a: 10,
      b: 5,
    });
  });

  it("keeps an entry's remarks, and gives a forgotten one its anchor's session and time", () => {
    const remarks = { note: "ambush", occurredAt: "1999-01-01" };
    const table = givenTable(START, at("a", hit(1, "lethal", remarks)), END);
    table.when(retcon(2, hit(2, "lethal"), { note: "slip" })).expectOrders(remarks);
    table.when(retcon(2, feed(1), { ...AFTER, occurredAt: "2000-01-01" })).expectOrders({ occurredAt: "2000-01-01" });
    expect(table.when(retcon(2, feed(1), AFTER)).plan.steps).toMatchObject([
      { session: 1, late: true, order: { occurredAt: "1999-01-01", carried: { after: { character: "a", entry: 2 } } } },
    ]);
  });

  it("keeps to a registration that an earlier one changed", () => {
    const elder = givenTable(...onA(lose(1)), retcon(1, { type: "RegisterCharacter", generation: 8 })).expectBlood({
      a: 14,
    });
    elder.and(retcon(1, hit(1, "lethal"), AFTER)).expectBlood({ a: 14 });
  });

  it.each([
    [retcon(2, hit(4, "lethal")), "not-allowed", "nothingToRetcon"],
    [retcon(2, feed(1), { without: true }), "invalid", "unclearSupposition"],
    [retcon(1), "cannot-revert", "neverReverted", { entry: 1, what: "registration" }],
    [retcon(2, spend(2)), "turn-limit", "turnLimit", { points: 2, spent: 0, limit: 1 }],
    [retcon(2, feed(1), { expectedEntry: 4 }), "conflict", "staleEntry", { expected: 4, latest: 5 }],
    [retcon(2, feed(1), { expectedAction: "a#4" }), "conflict", "staleAction"],
  ])("is refused (%#)", (command, ...refusal) => {
    givenTable(...TORPOR)
      .when(command, { latest: { action: "a#5" } })
      .expectRefusal(...refusal);
  });

  it("is accepted where nothing was entered since", () => {
    const expecting = retcon(5, undefined, { expectedAction: "a#5", expectedEntry: 5 });
    givenTable(...TORPOR)
      .when(expecting, { latest: { action: "a#5" } })
      .expectOrders({ entry: 5 });
  });

  it("knows the latest action of a chronicle in memory", () => {
    givenTable(...TORPOR)
      .when(retcon(5, undefined, { expectedAction: "a#5" }))
      .expectOrders({ entry: 5 });
  });

  it("is refused if it needs over 200 mends", () => {
    const feeds = together(...onA(...new Array(200).fill(feed(1))));
    givenTable(at("a", feed(1)), feeds)
      .when(retcon(2, become("dead")))
      .expectRefusal("not-allowed", "retconTooLarge", { mends: 201, limit: 200 });
  });

  it.each([
    [[], hit(1, "bashing")],
    [[], lose(1)],
    [[], change({ npc: true })],
    [[hit(7, "lethal")], hit(1, "lethal")],
  ])("is refused if its mends would leave a sheet other than the what-if's (%#)", (history, unknown) => {
    // The last entry is in the log, and not in mended history.
    const table = givenTable(...onA(status("x"), ...history));
    table
      .with(table.when(at("a", unknown)).plan.steps)
      .when(retcon(2))
      .expectRefusal("cannot-revert", "cannotCarry");
  });
});
