import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../domain/limits.ts";
import { outlineOf } from "../../ledger/debug/changes.ts";
import { become, correct, feed, heal, hit, rule, spend, spread } from "../domain/vocabulary.ts";
import { move, NIGHT, REDO, together, UNDO } from "../ledger/acting.ts";
import { storedEvents } from "../ledger/reading.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { esdbStores } from "../support/stores.ts";
import { auditOf, campaigns, replacements } from "./campaigns.ts";
import { irena, madrid, PLAYER, rafael, send } from "./table.ts";

const retcon = (entry, change, more = {}) => ({ type: "Retcon", character: "irena", entry, with: change, ...more });
const WITHOUT = { without: true };
const NEXT_SESSION = { type: "StartSession" };

const brief = ({ track, blood, condition, openCases }) =>
  [`${"A".repeat(track.aggravated)}${"L".repeat(track.lethal)}${"B".repeat(track.bashing)}`, blood.current]
    .concat(condition === "active" ? [] : condition, ...openCases.map(({ levels }) => `over:${levels}`))
    .join(" ")
    .trim();
const now = async (ledger, character = "irena", options = {}) =>
  brief(await ledger.sheet("madrid", character, options));
const ask = (ledger, { type, ...request }) => ledger.whatIf("madrid", { ...request, mended: true });

/** Plays each session's script in a ledger of its own, which must end on the recorded sheets. */
const expectScriptsToReplay = async (ledger, last = Infinity) => {
  const outlines = async (each, at?) => (await each.table("madrid", { retired: true, at })).map(outlineOf);
  for (const { number } of (await ledger.sessions("madrid")).slice(-last)) {
    const { opening, steps, reproduces } = await ledger.script("madrid", { session: number });
    const other = await open({ memory: true });
    await play(other, MADRID[0], ...opening, ...steps.map(({ command }) => command));
    expect([await outlines(other), reproduces]).toEqual([await outlines(ledger, `session:${number}`), true]);
    await other.close();
  }
};

const DISPUTE = [hit(4, "lethal"), heal(1), hit(5, "bashing"), rule(4, "torpor")].map(irena);

it("records a what-if as one action of ordinary mends, once, and one undo takes it back", async () => {
  const ledger = await madrid(...DISPUTE);
  const command = retcon(2, hit(2, "lethal"), { id: "once", reason: "two were soaked" });
  const preview = await send(ledger, command, { dryRun: true });
  expect(await now(ledger)).toBe("LLLBBBB 9 torpor");
  const answer = await send(ledger, command);
  expect(answer.entries).toEqual(preview.entries);
  expect(await now(ledger)).toBe("LBBBBB 9");
  const { rows } = await ledger.audit("madrid", { action: answer.action });
  expect(rows.map(({ type, reverts }) => `${type} ${reverts}`)).toEqual([
    "RevertEntry 5",
    "CorrectEntry 2",
    "CorrectEntry 4",
  ]);
  expect(await send(ledger, command)).toMatchObject({ action: answer.action, notices: [{ code: "repeated" }] });
  await play(ledger, UNDO);
  expect(await now(ledger)).toBe("LLLBBBB 9 torpor");
  await play(ledger, REDO);
  expect(await now(ledger)).toBe("LBBBBB 9");
  await expectScriptsToReplay(ledger);
});

it("is sent as itself in a script, which goes back to its place and keeps its end", async () => {
  const ledger = await madrid(...[feed(1), feed(1), hit(4, "lethal")].map(irena), NEXT_SESSION);
  await play(ledger, ...[hit(2, "bashing"), hit(3, "bashing")].map(irena), NEXT_SESSION, NIGHT);
  await play(ledger, retcon(4, hit(1, "lethal"), { until: "irena#5" }));
  expect(await now(ledger)).toBe("LBBB 9 over:2");
  const { steps } = await ledger.script("madrid");
  expect(steps.at(-1).command).toMatchObject({ type: "Retcon", entry: 2, until: "irena#3" });
  await expectScriptsToReplay(ledger, 1);
  await ledger.erase("madrid", { entry: (await auditOf(ledger)).at(-1).action, confirm: true });
  expect((await ledger.script("madrid")).steps.at(-1).command.type).toBe("Retcon");
});

it("means an entry as it now stands, whichever form is named", async () => {
  const ledger = await madrid(irena(hit(3, "lethal")), irena(correct(2, hit(1, "lethal"))));
  for (const entry of [2, 3])
    expect(brief((await ask(ledger, retcon(entry, undefined, WITHOUT))).sheets[0].otherwise)).toBe("10");
  await play(ledger, move("irena", "rafael"), retcon(2, hit(2, "aggravated")));
  expect([await now(ledger), await now(ledger, "rafael")]).toEqual(["10", "AA 10"]);
});

it("gives a diff as mended", async () => {
  const ledger = await madrid(irena(hit(3, "lethal")), NEXT_SESSION, irena(correct(2, hit(1, "lethal"))));
  const [found] = await ledger.diff("madrid", { from: "irena#1", to: "session:1", character: "irena", mended: true });
  expect([brief(found.after), found.count, found.entries[0].entry]).toEqual(["L 10", 1, 3]);
  expect(await ledger.diff("madrid", { from: "session:1", mended: true })).toEqual([]);
});

it("has a point after each of two entries that were forgotten in one session", async () => {
  const late = (levels) => irena(hit(levels, "lethal", { forSession: 1 }));
  const ledger = await madrid(NEXT_SESSION, late(1), late(2));
  const [from, to] = (await auditOf(ledger)).slice(-2).map(({ seq }) => `step:${seq}`);
  expect(await now(ledger, "irena", { at: from, mended: true })).toBe("L 10");
  const [found] = await ledger.diff("madrid", { from, to, mended: true });
  expect([brief(found.after), found.entries.map(({ entry }) => entry)]).toEqual(["LLL 10", [3]]);
});

it("gives a renamed character one name in the recap, and names who made a mend's original", async () => {
  const ledger = await madrid(irena(hit(2, "lethal")), NEXT_SESSION, irena({ type: "ChangeCharacter", name: "Vera" }));
  expect((await ledger.recap("madrid", { session: 1 })).match(/Irena|Vera/g)).toEqual(["Vera", "Vera"]);
  await play(ledger.as({ name: "Marta", role: "storyteller", chronicle: "madrid" }), retcon(2, hit(1, "lethal")));
  expect((await ledger.replay("madrid", { entry: 4, character: "irena" })).rows).toMatchObject([
    { actor: "Marta", originalActor: "owner" },
  ]);
});

it("keeps a ruling on a case that is smaller, and changes a ruling", async () => {
  const ledger = await madrid(...[hit(5, "lethal"), hit(5, "lethal"), rule(3, "torpor")].map(irena), NIGHT);
  await play(ledger, retcon(2, hit(4, "lethal")));
  expect(await now(ledger)).toBe("LLLLLLL 10 torpor");
  const dismissed = retcon(4, { type: "RuleOnOverflow", outcome: "dismiss" });
  await play(ledger, dismissed);
  // Awake, she pays for the night.
  expect(await now(ledger)).toBe("LLLLLLL 9");
  await play(ledger, UNDO, UNDO);
  expect(await now(ledger)).toBe("LLLLLLL 10 torpor");
});

it("changes a registration, in either history", async () => {
  const ledger = await madrid(irena(spend(2, spread)), irena(feed(1)));
  const elder = retcon(1, { type: "RegisterCharacter", generation: 8 });
  for (const mended of [false, true]) {
    const { sheets } = await ledger.whatIf("madrid", { character: "irena", entry: 1, with: elder.with, mended });
    expect(sheets.find(({ character }) => character === "irena").otherwise.blood).toMatchObject({
      current: 14,
      max: 15,
    });
  }
  await play(ledger, elder);
  expect(await ledger.sheet("madrid", "irena")).toMatchObject({ generation: 8, blood: { current: 14, perTurn: 3 } });
  expect(await now(ledger, "irena", { at: "irena#2", mended: true })).toBe("13");
  await expectScriptsToReplay(ledger);
  await play(ledger, UNDO);
  expect(await ledger.sheet("madrid", "irena")).toMatchObject({ generation: 13, blood: { current: 9 } });
});

it.each([
  ["after an entry", { entry: 1, after: true }],
  ["at the end of a session", { entry: undefined, forSession: 1 }],
])("puts in a forgotten hit %s, so that the overflow falls where it would have", async (_, place) => {
  const ledger = await madrid(NEXT_SESSION, irena(hit(6, "lethal")));
  const { type, ...request } = retcon(0, hit(3, "bashing"), place);
  expect(brief((await ledger.whatIf("madrid", request)).sheets[0].otherwise)).toBe("LLLLBBB 10 over:2");
  await play(ledger, { type, ...request });
  expect(await now(ledger)).toBe("LLLLBBB 10 over:2");
  expect(await now(ledger, "irena", { at: "session:1", mended: true })).toBe("BBB 10");
  await expectScriptsToReplay(ledger);
});

it("follows a transfer to the other character", async () => {
  const ledger = await madrid(
    rafael(spend(6, spread)),
    irena(spend(1)),
    irena({ type: "TransferBlood", to: "rafael", points: 5 }),
    rafael(spend(8, spread)),
  );
  const greedy = retcon(2, spend(6, spread));
  expect((await ask(ledger, greedy)).differences.map(({ character, outcome }) => `${character} ${outcome}`)).toEqual([
    "irena changed",
    "irena refused",
    "rafael refused",
    "rafael refused",
  ]);
  await play(ledger, greedy);
  expect([await now(ledger), await now(ledger, "rafael")]).toEqual(["4", "4"]);
});

it("finds a way where no mend fits today's pool by itself", async () => {
  const ledger = await madrid(...[spend(8, spread), feed(8), spend(5, spread)].map(irena));
  await play(ledger, retcon(2, undefined, WITHOUT));
  expect(await now(ledger)).toBe("5");
  for (const { after } of await auditOf(ledger)) expect(after.blood >= 0 && after.blood <= 10).toBe(true);
});

it("is refused whole: to a player, when stale, unclear or idle, and past its size", async () => {
  const ledger = await madrid(irena(hit(1, "lethal")));
  const refusal = async (command, sender = ledger) => (await send(sender, command)).code;
  expect(await refusal(retcon(2, hit(2, "lethal")), ledger.as(PLAYER))).toBe("forbidden");
  expect(await refusal(retcon(2, hit(2, "lethal"), { expectedAction: "irena#1" }))).toBe("conflict");
  expect(await refusal(retcon(2, hit(2, "lethal"), WITHOUT))).toBe("invalid");
  expect(await refusal(retcon(2, hit(1, "lethal")))).toBe("not-allowed");
  expect(await refusal(retcon(2, heal(1)))).toBe("nothing-to-heal");
  expect(await refusal(retcon(1, { type: "RegisterCharacter", track: { lethal: 8 } }))).toBe("invalid");
  expect(await refusal(retcon(1, undefined, WITHOUT))).toBe("cannot-revert");
  await play(ledger, together(...Array.from({ length: LIMITS.retcon }, () => irena(feed(1)))));
  expect((await send(ledger, retcon(2, become("dead")))).detail).toMatch(/201 mends.*200/);
  expect(await now(ledger)).toBe("L 10");
});

describe("a forgotten setting", () => {
  const frenzy = (on, forSession?) => irena({ type: "SetStatus", status: "frenzy", on, forSession });
  const statuses = async (ledger, options = {}) => (await ledger.sheet("madrid", "irena", options)).statuses;

  it("leaves the sheet to a later one that stands, and has it once that is taken back", async () => {
    const ledger = await madrid(NEXT_SESSION, frenzy(false), frenzy(true, 1));
    expect(await statuses(ledger)).toEqual([]);
    expect(await statuses(ledger, { at: "session:1", mended: true })).toEqual(["frenzy"]);
    await play(ledger, irena({ type: "RevertEntry", entry: 2 }));
    expect(await statuses(ledger)).toEqual(["frenzy"]);
    await play(ledger, UNDO, REDO, irena({ type: "ReinstateEntry", entry: 2 }));
    expect(await statuses(ledger)).toEqual([]);
    expect((await ledger.verify({ redecide: true })).redecided.differences).toEqual([]);
  });

  it("is as late as its session", async () => {
    const ledger = await madrid(NEXT_SESSION, NEXT_SESSION, frenzy(true, 2), frenzy(false, 1));
    expect(await statuses(ledger)).toEqual(["frenzy"]);
    await play(ledger, frenzy(false, 2));
    expect(await statuses(ledger)).toEqual([]);
  });
});

const RUNS = Number(process.env.RETCON_RUNS ?? 4);

const changes = fc.oneof(
  { weight: 4, arbitrary: replacements.map((each) => ({ with: each })) },
  { weight: 2, arbitrary: replacements.map((each) => ({ with: each, after: true })) },
  { weight: 3, arbitrary: fc.constant(WITHOUT) },
  {
    weight: 2,
    arbitrary: fc.constantFrom(
      { with: become("torpor"), after: true },
      { with: become("active") },
      { with: { type: "TransferBlood", to: "beto", points: 2 } },
      { with: { type: "RegisterCharacter", bloodMax: 12 }, entry: 1 },
    ),
  },
);

const looks = (sheet) => {
  const { openCases, ...outline } = outlineOf(sheet);
  return { ...outline, openCases: openCases.map(({ damage, levels }) => `${levels} ${damage}`).sort() };
};

it("leaves the sheets of its what-if, and its undo those from before", { timeout: RUNS * 20_000 }, async () => {
  const drawn = fc.sample(fc.noBias(fc.tuple(fc.nat(1000), changes, fc.boolean())), { seed: 6, numRuns: RUNS * 15 });
  const refusals = [];
  let recorded = 0;
  for await (const ledger of campaigns(6, RUNS)) {
    await play(ledger, NEXT_SESSION);
    const table = async (options = {}) => (await ledger.table("madrid", { retired: true, ...options })).map(looks);
    for (const [nth, change, isKept] of drawn.splice(0, 15)) {
      const rows = (await ledger.audit("madrid", { mended: true, limit: 1000 })).rows;
      const { character, entry } = rows[nth % rows.length];
      const command = { type: "Retcon", character, entry, ...change };
      const [before, found] = [await table(), await ask(ledger, command).catch(() => null)];
      const answer = await send(ledger, command);
      const named = JSON.stringify(command);
      if (!answer.ok) {
        refusals.push(answer.detail);
        expect(await table(), named).toEqual(before);
        continue;
      }
      recorded++;
      const ends = new Map(found.sheets.map(({ character, otherwise }) => [character, looks(otherwise)]));
      const after = before.map((sheet) => ends.get(sheet.character) ?? sheet);
      expect(await table(), named).toEqual(after);
      await play(ledger, UNDO);
      expect(await table(), named).toEqual(before);
      if (!isKept) continue;
      await play(ledger, REDO);
      expect(await table(), named).toEqual(after);
    }
    expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true, redecided: { differences: [] } });
    await expectScriptsToReplay(ledger, 1);
  }
  expect(refusals.filter((detail) => /No series of mends/.test(detail))).toEqual([]);
  expect(recorded).toBeGreaterThan(RUNS * 7);
});

it("keeps secret what was written on an NPC, in the copies that it makes", async () => {
  const ledger = await madrid(
    ...[hit(5, "lethal", { source: "hidden" }), hit(5, "lethal", { source: "hidden", note: "hidden" })].map(rafael),
    rafael({ ...rule(3, "dismiss"), reason: "hidden" }),
    rafael({ type: "ChangeCharacter", npc: false }),
    retcon(2, hit(4, "lethal"), { character: "rafael" }),
  );
  const seen = await ledger.as(PLAYER).replay("madrid", { character: "rafael" });
  expect(seen.rows.length).toBeGreaterThan(7);
  expect(JSON.stringify(seen)).not.toContain("hidden");
});

it("leaves no copy of a text that is erased", async () => {
  const blows = [hit(5, "lethal"), hit(5, "lethal", { source: "Quimby", note: "Quimby" }), rule(3, "dismiss")];
  const ledger = await madrid(
    ...blows.map(irena),
    retcon(2, hit(4, "lethal")),
    retcon(3, hit(6, "lethal", { source: "Quimby" })),
  );
  await ledger.erase("madrid", { entry: "irena#3", confirm: true });
  expect(JSON.stringify(await storedEvents(ledger))).not.toContain("Quimby");
  await play(ledger, UNDO, UNDO);
  expect(await now(ledger)).toBe("LLLLLLL 10");
  expect(await ledger.verify()).toMatchObject({ ok: true });
});

it("goes stream by stream on EventStoreDB, and is undone there", async () => {
  const ledger = await open((await esdbStores[0].create()).options());
  await play(ledger, ...MADRID, ...DISPUTE, retcon(2, hit(2, "lethal")));
  expect(await now(ledger)).toBe("LBBBBB 9");
  await play(ledger, UNDO);
  expect(await now(ledger)).toBe("LLLBBBB 9 torpor");
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
});

it("keeps an NPC's name from a player, in a step's command too", async () => {
  const ledger = await madrid(irena(hit(3, "lethal", { attacker: "Rafael" })), retcon(2, hit(1, "lethal")));
  const seen = await ledger.as(PLAYER).audit("madrid", { chronicleEntries: true });
  expect(seen.rows).toHaveLength(3);
  expect(JSON.stringify(seen)).not.toMatch(/rafael/i);
});
