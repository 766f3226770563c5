import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { StoreError } from "../../store/log.ts";
import { hit } from "../domain/vocabulary.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow, everything, logOf, storedEvents } from "./reading.ts";
import { irena, madrid, register, send } from "./setting.ts";

const LISBOA = { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" };

const saved = async (ledger, options?) => {
  const file = join(scratch(), "archive");
  await ledger.backup(file, options);
  return file;
};
const outcomes = ({ outcomes }) =>
  outcomes.map(({ chronicle, outcome, entries }) => `${chronicle} ${outcome} ${entries}`);

it("saves one chronicle alone, takes one of several, and gives a Storyteller only their own", async () => {
  const { ledger } = await madrid(LISBOA);
  expect(readFileSync(await saved(ledger, { chronicle: "Madrid" }), "utf8")).not.toMatch(/lisboa/i);
  await expect(saved(ledger, { chronicle: "toledo" })).rejects.toMatchObject({ code: "not-found" });
  const [both, other] = [await saved(ledger), await open({ memory: true })];
  await expect(other.restore(both, { chronicle: "toledo" })).rejects.toThrow("It holds: madrid, lisboa");
  expect(outcomes(await other.restore(both, { chronicle: "lisboa" }))).toEqual(["lisboa added 1"]);
  expect((await other.chronicles()).map(({ name }) => name)).toEqual(["Lisboa"]);

  const marta = ledger.as({ name: "Marta", role: "storyteller", chronicle: "madrid" });
  const download = (chronicle) => marta.writeArchive(async () => undefined, { chronicle });
  expect((await download("madrid")).chronicles).toEqual(["madrid"]);
  for (const chronicle of ["lisboa", undefined])
    await expect(download(chronicle)).rejects.toMatchObject({ code: "forbidden" });
});

it("never puts an empty ledger's archive in place of another", async () => {
  const file = await saved((await madrid()).ledger);
  await expect((await open()).backup(file, { overwrite: true })).rejects.toMatchObject({ code: "not-allowed" });
  expect(readFileSync(file, "utf8")).toContain("Irena");
});

describe.each(stores)("a chronicle that travels to $name", (store) => {
  const twoLaptops = async () => {
    const [{ ledger: home }, away] = [await madrid(), await open((await store.create()).options())];
    const first = await saved(home);
    await away.restore(first);
    return { home, away, first };
  };

  it("goes back and forth with its hashes, and an older copy changes nothing", async () => {
    const { home, away, first } = await twoLaptops();
    await play(home, irena(hit(1, "lethal")), { type: "EndSession" });
    const second = await saved(home);
    expect(outcomes(await away.restore(second, { dryRun: true }))).toEqual(["madrid brought-forward 2"]);
    expect(drawn(await away.sheet("madrid", "irena"))).toBe("");
    const results = [];
    for (const file of [second, first, second]) results.push(...outcomes(await away.restore(file)));
    expect(results).toEqual(["madrid brought-forward 2", "madrid older 0", "madrid same 0"]);

    await play(away, register("Ana"), { type: "StartNight" });
    await home.restore(await saved(away));
    expect(await everything(home)).toEqual(await everything(away));
    expect((await play(home, irena(hit(1, "bashing")))).sheet.entry).toBe(4);
  });

  it("is finished by running it again, and takes no command meanwhile", async () => {
    const { home, away } = await twoLaptops();
    await play(away, irena(hit(1, "lethal")));
    await home.restore(await saved(away));
    await play(home, { type: "StartNight" }, irena(hit(1, "bashing")));
    const [file, { append }] = [await saved(home), logOf(away)];
    const spy = vi.spyOn(logOf(away), "append").mockImplementation(async (appends) => {
      if (appends[0].batch[0].type === "RestoreStarted") return append(appends);
      await append(appends.slice(0, 2));
      throw new StoreError("unavailable", "unplugged");
    });
    await expect(away.restore(file)).rejects.toMatchObject({ code: "outcome-unknown" });
    spy.mockRestore();
    expect(await send(away, irena(hit(2, "lethal")))).toMatchObject({ code: "unavailable" });
    await away.restore(file);
    expect(await everything(away)).toEqual(await everything(home));
  });

  it("that has gone on in both places is refused whole, with where they part, and can be kept beside the other", async () => {
    const { home, away } = await twoLaptops();
    await play(home, LISBOA, irena(hit(1, "lethal", { source: "pistol" })), { type: "EndSession" });
    await play(away, register("Ana"));
    const [file, before] = [await saved(home), await storedEvents(away)];
    await expect(away.restore(file)).rejects.toMatchObject({
      code: "conflict",
      message: expect.stringMatching(
        /part after "Session 1 started".*1 entry \(ana#1 reg.*2 entries \(irena#2 took 1 lethal \(pistol\).*--as-copy/,
      ),
    });
    expect(outcomes(await away.restore(file, { dryRun: true }))).toEqual(["madrid parted 0", "lisboa added 1"]);
    expect(await storedEvents(away)).toEqual(before);

    expect(outcomes(await away.restore(file, { asCopy: true }))).toEqual(["madrid-copy added 6", "lisboa added 1"]);
    expect(outcomes(await away.restore(file, { asCopy: true }))).toEqual(["madrid-copy same 0", "lisboa same 0"]);
    expect([drawn(await away.sheet("madrid", "irena")), drawn(await away.sheet("Madrid (copy)", "irena"))]).toEqual([
      "",
      "L",
    ]);
    expect(await away.verify()).toMatchObject({ ok: true, seals: 1 });
  });
});

it.each([1, 2, 3])("makes a sound copy of a campaign in format %i", async (format) => {
  const file = join(import.meta.dirname, `../fixtures/format-${format}/archive.jsonl`);
  const [original, ledger] = [await open({ memory: true }), await open({ memory: true })];
  const [chronicle] = (await original.restore(file)).chronicles;
  await play(ledger, { ...LISBOA, chronicle });
  await ledger.restore(file, { asCopy: true, chronicle });
  const tracks = async (from, id) => (await from.table(id)).map(drawn);
  expect(await tracks(ledger, `${chronicle}-copy`)).toEqual(await tracks(original, chronicle));
  expect(await ledger.verify()).toMatchObject({ ok: true, seals: (await original.verify({ chronicle })).seals });
});

it.each([
  ["here", 2],
  ["here", 3],
  ["in the file", 2],
  ["in the file", 3],
])("keeps out of a copy what was erased %s, in format %i", async (where, format) => {
  const [here, there] = [await open({ memory: true }), await open({ memory: true })];
  for (const each of [here, there])
    await each.restore(join(import.meta.dirname, `../fixtures/format-${format}/archive.jsonl`));
  if (format === 3) await play(there, register("Zed", { note: "Call 555-0100" }));
  await here.restore(await saved(there));
  const { character, entry, note } = (await here.audit("madrid")).rows.findLast(({ note }) => note);
  const [erasing, other] = where === "here" ? [here, there] : [there, here];
  await erasing.erase("madrid", { entry: `${character}#${entry}`, confirm: true });
  await play(other, register("Yara", format === 3 && { note }));
  await here.restore(await saved(there), { asCopy: true });
  expect(JSON.stringify(await everyRow(here, "audit", {}, "madrid-copy"))).not.toContain(note);
  expect(await here.verify()).toMatchObject({ ok: true, unfinished: [] });
});
