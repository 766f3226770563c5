import { expect, it } from "vitest";
import { correct, feed, hit, revert, spend, status } from "../domain/vocabulary.ts";
import { open, play } from "../support/ledger.ts";
import { a, b, move, NIGHT, REDO, UNDO } from "./acting.ts";
import { drawn } from "./reading.ts";
import { register } from "./setting.ts";

const marker = (turn, more = {}) => ({ type: "SetTurn", turn, ...more });
const [START, L1] = [{ type: "StartSession" }, hit(1, "lethal")];

const after = async (...commands) => {
  const ledger = await open({ memory: true });
  const cast = [register("A"), register("B"), register("Quimby", { npc: true })];
  await play(ledger, { type: "CreateChronicle", name: "Madrid" }, ...cast, START, ...commands);
  return ledger;
};

const timeOf = ({ night, fight, turn }) => [night, fight, turn];
const entriesIn = async (ledger, filter) =>
  (await ledger.audit("madrid", filter)).rows.map(({ character, entry }) => `${character}${entry}`).join(" ");

const rowsOf = async (ledger, table) => {
  const rows = [];
  for await (const page of (await ledger.export("madrid", table)).pages) rows.push(...page);
  return rows;
};

// a2 and a3 are in fight 1, a4 is between fights, and a5 to a7 are in fight 2, three nights later.
// prettier-ignore
const CAMPAIGN = [
  marker(1, { title: "The docks" }), a(hit(2, "aggravated", { attacker: "B" })), marker(2), a(L1), marker(null), a(L1),
  { ...NIGHT, nights: 3, except: ["a", "b"] },
  marker(2), a(spend(1)), marker(3), a(spend(1, { turn: "1" })), a(L1),
];

it("gives every entry its night, fight and turn, and a mend its original's", async () => {
  const mends = [a(correct(3, hit(2, "lethal"))), move("a", "b", 8), a(revert(4)), REDO, START];
  const ledger = await after(...CAMPAIGN, ...mends, marker(1), a({ ...L1, forSession: 1 }));
  const { rows } = await ledger.audit("madrid");
  // prettier-ignore
  expect(rows.slice(3).map(timeOf)).toEqual([
    [0, 1, 1], [0, 1, 2], [0, null, null], [3, 2, 2], [3, 2, 1], [3, 2, 3],
    [0, 1, 2], [0, 1, 2], [0, 1, 2], [0, null, null], [0, null, null], [3, null, null],
  ]);
  const inSql = (await rowsOf(ledger, "entries")).map((row) => timeOf({ ...row, turn: row.turn_number }));
  expect(inSql).toEqual(rows.map(timeOf));
  expect((await rowsOf(ledger, "history")).find((row) => row.character === "b" && row.applied)).toMatchObject({
    fight: 1,
    turn: "2",
  });
  expect(await entriesIn(ledger, { fight: 1 })).toBe("a2 a3 a8 a9 b2");
  expect(await entriesIn(ledger, { fight: 1, turn: 2, mended: true })).toBe("b2");
  expect(await entriesIn(ledger, { fight: 2, turn: 1, character: "a" })).toBe("a6");
  expect(await entriesIn(ledger, { night: 3, order: "desc" })).toBe("a12 a7 a6 a5");
  expect(await entriesIn(ledger, { fight: 9 })).toBe("");
  const { chronicleEntries } = await ledger.audit("madrid", { fight: 2, chronicleEntries: true });
  expect(chronicleEntries.map(({ turn }) => turn)).toEqual([2, 3]);
  expect(await ledger.verify()).toMatchObject({ ok: true });
});

it("finds the end of a night, of a fight and of a turn", async () => {
  const ledger = await after(...CAMPAIGN);
  const at = (point) => ledger.sheet("madrid", "a", { at: point }).then(drawn, ({ code }) => code);
  const ends = {
    ...{ "fight:1.1": "AA", "fight:1.2": "AAL", "fight:1": "AAL", "night:0": "AALL", "noche:2": "AALL" },
    ...{ "combate:2.2": "AALL", "fight:2": "AALLL", "night:3": "AALLL" },
    ...{ "fight:0": "not-found", "fight:3": "not-found", "fight:1.3": "not-found", "night:4": "not-found" },
  };
  for (const [point, end] of Object.entries(ends)) expect([point, await at(point)]).toEqual([point, end]);
});

it("lists the fights, and keeps from a player a title that names an NPC", async () => {
  const ledger = await after(...CAMPAIGN, marker(1, { sameFight: true, title: "Quimby's lair" }), marker(1));
  expect(await ledger.fights("madrid")).toMatchObject([
    { number: 1, title: "The docks", session: 1, night: 0, turns: 2, endedSeq: expect.any(Number) },
    { number: 2, title: "Quimby's lair", night: 3, turns: 3 },
    { number: 3, title: null, turns: 1, endedSeq: null },
  ]);
  const viewer = ledger.as({ name: "Vi", role: "viewer", chronicle: "madrid" });
  expect((await viewer.fights("madrid")).map(({ title }) => title)).toEqual(["The docks", null, null]);
  expect((await viewer.scene("madrid")).characters.map(({ character }) => character)).toEqual(["a", "b"]);
});

it("gives each wound its age in nights, and takes back the nights that are undone", async () => {
  const ledger = await after(a(hit(2, "aggravated")), { ...NIGHT, nights: 3 }, a(L1));
  const ages = async (options?) => (await ledger.boxes("madrid", "a", options)).map(({ age }) => age);
  expect(await ages()).toEqual([3, 3, 0]);
  expect(await ages({ at: "night:0" })).toEqual([0, 0]);
  await play(ledger, { ...NIGHT, nights: 2 }, UNDO);
  expect(await ages()).toEqual([3, 3, 0]);
  await play(ledger, REDO, a(correct(2, hit(1, "aggravated"))));
  expect(await ages()).toEqual([5, 2]);
  expect((await ledger.scene("madrid", { character: "a" })).characters[0].wounds.map(({ age }) => age)).toEqual([5, 2]);
});

it("says how many nights ago a character fed, as mended", async () => {
  const ledger = await after(a(feed(1)), NIGHT, a(feed(1)), NIGHT, NIGHT);
  const since = async () => (await ledger.scene("madrid")).characters.slice(0, 2).map((each) => each.nightsSinceFed);
  expect(await since()).toEqual([2, null]);
  await play(ledger, a(correct(2, feed(2))));
  expect(await since()).toEqual([2, null]);
  await play(ledger, a(revert(4)));
  expect(await since()).toEqual([3, null]);
  await play(ledger, { ...NIGHT, hunting: true }, NIGHT);
  expect(await since()).toEqual([1, 1]);
});

it("shows the blood spent in this turn, and a character's usual spends", async () => {
  const ledger = await after(a(spend(1, { purpose: "Potence" })), marker(1), a(spend(1)), marker(2), a(spend(1)));
  expect(await ledger.scene("madrid")).toMatchObject({
    ...{ night: 0, fight: 1, turn: 2 },
    characters: [{ spent: 1, usualPurposes: ["Celerity", "Potence"] }, { spent: 0 }, { spent: 0 }],
  });
  await play(ledger, marker(1));
  expect((await ledger.scene("madrid")).characters[0].spent).toBe(0);
});

it("lists a status as due after its turns, or its fight, and leaves it on", async () => {
  const blinded = (turns) => ({ ...status("blinded"), turns });
  const ledger = await after(b(blinded(9)), marker(3), a(blinded(2)));
  const left = async (...commands) => {
    await play(ledger, ...commands);
    return (await ledger.scene("madrid")).characters.flatMap(({ statuses }) =>
      statuses.map(({ turnsLeft, due }) => (due ? "due" : turnsLeft)),
    );
  };
  expect(await left(marker(4))).toEqual([1, 6]);
  expect(await left(marker(5))).toEqual(["due", 5]);
  expect((await ledger.sheet("madrid", "a")).statuses).toEqual(["blinded"]);
  expect(await left(a(status("blinded", false)))).toEqual([5]);
  expect(await left(UNDO)).toEqual(["due", 5]);
  expect(await left(a(blinded(1)), marker(1))).toEqual(["due", "due"]);
  expect(await left(a(status("blinded")))).toEqual(["due"]);
});

it("counts by night, fight and turn, as mended", async () => {
  const ledger = await after(...CAMPAIGN, b(hit(7, "bashing")), a(correct(3, hit(2, "lethal"))));
  const summary = async (options, ...fields) =>
    (await ledger.stats("madrid", "summary", options)).map((row) => fields.map((field) => row[field]));
  expect(await summary({ by: "night" }, "night", "levels", "bloodSpent")).toEqual([
    [0, 5, 0],
    [3, 8, 2],
  ]);
  expect(await summary({ by: "fight" }, "fight", "levels", "incapacitations")).toEqual([
    [null, 1, 0],
    [1, 4, 0],
    [2, 8, 1],
  ]);
  expect(await summary({ by: "turn-character", fight: 2 }, "turn", "character", "levels", "bloodSpent")).toEqual([
    [1, "a", 0, 1],
    [2, "a", 0, 1],
    [3, "a", 1, 0],
    [3, "b", 7, 0],
  ]);
  expect(await ledger.stats("madrid", "attackers", { night: 0 })).toMatchObject([
    { levels: 3 },
    { attacker: "B", levels: 2 },
  ]);
  expect((await ledger.statsTable("madrid", "sources", { by: "turn" })).columns.slice(-3)).toEqual([
    "overflowed",
    "fight",
    "turn",
  ]);
  expect((await ledger.timeline("madrid", { fight: 1 })).rows).toHaveLength(3);
});

it("counts the different nights on which each source was fed from, and tells a player of no NPC by it", async () => {
  const [herd, quimby] = ["Herd", "Quimby"].map((source) => a(feed(1, { source })));
  const ledger = await after(herd, herd, quimby, NIGHT, herd, NIGHT, herd, UNDO, a(feed(1)));
  const nights = async (reader, options?) =>
    Object.fromEntries((await reader.stats("madrid", "feeding", options)).map((row) => [row.source, row.nights]));
  expect(await nights(ledger)).toEqual({ Herd: 2, Quimby: 1, null: 1 });
  expect(await nights(ledger, { session: 1, night: 0 })).toEqual({ Herd: 1, Quimby: 1 });
  const ana = ledger.as({ name: "Ana", role: "player", chronicle: "madrid", characters: ["a"] });
  expect(await nights(ana)).toEqual({ Herd: 2, null: 2 });
  await play(ana, quimby);
  expect(await nights(ana)).toEqual({ Herd: 2, Quimby: 1, null: 2 });
});

it("gives a short account of each fight in the recap", async () => {
  const ledger = await after(...CAMPAIGN, b(hit(7, "bashing", { attacker: "Quimby" })));
  const fights = async (options) =>
    /## Fights\n\n(.*?)\n\n/s.exec(await ledger.recap("madrid", options))[1].split("\n");
  expect(await fights({ npcs: true })).toEqual([
    "- **Fight 1, The docks**: 2 turns; B dealt 2 aggravated; A took 2 aggravated, 1 lethal",
    "- **Fight 2**: 2 turns; Quimby dealt 7 bashing; A took 1 lethal; B took 7 bashing; B fell",
  ]);
  expect((await fights({}))[1]).toBe("- **Fight 2**: 2 turns; A took 1 lethal; B took 7 bashing; B fell");
});
