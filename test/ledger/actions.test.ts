import { describe, expect, it } from "vitest";
import { become, correct, feed, heal, hit, ignorePain, rest, revert, spend } from "../domain/vocabulary.ts";
import { serving } from "../support/http.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { a, b, c, move, NIGHT, pools, REDO, threeOn, together, tracks, UNDO } from "./acting.ts";
import { drawn, everyRow, storedEvents } from "./reading.ts";
import { register, send } from "./setting.ts";

const noticesOf = ({ notices = [] }) => notices.map(({ code }) => code);

const reinstate = (entry?) => ({ type: "ReinstateEntry", entry });

/** The refusal of a command, which must have written nothing. */
const refusalOf = async (ledger, command, through = (sent) => send(ledger, sent)) => {
  const before = await storedEvents(ledger);
  const answer = await through(command);
  expect(await storedEvents(ledger)).toEqual(before);
  return answer;
};

describe.each(stores)("actions on $name", (store) => {
  const TWO = a(hit(2, "lethal"));
  const THREE = a(hit(3, "lethal"));
  const BLAST = together(a(hit(2, "aggravated")), b(hit(1, "aggravated")), c(hit(3, "aggravated")));

  it.each([
    ["a hit moved, undone and moved again", [TWO, move("a", "b", 2), UNDO, move("a", "b", 2)], ["", "LL", ""]],
    ["two moves, both undone", [TWO, move("a", "b"), move("b", "c"), UNDO, UNDO], ["LL", "", ""]],
    ["a correction, undone", [THREE, a(correct(2, hit(1, "lethal"))), UNDO], ["LLL", "", ""]],
    ["a hit, undone and redone", [THREE, UNDO, REDO], ["LLL", "", ""]],
    ["a group", [BLAST], ["AA", "A", "AAA"]],
    ["a group, undone", [BLAST, UNDO], ["", "", ""]],
    ["a group, undone and redone", [BLAST, UNDO, REDO], ["AA", "A", "AAA"]],
    ["a group that heals its own hit, undone", [together(TWO, a(heal(1))), UNDO], ["", "", ""]],
    ["a group with one hit reverted, undone", [BLAST, b(revert()), UNDO], ["", "", ""]],
    [
      "a group redone after one hit was put back and moved",
      [BLAST, UNDO, a(reinstate()), move("a", "b"), REDO],
      ["", "AAA", "AAA"],
    ],
    ["a redo, undone", [TWO, b(hit(1, "bashing")), UNDO, REDO, UNDO], ["LL", "", ""]],
    ["a correction, reverted", [THREE, a(correct(2, hit(1, "lethal"))), a(revert())], ["", "", ""]],
    ["a hit, reverted and reinstated", [TWO, a(revert()), a(reinstate())], ["LL", "", ""]],
    ["a reinstatement, undone", [TWO, a(revert()), a(reinstate(2)), UNDO], ["", "", ""]],
  ])("%s", async (_, commands, expected) => {
    const { ledger } = await threeOn(store, ...commands);
    expect(await tracks(ledger)).toEqual(expected);
  });

  it("retires a character whose registration is undone, and then goes further back", async () => {
    const { ledger } = await threeOn(store, TWO, register("Thug", { npc: true }), UNDO);
    expect((await ledger.sheet("madrid", "thug")).retired).toBe(true);
    expect(await tracks(ledger)).toEqual(["LL", "", ""]);
    await play(ledger, UNDO);
    expect(await tracks(ledger)).toEqual(["", "", ""]);
  });

  it("refuses a whole group for one dead member, and names the place", async () => {
    const { ledger } = await threeOn(store, b(become("dead")));
    expect(await refusalOf(ledger, BLAST)).toMatchObject({
      code: "character-dead",
      detail: expect.stringMatching(/\b2\b/),
    });
  });

  it("names one action in the answer and on each of its audit rows", async () => {
    const { ledger } = await threeOn(store);
    const answers = [];
    for (const command of [TWO, move("a", "b"), BLAST, NIGHT, UNDO, REDO]) answers.push(await play(ledger, command));
    expect(new Set(answers.map(({ action }) => action)).size).toBe(6);
    const rows = await everyRow(ledger, "audit");
    expect(answers.map(({ action }) => rows.filter((row) => row.action === action).length)).toEqual([1, 2, 3, 3, 3, 3]);
  });

  it("walks back through every kind of action and forward again, with a restart at each turn", async () => {
    const setting = await threeOn(store);
    let { ledger } = setting;
    const present = async () => [await tracks(ledger), await pools(ledger)];
    const past = [await present()];
    for (const command of [THREE, a(correct(2, hit(2, "bashing"))), move("a", "b"), BLAST, NIGHT, b(heal(1))]) {
      await play(ledger, command);
      past.push(await present());
    }
    for (const [command, expected] of [
      [UNDO, past.toReversed().slice(1)],
      [REDO, past.slice(1)],
    ]) {
      await ledger.close();
      ledger = await setting.restart();
      for (const state of expected) {
        await play(ledger, command);
        expect(await present()).toEqual(state);
      }
    }
    expect((await refusalOf(ledger, REDO)).ok).toBe(false);
    expect((await ledger.verify()).ok).toBe(true);
  });

  it("redoes an undo or a bare revert, also after something new, and each only once", async () => {
    const { ledger } = await threeOn(store, TWO, c(hit(1, "bashing")), UNDO, a(revert()), b(feed(1)), REDO);
    expect(await tracks(ledger)).toEqual(["LL", "", ""]);
    await play(ledger, REDO);
    expect(await tracks(ledger)).toEqual(["LL", "", "B"]);
    expect((await refusalOf(ledger, REDO)).code).toBe("cannot-revert");
  });

  it.each([
    ["stands", [TWO]],
    ["is back already", [TWO, a(revert(2)), a(reinstate(2))]],
    ["now stands on another character", [TWO, move("a", "b")]],
    ["was corrected", [TWO, a(correct(2, hit(1, "lethal")))]],
    ["was corrected twice", [TWO, a(correct(2, hit(1, "lethal"))), a(correct(3, hit(3, "lethal")))]],
    ["was corrected, and then moved", [TWO, a(correct(2, hit(1, "lethal"))), move("a", "b")]],
    ["no longer fits", [TWO, a(revert(2)), a(hit(6, "bashing"))]],
  ])("does not reinstate a hit that %s", async (_, commands) => {
    const { ledger } = await threeOn(store, ...commands);
    expect((await refusalOf(ledger, a(reinstate(2)))).ok).toBe(false);
  });

  it("undoes and redoes only the action that the caller expects", async () => {
    const { ledger } = await threeOn(store);
    const [first, second] = [await play(ledger, TWO), await play(ledger, BLAST)];
    expect((await refusalOf(ledger, { ...UNDO, expectedAction: first.action })).code).toBe("conflict");
    const undo = await play(ledger, { ...UNDO, expectedAction: second.action });
    expect((await refusalOf(ledger, { ...UNDO, expectedAction: second.action })).code).toBe("conflict");
    expect((await refusalOf(ledger, { ...REDO, expectedAction: first.action })).code).toBe("conflict");
    await play(ledger, { ...REDO, expectedAction: undo.action });
    expect(await tracks(ledger)).toEqual(["AALL", "A", "AAA"]);
  });

  it.each([a(feed(1)), BLAST, move("a", "b"), NIGHT, UNDO, REDO, b(reinstate())])(
    "answers a retry of $type as at first, with a notice, after later play and a restart",
    async (command) => {
      const { ledger, restart } = await threeOn(store, TWO, b(hit(1, "bashing")), UNDO);
      const first = await play(ledger, { ...command, id: "once" });
      expect(noticesOf(first)).not.toContain("repeated");
      await play(ledger, c(hit(1, "bashing")));
      const again = await restart();
      const retried = await refusalOf(again, { ...command, id: "once" });
      expect(noticesOf(retried)).toContain("repeated");
      expect({ ...retried, notices: undefined }).toEqual({ ...first, notices: undefined });
    },
  );

  it("previews a group without writing", async () => {
    const { ledger } = await threeOn(store);
    const { sheets } = await refusalOf(ledger, BLAST, (command) => send(ledger, command, { dryRun: true }));
    expect(sheets.map(drawn)).toEqual(["AA", "A", "AAA"]);
  });
});

const three = (...commands) => threeOn(stores[0], ...commands);

it("takes 200 commands together, and no more", async () => {
  const { ledger } = await three();
  const feedings = (count) => together(...Array(count).fill(a(feed(1))));
  expect(await refusalOf(ledger, feedings(201))).toMatchObject({
    code: "invalid",
    detail: expect.stringContaining("200"),
  });
  await play(ledger, feedings(200));
  expect((await ledger.sheet("madrid", "a")).entry).toBe(201);
});

it("says when a command changed nothing", async () => {
  const { ledger } = await three();
  const told = [];
  for (const command of on("a", become("active"), ignorePain(true), ignorePain(true), hit(1, "lethal"))) {
    told.push(noticesOf(await play(ledger, command)));
  }
  expect(told).toEqual([["unchanged"], [], ["unchanged"], []]);
});

describe("a correction with keep", () => {
  const DETAILS = { source: "axe", attacker: "Beto", note: "ouch", occurredAt: "1999-01-01T00:00:00.000Z" };
  const corrected = async (correction) => {
    const { ledger } = await three(a(hit(3, "lethal", DETAILS)), a(correction));
    const { note, occurredAt, events } = (await everyRow(ledger, "audit")).at(-1);
    const { source, attacker } = events.find(({ type }) => type === "DamageApplied");
    return { source, attacker, note, occurredAt };
  };

  it("carries over the note, time, source and attacker", async () => {
    expect(await corrected({ ...correct(2, hit(1, "bashing")), keep: true })).toEqual(DETAILS);
  });

  it("prefers what is given", async () => {
    const correction = { ...correct(2, hit(1, "bashing", { source: "club" })), keep: true, note: "a graze" };
    expect(await corrected(correction)).toEqual({ ...DETAILS, source: "club", note: "a graze" });
  });

  it("is not the default", async () => {
    expect(await corrected(correct(2, hit(1, "bashing")))).toEqual({
      note: null,
      occurredAt: expect.not.stringContaining("1999-"),
    });
  });

  it("carries over what a recovery cost for each level", async () => {
    const { ledger } = await three(...on("a", hit(2, "aggravated"), rest(1, "aggravated", { blood: 2 })));
    const { sheet } = await play(ledger, a({ ...correct(3, rest(2, "aggravated")), keep: true }));
    expect([drawn(sheet), sheet.blood.current]).toEqual(["", 6]);
  });
});

describe("a player's token", () => {
  const asPlayer = async () => {
    const { ledger } = await three(register("Thug", { npc: true }), b(hit(1, "lethal")), UNDO);
    const { token } = await ledger.issueToken("madrid", { name: "Marta", role: "player", characters: ["a", "c"] });
    const player = (await serving(ledger)).as(token);
    return { ledger, command: async (command) => (await player.command(command)).body };
  };

  it("records a group on the player's own characters", async () => {
    const { ledger, command } = await asPlayer();
    const { sheets } = await command(together(a(hit(2, "lethal")), c(hit(1, "bashing"))));
    expect(sheets.map(drawn)).toEqual(["LL", "B"]);
    expect((await everyRow(ledger, "audit")).slice(-2)).toMatchObject([{ actor: "Marta" }, { actor: "Marta" }]);
  });

  it.each([
    ["forbidden", "another's character", b(hit(1, "lethal"))],
    ["not-found", "a hidden NPC", { character: "thug", ...hit(1, "lethal") }],
    ["forbidden", "a Storyteller's command", a(become("dead"))],
    ["forbidden", "an override", a(spend(3, { override: "please" }))],
  ])("has a group refused as %s for %s", async (code, _, member) => {
    const { ledger, command } = await asPlayer();
    expect((await refusalOf(ledger, together(a(hit(1, "lethal")), member), command)).code).toBe(code);
  });

  it("cannot undo, redo, or put back another's entry", async () => {
    const { ledger, command } = await asPlayer();
    for (const each of [UNDO, REDO, b(reinstate())])
      expect((await refusalOf(ledger, each, command)).code).toBe("forbidden");
  });
});
