import { describe, expect, it } from "vitest";
import { become, correct, feed, heal, hit, revert, spend } from "../domain/vocabulary.ts";
import { serving } from "../support/http.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { irena, madrid, madridOn, register, setClock } from "./setting.ts";

const NEXT = { type: "StartSession" };
const UNDO = { type: "UndoLatest" };
const mended = true;

const marks = ({ track: { aggravated, lethal, bashing } }) =>
  "A".repeat(aggravated) + "L".repeat(lethal) + "B".repeat(bashing);
const places = ({ rows }) => rows.map(({ character, entry }) => `${character}#${entry}`);
const falls = async (ledger) => (await ledger.stats("madrid", "summary"))[0].incapacitations;

describe.each(stores)("history as mended, on $name", (store) => {
  it("stands a correction where its original stood, through an undo and a restart", async () => {
    const fight = on("irena", hit(5, "bashing"), hit(2, "lethal"));
    const { ledger, restart } = await madridOn(store, ...fight, NEXT, irena(correct(2, hit(2, "bashing"))));
    expect(marks(await ledger.sheet("madrid", "irena", { at: "session:1" }))).toBe("LLBBBBB");
    expect(marks(await ledger.sheet("madrid", "irena", { at: "session:1", mended }))).toBe("LLBB");
    const { rows } = await ledger.replay("madrid", { session: 1, mended });
    expect(rows.map(({ entry, before, after, differs }) => [entry, marks(before), marks(after), differs])).toEqual([
      [4, "", "BB", true],
      [3, "BB", "LLBB", true],
    ]);
    expect(await falls(ledger)).toBe(0);

    const again = await restart();
    await play(again, UNDO);
    expect(places(await again.timeline("madrid", { session: 1, mended }))).toEqual(["irena#5", "irena#3"]);
    expect(await falls(again)).toBe(1);
    expect(await again.verify()).toMatchObject({ ok: true });
  });
});

it("counts a fall that only the mend brings about, in the session of the hit that filled the last box", async () => {
  const { ledger } = await madrid(irena(hit(3, "bashing")), NEXT, irena(hit(2, "lethal")));
  await play(ledger, irena(correct(2, hit(5, "bashing"))));
  expect(await ledger.stats("madrid", "summary", { by: "session" })).toMatchObject([
    { session: 1, incapacitations: 0 },
    { session: 2, incapacitations: 1 },
  ]);
});

it("tells a moved hit on the one who took it, in the recap and the timeline alike", async () => {
  const { ledger } = await madrid(register("Pilar"), irena(hit(5, "aggravated")), NEXT, register("Newcomer"));
  await play(ledger, irena({ type: "MoveHit", to: "pilar" }));
  const recap = await ledger.recap("madrid", { session: 1 });
  expect(recap).toMatch(/Pilar\*\*: took 5 aggravated[^]*Irena\*\*: Unhurt[^]*Pilar\*\*: `\*{5}` Mauled/);
  expect(recap).not.toMatch(/Newcomer|Irena\*\*: took/);
  expect(places(await ledger.timeline("madrid", { session: 1, mended }))).toEqual(["pilar#1", "pilar#2"]);
});

it("seats a character from a hit that was moved to before they joined, until that is undone", async () => {
  const { ledger } = await madrid(irena(hit(2, "lethal")), NEXT, register("Pilar"));
  const table = async () => (await ledger.table("madrid", { at: "session:1", mended })).map(marks);
  await play(ledger, irena({ type: "MoveHit", to: "pilar" }));
  expect(await table()).toEqual(["", "", "LL"]);
  await play(ledger, UNDO);
  expect(await table()).toEqual(["LL", ""]);
});

it("stands forgotten entries at the end of their session, in the order that they were entered", async () => {
  const late = { forSession: 1 };
  const { ledger } = await madrid(irena(hit(1, "lethal")), NEXT, irena(hit(1, "aggravated")));
  await play(ledger, ...on("irena", hit(1, "bashing", late), spend(1, late), correct(4, hit(2, "bashing"))));
  const { rows } = await ledger.audit("madrid", { character: "irena", mended });
  expect(rows.map(({ entry }) => entry)).toEqual([1, 2, 6, 5, 3]);
  expect(marks(await ledger.sheet("madrid", "irena", { at: "irena#2", mended }))).toBe("L");
  expect(marks(await ledger.sheet("madrid", "irena", { at: "session:1", mended }))).toBe("LBB");
});

it.each([
  ["above the track", [hit(5, "bashing"), hit(2, "lethal"), heal(1)], correct(2, hit(6, "bashing")), "LLBBBBB", 10],
  ["below the track", [hit(1, "lethal"), heal(1), hit(1, "lethal")], revert(2), "", 9],
  ["above the pool", [spend(1), feed(1), spend(1)], revert(2), "", 10],
])("clips a sum %s, and says so", async (_, commands, mend, track, blood) => {
  const { ledger } = await madrid(...on("irena", ...commands, mend));
  const sheet = await ledger.sheet("madrid", "irena", { at: "irena#3", mended });
  expect([marks(sheet), sheet.blood.current, sheet.approximate]).toEqual([track, blood, true]);
  expect(await ledger.sheet("madrid", "irena", { at: "irena#5", mended })).toEqual(
    await ledger.sheet("madrid", "irena"),
  );
});

it("ends in no condition once every entry that set one is reverted", async () => {
  const { ledger } = await madrid(...on("irena", become("torpor"), become("dead"), revert(2), revert(3)));
  for (const mended of [false, true]) {
    expect(await ledger.sheet("madrid", "irena", { at: "irena#5", mended })).toMatchObject({ condition: "active" });
  }
});

it("mends both halves of a transfer in their session", async () => {
  const give = irena({ type: "TransferBlood", to: "pilar", points: 3 });
  const { ledger } = await madrid(register("Pilar", { blood: 4 }), give, NEXT);
  await play(ledger, irena(correct(2, { type: "TransferBlood", points: 1 })));
  const table = await ledger.table("madrid", { at: "session:1", mended });
  expect(table.map(({ blood }) => blood.current)).toEqual([9, 10, 5]);
});

it("takes a time as the same moment in both histories", async () => {
  setClock("2026-03-01T20:00:00Z");
  const { ledger } = await madrid(register("Pilar"));
  setClock("2026-03-01T21:00:00Z");
  await play(ledger, irena(hit(2, "lethal")));
  setClock("2026-04-01T21:00:00Z");
  await play(ledger, irena({ type: "MoveHit", to: "pilar" }));
  const at = async (time) => (await ledger.table("madrid", { at: time, mended })).map(marks);
  expect(await at("2026-03-01T20:30:00Z")).toEqual(["", "", ""]);
  expect(await at("2026-03-01T21:30:00Z")).toEqual(["", "", "LL"]);
});

it("reads a long stretch behind a mend from the sums that it kept", async () => {
  const rounds = Array.from({ length: 40 }, () => [spend(1), feed(1)]).flat();
  const { ledger } = await madrid(...on("irena", hit(1, "lethal"), ...rounds, correct(2, hit(3, "lethal"))));
  const sheet = await ledger.sheet("madrid", "irena", { at: "irena#75", mended });
  expect([marks(sheet), sheet.blood.current]).toEqual(["LLL", 9]);
});

it("shows a player no NPC, over HTTP", async () => {
  const { ledger } = await madrid(...on("rafael", hit(2, "lethal"), { type: "MoveHit", to: "irena" }));
  const { token } = await ledger.issueToken("madrid", { name: "Ana", role: "player", characters: ["irena"] });
  const player = (await serving(ledger)).as(token);
  for (const path of [
    "characters?at=session:1&",
    "audit?",
    "replay?",
    "stats/timeline?",
    "stats/timeline?format=csv&",
  ]) {
    const { status, text } = await player.get(`/v1/chronicles/madrid/${path}mended=true`);
    expect([status, text]).toEqual([200, expect.stringContaining("irena")]);
    expect(text).not.toMatch(/rafael/i);
  }
  expect((await player.get("/v1/chronicles/madrid/audit?text=rafael")).body.rows).toEqual([]);
});

describe("the audit's filters", () => {
  const march = { occurredAt: "2020-03-01T21:00:00Z", source: "pistol" };
  const story = on("irena", hit(3, "bashing", march), correct(2, hit(2, "lethal")), heal(1));

  it.each([{ command: "ApplyDamage" }, { from: "2020-02-28", to: "2020-03-03" }, { text: "pistol" }])(
    "find the hit that stands, by %o",
    async (filter) => {
      const { ledger } = await madrid(...story);
      expect(places(await ledger.audit("madrid", filter))).toEqual(["irena#2", "irena#3"]);
      expect(places(await ledger.audit("madrid", { ...filter, mended }))).toEqual(["irena#3"]);
    },
  );

  it.each([
    ["RAFAEL", ["rafael#1"]],
    ["lethal", ["irena#3", "irena#4"]],
    ["curación", ["irena#4"]],
    ["took 3 bashing", ["irena#2"]],
  ])("find the words on screen: %s", async (text, found) => {
    const { ledger } = await madrid(...story);
    expect(places(await ledger.audit("madrid", { text }))).toEqual(found);
  });
});
