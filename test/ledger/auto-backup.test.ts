import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { importFile } from "../../api/index.ts";
import { worthKeeping } from "../../ledger/maintenance/shelved.ts";
import { hit } from "../domain/vocabulary.ts";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { drawn } from "./reading.ts";
import { irena, madrid } from "./setting.ts";

const END = { type: "EndSession" };
const SHOT = irena(hit(1, "lethal"));

const filesIn = (folder) => (existsSync(folder) ? readdirSync(folder).sort() : []).map((name) => join(folder, name));
const backupsOf = async (ledger) => (await ledger.failedBackups(true), filesIn(join(ledger.data, "backups")));
const restored = async (file) => {
  const ledger = await open({ memory: true });
  await ledger.restore(file);
  return ledger;
};

describe.each(stores)("on $name", (store) => {
  it("a session's end leaves that chronicle's archive, unasked", async () => {
    const ledger = await open((await store.create()).options());
    await play(ledger, ...MADRID, { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" }, SHOT);
    expect(await backupsOf(ledger)).toEqual([]);
    const { seal } = await play(ledger, END);
    await expect.poll(async () => (await ledger.safety("madrid")).backedUpAt, { timeout: 20_000 }).not.toBeNull();
    const [file, ...others] = await backupsOf(ledger);
    const copy = await restored(file);
    expect([others, (await copy.chronicles()).length, (await copy.verify({ seal })).ok]).toEqual([[], 1, true]);
  });
});

it("backs up after an import that ends a session, in the folder that is named, before the ledger closes", async () => {
  const [backups, file] = [scratch(), join(scratch(), "log.csv")];
  const ledger = await open({ data: scratch(), backups });
  await play(ledger, ...MADRID.slice(0, 2));
  writeFileSync(file, "session,character,amount,type\n1,Irena,1,lethal\n2,Irena,1,lethal\n");
  await importFile(ledger, "madrid", file);
  await ledger.close();
  expect(drawn(await (await restored(filesIn(backups).at(-1))).sheet("madrid", "irena"))).toBe("LL");
});

it("deletes its own backups beyond the latest ten, and no other file", async () => {
  const { ledger } = await madrid(END);
  await play(ledger, { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" });
  for (const type of ["StartSession", "EndSession"]) await play(ledger, { type, chronicle: "lisboa" });
  const [lisboa, first] = await backupsOf(ledger);
  const mine = first.replace(/\d{4}/g, "2001");
  copyFileSync(first, join(ledger.data, "backups", basename(mine)));
  for (let session = 0; session < 10; session++) {
    await play(ledger, { type: "StartSession" }, END);
    await ledger.failedBackups(true);
  }
  const [other, copied, ...kept] = await backupsOf(ledger);
  expect([other, basename(copied), kept.length, kept.includes(first)]).toEqual([lisboa, basename(mine), 10, false]);
  expect(await (await restored(kept.at(-1))).sessions("madrid")).toHaveLength(11);
});

it("backs up after a day of play in which no session ends, and only once", async () => {
  const { ledger } = await madrid(SHOT);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 24 * 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  for (let time = 0; time < 2; time++) {
    await play(ledger, SHOT);
    expect(await backupsOf(ledger)).toHaveLength(1);
  }
});

it("keeps what an earlier format held, with nothing newer in it", async () => {
  const data = scratch();
  copyFileSync(join(import.meta.dirname, "../fixtures/format-2/events.db"), join(data, "events.db"));
  const ledger = await open({ data });
  const [{ chronicle }] = await ledger.chronicles();
  const before = join(scratch(), "before");
  await ledger.backup(before, { chronicle });
  await play(ledger, { type: "RegisterCharacter", chronicle, name: "Newcomer" });
  const kept = (await backupsOf(ledger)).find((file) => file.endsWith(".before-format-3.jsonl"));
  expect(readFileSync(kept, "utf8")).toBe(readFileSync(before, "utf8"));
});

it("fails no command when it fails, and says so until one works", async () => {
  const { ledger, options } = await madrid();
  writeFileSync(join(options.data, "backups"), "in the way");
  await play(ledger, END);
  await ledger.close();
  const again = await open(options);
  expect(await again.failedBackups()).toEqual([{ chronicle: "madrid", detail: expect.stringContaining(options.data) }]);
  expect(await again.as({ name: "Marta", role: "storyteller", chronicle: "madrid" }).safety("madrid")).toEqual({
    backedUpAt: null,
    warnings: ["The automatic backup of madrid failed. Tell the ledger's owner."],
  });
  rmSync(join(options.data, "backups"));
  await play(again, SHOT);
  expect([await again.failedBackups(true), (await backupsOf(again)).length]).toEqual([[], 1]);
});

it("writes only what is new of a large chronicle, as a part that restores with the archive beside it", async () => {
  const ledger = await open({ data: scratch(), threads: false });
  const commands = Array.from({ length: 50 }, () => ({ type: "GainBlood", character: "irena", points: 1 }));
  await play(ledger, ...MADRID, ...Array(100).fill({ type: "RecordTogether", commands }), END);
  const [whole] = await backupsOf(ledger);
  const { seal } = await play(ledger, { type: "StartSession" }, SHOT, END);
  const [, part] = await backupsOf(ledger);
  expect(readFileSync(part, "utf8").trim().split("\n")).toHaveLength(5);
  expect((await (await restored(part)).sessions("madrid")).at(-1).seal).toBe(seal);
  rmSync(whole);
  await expect(restored(part)).rejects.toThrow("Keep that file beside it");
});

it("thins old backups out, and keeps the archive that a kept part needs", () => {
  const name = (day, kind = "") => `madrid-${day}-120000000${kind}.jsonl`;
  const old = ["2024-03-01", "2024-03-08", "2025-01-05"].map((day) => name(day));
  const months = Array.from({ length: 12 }, (_, nth) => name(`2026-${String(nth + 1).padStart(2, "0")}-01`));
  const parts = Array.from({ length: 11 }, (_, nth) => name(`2026-12-${nth + 10}`, ".part"));
  const newest = name("2026-12-30");
  expect(worthKeeping([...old, ...months, ...parts, newest])).toEqual([
    ...old.slice(1),
    ...months,
    ...parts.slice(2),
    newest,
  ]);
});
