import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { heal, hit, spend } from "../domain/vocabulary.ts";
import { together } from "../ledger/acting.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { irena, madrid, PLAYER, rafael, send } from "./table.ts";

it("keeps who was refused what, why and after which entry, through a restart and a rebuild", async () => {
  const data = scratch();
  const first = await open({ data });
  await play(first, ...MADRID, irena(spend(1, { turn: "1" })));
  const { detail, figures } = await send(first.as(PLAYER), irena(spend(1, { turn: "1" })));
  await play(first, irena(hit(1, "lethal")));
  await first.close();

  const ledger = await open({ data });
  await ledger.rebuild();
  const [{ seq }] = (await ledger.audit("madrid", { character: "irena", entry: 2 })).rows;
  expect(await ledger.refusals("madrid")).toEqual([
    {
      ...{ number: 1, seq, recordedAt: expect.any(String), actor: "Marta", session: 1, character: "irena", entry: 2 },
      ...{ code: "turn-limit", detail, figures, abridged: false },
      command: { chronicle: "madrid", ...irena(spend(1, { turn: "1" })) },
    },
  ]);
  expect((await ledger.as(ledger.caller, { lang: "es" }).refusals("madrid"))[0].detail).toContain("turno");
});

it("keeps no preview, and nothing for a chronicle that is not there or not the caller's", async () => {
  const ledger = await madrid({ type: "CreateChronicle", name: "Lisboa", chronicle: "lisboa" });
  await send(ledger, irena(heal(1)), { dryRun: true });
  await send(ledger.as(PLAYER), { chronicle: "lisboa", type: "EndSession" });
  await send(ledger, { chronicle: "roma", type: "EndSession" });
  await play(ledger, { type: "CreateChronicle", name: "Roma", chronicle: "roma" });
  for (const chronicle of ["madrid", "lisboa", "roma"]) expect(await ledger.refusals(chronicle)).toEqual([]);
});

it("filters them, and names the member of a group that was refused", async () => {
  const ledger = await madrid();
  await send(ledger, together(irena(hit(1, "lethal")), rafael(heal(1))));
  await play(ledger, { type: "StartSession" });
  await send(ledger.as(PLAYER), { type: "EndSession" });
  const found = async (filter) => (await ledger.refusals("madrid", filter)).map(({ number }) => number);
  expect((await ledger.refusals("madrid"))[0]).toMatchObject({ character: "rafael", entry: 1, place: 2 });
  for (const filter of [{ character: "Rafael" }, { session: 1 }, { code: "nothing-to-heal" }])
    expect(await found(filter)).toEqual([1]);
  for (const filter of [{ actor: "MARTA" }, { session: 2 }, { limit: 1 }]) expect(await found(filter)).toEqual([2]);
});

it("is bounded in size and in count", async () => {
  const ledger = await madrid();
  await send(ledger, irena({ type: "ApplyDamage", levels: "two", note: "x".repeat(1e6), deep: [{}] }));
  const [malformed] = await ledger.refusals("madrid");
  expect(malformed).toMatchObject({ code: "invalid", abridged: true });
  expect(malformed.command).toEqual({ chronicle: "madrid", character: "irena", type: "ApplyDamage", levels: "two" });
  for (let nth = 0; nth < 1004; nth++) await send(ledger, irena(heal(1)));
  const kept = await ledger.refusals("madrid", { limit: 1000 });
  expect([kept.length, kept[0].number]).toEqual([1000, 6]);
});

it.each([
  ["is a folder", (file) => mkdirSync(file)],
  ["is no database", (file) => writeFileSync(file, "not a database, ".repeat(100))],
])("fails no command when their file %s", async (_, spoil) => {
  const data = scratch();
  spoil(join(data, "refusals.db"));
  const ledger = await open({ data });
  await play(ledger, ...MADRID);
  expect(await send(ledger, irena(heal(1)))).toMatchObject({ code: "nothing-to-heal" });
  await play(ledger, irena(hit(1, "lethal")));
  await expect(ledger.refusals("madrid")).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("refusals.db"),
  });
});
