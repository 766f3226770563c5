import { describe, expect, it } from "vitest";
import { planAction } from "../../domain/actions/plan.ts";
import { at, givenTable, onA } from "./table.ts";
import {
  change,
  correct,
  END,
  feed,
  give,
  hit,
  joins,
  move,
  NIGHT,
  REDO,
  reinstate,
  revert,
  START,
  together,
  UNDO,
} from "./vocabulary.ts";

const shot = (character, levels = 1) => at(character, hit(levels, "lethal"));
const by = (table, actor, command) => table.when(command, { actor }).accepted();
const MINE = { ...UNDO, mine: true };

describe("an undo", () => {
  it("names the action that it takes back, and shares its remarks", () => {
    const remarks = { note: "slip", secret: "Quimby", occurredAt: "1999-01-01" };
    const undone = givenTable(shot("a")).when({ ...UNDO, expectedAction: "a#2", ...remarks });
    undone.expectOrders({ type: "RevertEntry", entry: 2, ...remarks });
    expect(undone.plan).toMatchObject({ reverses: "a#2", events: [] });
  });

  it("skips sessions, a lone reversal and what that took back", () => {
    givenTable(shot("b"), shot("a"), at("a", revert()), START, UNDO).expectTracks({ a: "", b: "" });
  });

  it("runs out once everyone is retired", () => {
    const empty = givenTable(UNDO, UNDO, UNDO);
    empty.when(UNDO).expectRefusal("cannot-revert", "nothingToRevert");
    empty.when({ ...UNDO, expectedAction: "a#1" }).expectRefusal("conflict", "staleAction");
  });

  it("takes back only what still stands of an action, last first where entries share a character", () => {
    givenTable(NIGHT, at("b", revert())).when(UNDO).expectOrders({ character: "a" }, { character: "c" });
    givenTable(together(shot("a"), shot("b"), shot("a")))
      .when(UNDO)
      .expectOrders({ character: "a", entry: 3 }, { character: "b" }, { character: "a", entry: 2 });
  });

  it("retires nobody twice", () => {
    const table = by(
      by(givenTable(), "Ana", together(joins("d"), shot("a"))),
      "Bo",
      at("d", change({ retired: true })),
    );
    table.when(MINE, { actor: "Ana" }).expectOrders({ character: "a" });
  });

  it("sends a moved hit back", () => {
    givenTable(shot("a"), move("a", "b"))
      .when(UNDO)
      .expectOrders(
        { type: "RevertEntry", character: "b", movedTo: "a", returned: true },
        { type: "ReinstateEntry", character: "a", entry: 2 },
      );
  });

  it("leaves a moved hit away that was taken back where it landed", () => {
    givenTable(shot("a"), together(move("a", "b"), shot("c")), at("b", revert()), UNDO).expectTracks({
      a: "",
      b: "",
      c: "",
    });
  });

  it("puts back nothing that has come back by other means", () => {
    const group = by(givenTable(shot("a")), "Ana", together(at("a", revert()), shot("b")));
    for (const since of [
      onA(reinstate()),
      onA(reinstate(), correct(4, hit(2, "lethal"))),
      [at("a", reinstate()), move("a", "c")],
    ])
      group
        .and(...since)
        .when(MINE, { actor: "Ana" })
        .expectOrders({ character: "b" });
  });

  it("has nothing to do where later entries have seen to all of it", () => {
    const table = givenTable(shot("a"), at("a", revert()));
    table
      .when(UNDO, { latest: { action: "a#2", entries: [{ character: "a", entry: 2 }] } })
      .expectRefusal("cannot-revert", "nothingToRevert");
  });

  it("puts back an entry that has come and gone again since", () => {
    const table = by(givenTable(shot("a")), "Ana", together(at("a", revert()), shot("b")));
    table
      .and(...onA(reinstate(), revert()))
      .when(MINE, { actor: "Ana" })
      .expectTracks({ a: "L", b: "" });
  });

  it("is refused whole if one entry cannot go", () => {
    const table = by(givenTable(at("a", change({ bloodMax: 12 }))), "Ana", together(shot("b"), at("a", feed(2))));
    table
      .and(at("a", give(11, "c")))
      .when(MINE, { actor: "Ana" })
      .expectRefusal("cannot-revert", "outOfRange", { entry: 3, misfit: { what: "blood", blood: -1, max: 12 } });
  });

  it("asks for the histories of all its characters in one go", () => {
    const table = givenTable(NIGHT);
    const { facts, supply } = table.chronicle.source(
      { latest: { action: "action:2", entries: table.chronicle.placesOf("action:2") } },
      [{ character: "a" }, { character: "b" }, { character: "c" }],
    );
    const asked = [1, 2].map(() => {
      const need = planAction(UNDO, facts).left;
      supply(need);
      return need.wanted.map(({ character }) => character).join("");
    });
    expect(asked).toEqual(["abc", "abc"]);
  });
});

describe("a redo", () => {
  it("puts back a lone reversal, even after other actions", () => {
    givenTable(...onA(hit(1, "lethal"), revert()), shot("b"), REDO).expectTracks({ a: "L", b: "L" });
  });

  it("passes over one whose entry was put back, though that was taken back again", () => {
    givenTable(
      shot("b"),
      at("b", revert()),
      ...onA(hit(1, "lethal"), revert(), reinstate(), correct(4, hit(2, "lethal"))),
      REDO,
    ).expectTracks({ a: "LL", b: "L" });
  });
});

describe("an undo with mine", () => {
  const ANA = { actor: "Ana", mendsAny: false, plays: ["a", "b"] };

  it("takes back the caller's latest action whole, and nobody else's", () => {
    const table = by(by(givenTable(START), "Ana", together(shot("a"), shot("b"))), "Bo", shot("c"));
    table.and(shot("a", 2)).when(MINE, ANA).expectTracks({ a: "LL", b: "", c: "L" });
    table.when(UNDO, { actor: "Ana" }).expectTracks({ a: "L", b: "L", c: "" });
  });

  it("is refused to a player who has no character", () => {
    givenTable(shot("a")).when(MINE, { mendsAny: false }).expectRefusal("forbidden", "notYoursToUndo");
  });

  it("lets a player take back the blood that they gave", () => {
    by(givenTable(), "Ana", at("a", give(1, "c")))
      .when(MINE, ANA)
      .accepted()
      .expectBlood({ a: 10 });
  });

  it.each([
    ["on someone else's character", shot("c"), []],
    ["that fed someone else's character", at("c", feed(1)), []],
    ["on one who has become an NPC", shot("a"), onA(change({ npc: true }))],
    ["of a session that has ended", shot("a"), [END]],
    ["that someone else has put back", shot("a"), onA(revert(), reinstate())],
    ["that is a registration", joins("d"), []],
  ])("is refused to a player for an entry %s", (_, command, since) => {
    by(givenTable(START), "Ana", command)
      .and(...since)
      .when(MINE, ANA)
      .expectRefusal("forbidden", "notYoursToUndo");
  });
});
