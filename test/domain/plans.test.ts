import { describe, expect, it } from "vitest";
import { isOrdinary, planAction } from "../../domain/actions/plan.ts";
import { at, givenTable, onA } from "./table.ts";
import {
  become,
  change,
  correct,
  END,
  feed,
  give,
  heal,
  hit,
  joins,
  move,
  NIGHT,
  REDO,
  reinstate,
  revert,
  rule,
  spend,
  START,
  status,
  together,
  UNDO,
} from "./vocabulary.ts";

const SHOT = at("a", hit(2, "lethal"));

describe("a plan", () => {
  it("asks for the facts that it lacks", () => {
    const { facts } = givenTable(SHOT).chronicle.source({}, [{ character: "a" }]);
    expect(
      [NIGHT, UNDO, at("b", hit(1, "lethal")), at("a", revert(2))].map((command) => planAction(command, facts).left),
    ).toEqual([
      { need: "everyone" },
      { need: "latest" },
      { need: "characters", wanted: [{ character: "b" }] },
      { need: "characters", wanted: [{ character: "a", lineage: true }] },
    ]);
  });

  it("lets a player take back only their own latest entry", () => {
    const table = givenTable(SHOT, SHOT);
    table.when(at("a", revert()), { mendsAny: false }).expectTracks({ a: "LL" });
    table.when(at("a", revert(2)), { mendsAny: false }).expectRefusal("forbidden", "notYourEntry");
    table.when(at("a", revert()), { mendsAny: false, actor: "Marta" }).expectRefusal("forbidden", "notYourEntry");
  });
});

describe("a night", () => {
  it("charges those who owe and are not let off", () => {
    givenTable(at("a", become("torpor")), { type: "RegisterCharacter", name: "d", npc: true })
      .when({ ...NIGHT, nights: 2, except: ["b"] })
      .expectOrders({ type: "PayWakingCost", character: "c", night: 1, due: 2 });
  });
});

describe("a move", () => {
  it("is a reversal and a hit that name each other, in the hit's own session", () => {
    const moved = givenTable({ type: "StartSession" }, SHOT, { type: "StartSession" }).when(move("a", "b"));
    moved.expectOrders(
      { character: "a", entry: 2, movedTo: "b" },
      { character: "b", movedFrom: { character: "a", entry: 2 } },
    );
    expect(moved.plan.steps.map(({ session }) => session)).toEqual([2, 1]);
  });

  it("follows a hit that was put back", () => {
    givenTable(SHOT, move("a", "b"), UNDO)
      .when(move("a", "b", { entry: 2 }))
      .expectTracks({ a: "", b: "LL" });
  });

  it("takes a hit only once", () => {
    givenTable(SHOT, move("a", "b"))
      .when(move("a", "b", { entry: 2 }))
      .expectRefusal("cannot-revert", "alreadyReverted", { entry: 2, by: 3 });
  });
});

describe("a group", () => {
  it("decides each command on what those before it leave", () => {
    givenTable()
      .when(
        together({ type: "RegisterCharacter", name: "D" }, at("d", hit(2, "lethal")), move("d", "a"), at("a", heal(1))),
      )
      .expectTracks({ a: "L", d: "" });
  });

  it("names the place of a refusal", () => {
    givenTable(at("b", become("dead")))
      .when(together(SHOT, at("b", hit(2, "lethal"))))
      .expectRefusal("character-dead", "inGroup", {
        place: 2,
        refusal: { code: "character-dead", reason: "dead", name: "b" },
      });
  });

  it("counts its own registrations against the room left, and may not be empty", () => {
    const table = givenTable();
    table.when(together(joins("d"), joins("e")), { room: 1 }).expectRefusal("not-allowed", "inGroup", {
      place: 2,
      refusal: { code: "not-allowed", reason: "chronicleFull", limit: 5000 },
    });
    table.when(together()).expectRefusal("invalid", "groupSize");
  });
});

describe("undo and redo", () => {
  const HISTORIES = {
    "a corrected hit that was partly healed": onA(hit(3, "lethal"), heal(1), correct(2, hit(2, "lethal")), heal(1)),
    "a hit passed on twice": [SHOT, move("a", "b"), move("b", "c")],
    "a case and its ruling": onA(hit(5, "bashing"), hit(4, "lethal"), rule(3, "upgrade"), become("dead")),
    "nights and blood": [NIGHT, ...onA(spend(1, { turn: "1" }), feed(5), change({ generation: 8 })), NIGHT],
    "a group with a mend in it": [SHOT, together(at("b", hit(1, "bashing")), move("a", "b"), at("b", revert(2)))],
  };
  const seen = (table) =>
    ["a", "b", "c"].map((id) => {
      const { blood, condition, generation, openCases } = table.sheet(id);
      return [table.tracks[id], blood, condition, generation, openCases.map(({ levels }) => levels)];
    });

  it.each(Object.entries(HISTORIES))("retrace %s, back and forth and back again", (_, commands) => {
    let table = givenTable();
    const course = [seen(table), ...commands.map((command) => seen((table = table.and(command))))];
    const walk = (command) => commands.map(() => seen((table = table.and(command))));
    expect(walk(UNDO)).toEqual(course.toReversed().slice(1));
    expect(walk(REDO)).toEqual(course.slice(1));
    expect(walk(UNDO)).toEqual(course.toReversed().slice(1));
  });

  it("take back a registration by retiring the character", () => {
    givenTable().when(UNDO).expectOrders({ type: "ChangeCharacter", character: "c", retired: true });
    expect(givenTable(UNDO, REDO).sheet("c").retired).toBe(false);
  });

  it("refuse any action but the expected one", () => {
    givenTable(SHOT)
      .when({ ...UNDO, expectedAction: "action:1" })
      .expectRefusal("conflict", "staleAction");
  });

  it("never put a returned hit on two characters", () => {
    givenTable(SHOT, move("a", "b"), UNDO, move("a", "c"))
      .when(REDO)
      .expectRefusal("cannot-revert", "nothingToPutBack");
  });
});

describe("a reinstatement", () => {
  it("puts back the entry last taken back, with its note, its time and its session", () => {
    const remarks = { note: "ambush", occurredAt: "1999-01-01T00:00:00.000Z" };
    const back = givenTable({ type: "StartSession" }, { ...SHOT, ...remarks }, at("a", revert()), {
      type: "StartSession",
    }).when(at("a", reinstate()));
    back.expectOrders({ entry: 2, ...remarks });
    expect(back.plan.steps).toMatchObject([{ session: 1, late: true }]);
  });

  it("counts a spend toward its turn again", () => {
    givenTable(...onA(spend(1, { turn: "1" }), revert(), reinstate()))
      .when(at("a", spend(1, { turn: "1" })))
      .expectRefusal("turn-limit", "turnLimit", { points: 1, spent: 1, limit: 1 });
  });

  it.each([
    ["nothingToPutBack", [SHOT], undefined, {}],
    ["stillStands", [SHOT], 2, { entry: 2 }],
    ["replacementStands", [SHOT, at("a", correct(2, hit(1, "lethal")))], 2, { entry: 2, by: 3 }],
    ["movedAway", [SHOT, move("a", "b")], 2, { entry: 2, to: "b" }],
    [
      "noRoomToPutBack",
      onA(hit(2, "lethal"), revert(), hit(6, "bashing")),
      2,
      { entry: 2, misfit: { what: "track", levels: 8, boxes: 7 } },
    ],
    ["nothingToClear", onA(hit(1, "lethal"), heal(1), revert(3), revert(2)), 3, { entry: 3, damage: "lethal" }],
    ["caseClosed", onA(hit(8, "lethal"), rule(2, "dismiss"), revert(), rule(2, "death")), 3, { entry: 3, case: 2 }],
    [
      "deadNotTorpid",
      onA(hit(8, "lethal"), rule(2, "torpor"), revert(), become("dead")),
      3,
      { code: "character-dead", name: "a" },
    ],
    ["unknownEntry", [SHOT], 3, { code: "not-found", entry: 3, latest: 2 }],
  ])("is refused for %s", (reason, history, entry, facts) => {
    givenTable(...history)
      .when(at("a", reinstate(entry)))
      .expectRefusal("cannot-revert", reason, facts);
  });
});

describe("at most one form of an entry stands", () => {
  const BACK = onA(hit(2, "lethal"), correct(2, hit(1, "bashing")), revert(3), reinstate(2));
  const give = (points) => ({ type: "TransferBlood", to: "b", points });

  it.each([REDO, at("a", reinstate(3))])("so $type is refused, and says which", (again) => {
    givenTable(...BACK)
      .when(again)
      .expectRefusal("cannot-revert", "replacementStands", { entry: 3, by: 5 });
  });

  it.each([REDO, at("a", reinstate(3)), at("b", reinstate(3))])("with a transfer, for $type on $character", (again) => {
    givenTable(...onA(give(2), correct(2, give(1)), revert(3), reinstate(2)))
      .when(again)
      .expectRefusal("cannot-revert", "replacementStands", { entry: 3, by: 5 });
  });

  it.each([REDO, at("a", reinstate(3))])("across a move, for $type", (again) => {
    givenTable(...BACK, move("a", "b"))
      .when(again)
      .expectRefusal("cannot-revert", "movedAway", { entry: 3, to: "b" });
  });

  it("and the other can come back once that one is taken back", () => {
    givenTable(...BACK)
      .when(at("a", reinstate()))
      .expectRefusal("cannot-revert", "nothingToPutBack");
    givenTable(...BACK, at("a", revert()))
      .when(at("a", reinstate(3)))
      .expectTracks({ a: "B" });
  });
});

describe("a setting is what the entries that stand make it", () => {
  const pain = (on) => ({ type: "IgnorePain", on });
  const FALLS = [become("torpor"), become("dead")];

  it.each([
    [[...FALLS, revert(2), revert(3)], { condition: "active" }],
    [[...FALLS, revert(3)], { condition: "torpor" }],
    [[...FALLS, revert(2), reinstate(2)], { condition: "dead" }],
    [[...FALLS, revert(2), reinstate(2), revert(3)], { condition: "torpor" }],
    [[...FALLS, revert(2), reinstate(2), revert(2)], { condition: "dead" }],
    [[hit(8, "lethal"), rule(2, "torpor"), become("torpor"), revert(3)], { condition: "torpor" }],
    [[status("staked"), status("staked"), revert(2)], { statuses: ["staked"] }],
    [[status("staked"), status("staked"), revert(2), revert(3)], { statuses: [] }],
    [[status("Blind"), status("blind", false), revert(2), reinstate(2)], { statuses: [] }],
    [[pain(true), pain(false), revert(2), revert(3)], { ignoringPain: false }],
    [[pain(true), pain(true), revert(2)], { ignoringPain: true }],
  ])("(%#)", (commands, sheet) => {
    expect(givenTable(...onA(...commands)).sheet("a")).toMatchObject(sheet);
  });
});

describe("an action", () => {
  it.each([
    [SHOT, true],
    [joins("d"), true],
    ...[
      NIGHT,
      move("a", "b"),
      ...onA(give(1, "b"), revert(), correct(2, feed(1)), reinstate(), { type: "Retcon" }),
    ].map((command) => [command, false]),
  ])("is sure to be one entry, decided from one sheet, only for an ordinary command (%#)", (command, ordinary) => {
    expect(isOrdinary(command)).toBe(ordinary);
  });

  it("stands between two marks only if it has several entries", () => {
    const table = givenTable(at("a", give(1, "b")));
    expect([SHOT, at("a", revert())].map((command) => table.when(command).plan.shared)).toEqual([undefined, {}]);
  });

  it("gives each charge of a night that night's time, and a night of hunting costs nothing", () => {
    const charge = { due: 0, hunting: true, occurredAt: "1999-01-01" };
    givenTable()
      .when({ ...NIGHT, hunting: true, occurredAt: "1999-01-01" })
      .expectOrders(charge, charge, charge);
  });

  it.each([
    ["Bo", "b"],
    ["a stranger", undefined],
    [undefined, undefined],
  ])("means by the attacker %s the character %s", (attacker, meant) => {
    const goesBy = (name) => (name.startsWith("B") ? "b" : undefined);
    const { steps } = givenTable().when({ ...SHOT, attacker }, { goesBy }).plan;
    expect(steps[0].events[0].attackerCharacter).toBe(meant);
    givenTable({ ...SHOT, attacker }).expectTracks({ a: "LL" });
  });

  it.each([START, END, { type: "CloseChronicle" }])("of $type needs the heads only to end a session", (command) => {
    const need = (table, sent) => planAction(sent, table.chronicle.source({}).facts).left?.need;
    expect([
      need(givenTable(START), command),
      need(givenTable(), command),
      need(givenTable(START), { type: "SetTurn", turn: 1 }),
    ]).toEqual(["sealing", undefined, undefined]);
    expect(givenTable(START).when(command).plan.events[0]).toEqual({
      type: "SessionEnded",
      number: 1,
      heads: [],
      digest: "",
    });
  });
});

describe("a closed chronicle", () => {
  const [CLOSE, REOPEN] = [{ type: "CloseChronicle" }, { type: "ReopenChronicle" }];

  it("takes no command until it is reopened", () => {
    const closed = givenTable(CLOSE);
    closed.when(SHOT).expectRefusal("not-allowed", "closed");
    closed
      .when({ type: "CreateChronicle", name: "Madrid" })
      .expectRefusal("already-exists", "chronicleExists", { name: "Madrid" });
    closed.and(REOPEN, SHOT).when(REOPEN).expectRefusal("not-allowed", "notClosed");
  });
});
