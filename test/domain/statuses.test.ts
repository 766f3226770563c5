import { describe, expect, it } from "vitest";
import { Opponent, roughSightOf } from "../../domain/character/rough.ts";
import { turnsLeft } from "../../domain/character/statuses.ts";
import { given } from "./scenario.ts";
import { become, change, entryReverted, hit, revert, spend, status, vampire } from "./vocabulary.ts";

const lasting = (label, turns, on = true) => ({ ...status(label, on), turns });

describe("a status", () => {
  it.each([
    ["  Blind   drunk ", "Blind drunk"],
    ["STAKED", "staked"],
    ["Estacado", "staked"],
    ["estacada", "staked"],
    ["Frenzy", "frenzy"],
    ["frenesí", "frenzy"],
  ])("typed as %j is %j", (typed, label) => {
    given(vampire()).when(status(typed)).expectEvents({ type: "StatusSet", status: label, was: false, on: true });
  });

  it("is listed in alphabetical order, and keeps its first spelling", () => {
    given(vampire(), status("prone"), status("PRONE"), status("blind"))
      .expectSheet({ statuses: ["blind", "prone"] })
      .when(status("Próne", false))
      .expectEvents({ type: "StatusSet", status: "prone", was: true, on: false })
      .expectSheet({ statuses: ["blind"] });
  });

  it("lifts the penalty in frenzy", () => {
    given(vampire(), hit(4, "lethal"), status("frenzy")).expectSheet({ penalty: -2, effectivePenalty: 0 });
  });

  it.each([
    [[status("staked")], ["staked"]],
    [
      [status("staked"), hit(7, "aggravated")],
      ["staked", "aggravated"],
    ],
    [[hit(6, "aggravated"), hit(1, "lethal")], ["incapacitated"]],
  ])("is among what keeps a character from acting (%#)", (history, hindrances) => {
    given(vampire(), ...history)
      .when(spend(1))
      .expectRefusal("not-allowed", "cannotAct", { name: "Irena", condition: "active", hindrances });
  });

  it("is one of 20 at most", () => {
    given(vampire(), ...Array.from({ length: 20 }, (_, nth) => status(`s${nth}`)))
      .when(status("prone"))
      .expectRefusal("not-allowed", "wouldNotFit", { misfit: { what: "statuses", limit: 20 } });
  });
});

describe("a status with turns", () => {
  it.each([
    [
      { turn: 3, fights: 2 },
      { fight: 2, turn: 5 },
    ],
    [{ fights: 2 }, { fight: 3, turn: 3 }],
    [{}, { fight: 1, turn: 3 }],
  ])("put on for two at %j is due at %j", (clock, due) => {
    const { character } = given(vampire(), clock)
      .when(lasting("blind", 2))
      .expectEvents({ type: "StatusSet", status: "blind", was: false, on: true, turns: 2, due });
    expect(character.timed).toEqual([{ status: "blind", due }]);
  });

  it.each([
    [{ fights: 1, turn: 9 }, 4],
    [{ fights: 2, turn: 3 }, 2],
    [{ fights: 2, turn: 6 }, 0],
    [{ fights: 2 }, 0],
    [{ fights: 3, turn: 1 }, 0],
  ])("that is due at turn 5 of fight 2 has, at %j, %i left", (clock, left) => {
    expect(turnsLeft({ fight: 2, turn: 5 }, clock)).toBe(left);
  });

  it("loses its time when it is taken off or put on for good, and gets it back with a reversal", () => {
    const timed = ({ character }) => character.timed.map(({ status }) => status);
    const both = given(vampire(), lasting("blind", 2), lasting("prone", 1));
    const off = both
      .when(lasting("blind", 2, false))
      .expectEvents({ type: "StatusSet", status: "blind", was: true, on: false });
    expect([both, off, both.and(status("blind")), off.and(revert())].map(timed)).toEqual([
      ["blind", "prone"],
      ["prone"],
      ["prone"],
      ["prone", "blind"],
    ]);
    both.when(revert()).expectEvents(entryReverted(3, { status: { status: "prone", on: false } }));
  });
});

describe("rough sight", () => {
  it.each([
    ["unhurt", []],
    ["hurt", [hit(3, "lethal")]],
    ["badly-hurt", [hit(4, "lethal")]],
    ["down", [hit(7, "lethal")]],
    ["down", [become("torpor")]],
  ])("gives the name and %s", (health, history) => {
    const { character } = given(vampire({ npc: true, seen: true }), ...history).expectSheet({ seen: true });
    expect(roughSightOf(character)).toEqual({ name: "Irena", npc: true, health });
    expect(Opponent.faults(roughSightOf(character), [])).toEqual([]);
  });

  it.each([
    ["a player's character", [vampire()], true],
    [
      "an NPC who is still seen after a change",
      [vampire({ npc: true }), change({ seen: true }), change({ name: "Ana" })],
      true,
    ],
    ["an NPC who is not seen", [vampire({ npc: true })], false],
    ["an NPC who is no longer seen", [vampire({ npc: true, seen: true }), change({ seen: false })], false],
    ["an NPC who was seen by mistake", [vampire({ npc: true }), change({ seen: true }), revert()], false],
    ["the retired", [vampire(), change({ retired: true })], false],
    ["the unregistered", [], false],
  ])("of %s", (_, history, isSeen) => {
    expect(roughSightOf(given(...history).character) !== null).toBe(isSeen);
  });
});
