import fc from "fast-check";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { contextOf } from "../../ledger/open.ts";
import { StoreError } from "../../store/log.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { bring, csv, entered, madrid } from "./files.ts";

/** A feeding for each number, so that a log reads as its amounts. */
const logOf = (...amounts) => csv("character,action,amount,type", ...amounts.map((amount) => `Irena,feed,${amount}`));

const amountsIn = async (ledger) => (await entered(ledger)).map(({ command }) => command.points);

const after = async (...amounts) => {
  const ledger = await madrid();
  await bring(ledger, logOf(...amounts));
  return ledger;
};

const OTHER = { name: "other.csv" };

describe("importing again", () => {
  it("takes two identical rows for two, and a repeat for none", async () => {
    const ledger = await after(1, 1);
    expect(await bring(ledger, logOf(1, 1))).toMatchObject({ ok: true, imported: 0, already: 2, warnings: [] });
    expect(await amountsIn(ledger)).toEqual([1, 1]);
  });

  it("offers the choice where a short log is only taken to have grown", async () => {
    const ledger = await after(1);
    expect(await bring(ledger, logOf(1, 2), { name: "other.csv", dryRun: true })).toMatchObject({
      imported: 1,
      warnings: [{ detail: expect.stringContaining("taken as that log grown") }],
      needs: ["changed"],
    });
  });

  it("adds only the new rows of a file that has grown, under any name", async () => {
    const ledger = await after(1, 2);
    expect(await bring(ledger, logOf(1, 2, 2))).toMatchObject({ imported: 1, already: 2 });
    expect(await bring(ledger, logOf(1, 2, 2, 1), OTHER)).toMatchObject({ imported: 1, already: 3 });
    expect(await bring(ledger, logOf(1, 2), { name: "old copy.csv" })).toMatchObject({ ok: true, imported: 0 });
    expect(await amountsIn(ledger)).toEqual([1, 2, 2, 1]);
  });

  it("remembers through a backup, for another actor, and after a rename", async () => {
    const [ledger, archive] = [await after(1, 2), join(scratch(), "archive")];
    await play(ledger, { type: "ChangeCharacter", character: "irena", name: "Irena Volkova" });
    await ledger.backup(archive);
    const restored = await open({ data: scratch(), actor: "ana" });
    await restored.restore(archive);
    const renamed = logOf(1, 2, 3).replaceAll("Irena", "Irena Volkova");
    expect(await bring(restored, renamed)).toMatchObject({ imported: 1, already: 2 });
    expect((await entered(restored)).at(-1)).toMatchObject({ character: "irena", actor: "ana" });
  });

  it("does not bring back a row that was undone", async () => {
    const ledger = await after(1, 2);
    await play(ledger, { type: "RevertEntry", character: "irena" });
    expect(await bring(ledger, logOf(1, 2))).toMatchObject({ ok: true, imported: 0 });
  });

  it("knows a file that joins earlier ones", async () => {
    const ledger = await after(1, 2);
    await bring(ledger, logOf(3, 4, 5), OTHER);
    expect(await bring(ledger, logOf(1, 2, 3, 4, 5, 6), { name: "all.csv" })).toMatchObject({ imported: 1 });
    expect(await bring(ledger, logOf(1, 2, 3, 4, 5, 6, 7), { name: "all.csv" })).toMatchObject({ imported: 1 });
    expect(await amountsIn(ledger)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });

  it("asks when a file's new row is the whole of another file", async () => {
    const ledger = await after(1, 2);
    await bring(ledger, logOf(3), OTHER);
    expect(await bring(ledger, logOf(1, 2, 3))).toMatchObject({ ok: false, needs: ["changed"] });
    expect(await bring(ledger, logOf(1, 2, 3), { changed: "merge" })).toMatchObject({ ok: true, imported: 0 });
    expect(await bring(ledger, logOf(1, 2, 3), { changed: "separate" })).toMatchObject({ imported: 1, already: 2 });
    expect(await bring(ledger, logOf(1, 2, 3))).toMatchObject({ ok: true, imported: 0 });
  });

  it("records once when sent twice at the same moment", async () => {
    const ledger = await madrid();
    const reports = await Promise.all([bring(ledger, logOf(1, 2)), bring(ledger, logOf(1, 2))]);
    expect(reports.map(({ imported }) => imported)).toEqual([2, 0]);
  });

  it("ends with each row once and in order, however a file is brought in as it grows", async () => {
    const amounts = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(amounts, fc.array(fc.nat(12), { maxLength: 4 }), async (all, cuts) => {
        const ledger = await madrid();
        for (const cut of [...cuts, all.length])
          expect((await bring(ledger, logOf(...all.slice(0, cut)))).ok).toBe(true);
        expect(await amountsIn(ledger)).toEqual(all);
      }),
      { seed: 5, numRuns: 25 },
    );
  });
});

describe("a different file", () => {
  it.each([[[9, 2, 8]], [[1, 9, 8]], [[2]], [[1]]])(
    "keeps a row that happens to be equal, and says so: %j",
    async (other) => {
      const ledger = await after(1, 2, 3);
      const report = await bring(ledger, logOf(...other), OTHER);
      expect(report).toMatchObject({
        ok: true,
        already: 0,
        warnings: [{ detail: expect.stringContaining("1 row in common") }],
      });
      expect(await bring(ledger, logOf(...other), OTHER)).toMatchObject({ ok: true, imported: 0 });
      expect(await amountsIn(ledger)).toEqual([1, 2, 3, ...other]);
    },
  );

  it("is new under an old name, and says so", async () => {
    const report = await bring(await after(1), logOf(2));
    expect(report).toMatchObject({ imported: 1, warnings: [{ detail: expect.stringContaining("of this name") }] });
  });

  it("is new when the same deeds fall in another session", async () => {
    const ledger = await madrid();
    const inSession = (number) => csv("session,character,amount,type", ...Array(3).fill(`${number},Irena,1,B`));
    await bring(ledger, inSession(1));
    expect(await bring(ledger, inSession(2))).toMatchObject({ ok: true, imported: 3 });
  });

  it("is new when declared separate, once", async () => {
    const ledger = await after(1, 2);
    const separate = { ...OTHER, changed: "separate" };
    expect(await bring(ledger, logOf(1, 2, 3), separate)).toMatchObject({ imported: 3 });
    expect(await bring(ledger, logOf(1, 2, 3), separate)).toMatchObject({ imported: 0 });
    expect(await bring(ledger, logOf(1, 2, 3, 4), OTHER)).toMatchObject({ imported: 1 });
  });
});

describe("a file that was changed above its end", () => {
  const noted = logOf(1, 2, 3, 4).replace("type", "type,note").replace(/\d$/gm, "$&,,checked");

  it.each([
    ["the first row edited", logOf(9, 2, 3, 4), 2],
    ["the last row edited", logOf(1, 2, 3, 9), 5],
    ["a row inserted", logOf(1, 2, 9, 3, 4), 4],
    ["a row deleted", logOf(1, 3, 4), null],
    ["its first rows cut and others added", logOf(3, 4, 5, 6), 4],
    ["a note on every row", noted, 2],
  ])("is refused with the ways out: %s", async (_, content, line) => {
    const ledger = await after(1, 2, 3, 4);
    expect(await bring(ledger, content, OTHER)).toMatchObject({
      ok: false,
      needs: ["changed"],
      problems: [{ line, detail: expect.stringContaining("changed other than at its end") }],
    });
    expect(await amountsIn(ledger)).toEqual([1, 2, 3, 4]);
  });

  it("is refused on one equal row if it has the same name", async () => {
    expect(await bring(await after(1, 2), logOf(1, 9))).toMatchObject({ ok: false, needs: ["changed"] });
  });

  it("is merged on request, and then grows as before", async () => {
    const ledger = await after(1, 2, 3);
    expect(await bring(ledger, logOf(1, 9, 2, 3), { changed: "merge" })).toMatchObject({ imported: 1, already: 3 });
    expect(await bring(ledger, logOf(1, 9, 2, 3, 4))).toMatchObject({ ok: true, imported: 1 });
    expect(await amountsIn(ledger)).toEqual([1, 2, 3, 9, 4]);
  });

  it("warns in a merge that an edited row's old form still counts", async () => {
    const { warnings } = await bring(await after(1, 2, 3), logOf(1, 9, 3), { changed: "merge" });
    expect(warnings).toMatchObject([{ detail: expect.stringContaining("keeps 1 row") }]);
  });

  it("may drop a row that was undone, but not one that was corrected", async () => {
    const [undone, corrected] = [await after(1, 2, 3), await after(1, 2, 3)];
    await play(undone, { type: "RevertEntry", character: "irena" });
    await play(corrected, {
      type: "CorrectEntry",
      character: "irena",
      entry: 4,
      with: { type: "GainBlood", points: 9 },
    });
    expect(await bring(undone, logOf(1, 2, 9))).toMatchObject({ ok: true, imported: 1 });
    expect(await bring(corrected, logOf(1, 2, 9))).toMatchObject({ ok: false, needs: ["changed"] });
  });
});

describe.each(stores)("an interrupted import on $name", ({ create }) => {
  const LOG = csv("session,character,amount,type", "1,Irena,1,B", "1,Lucita,1,B", "2,Irena,1,B", "2,Irena,1,B");

  const expectWhole = async (ledger) => {
    const rows = (await entered(ledger)).filter(({ type }) => type === "ApplyDamage");
    expect(rows.map(({ session, character, late }) => [session, character, late])).toEqual([
      [1, "irena", false],
      [1, "lucita", false],
      [2, "irena", false],
      [2, "irena", false],
    ]);
    expect((await ledger.sessions("madrid")).map(({ seal }) => seal !== null)).toEqual([true, true]);
    expect(await ledger.verify()).toMatchObject({ ok: true });
  };

  it.each([0, 1, 2, 3, 4, 5, 6, 7, 8])("is finished by another ledger, after %i of its 9 entries", async (allowed) => {
    const store = await create();
    const ledger = await madrid(store.options());
    const { log } = contextOf(ledger).core;
    const { append } = log;
    let written = 0;
    vi.spyOn(log, "append").mockImplementation(async (appends) => {
      for (const each of appends) {
        if (written++ >= allowed) throw new StoreError("unavailable", "disk full");
        await append([each]);
      }
      return "appended";
    });
    await expect(bring(ledger, LOG, { create: true })).rejects.toThrow(/disk full.*Import the file again/);

    const other = await open({ ...store.options(), actor: "ana" });
    expect(await bring(other, LOG, { create: true })).toMatchObject({ ok: true });
    await expectWhole(other);
  });

  it("stops when someone else writes to its character, and is then finished", async () => {
    const ledger = await madrid((await create()).options());
    const { log } = contextOf(ledger).core;
    const { append } = log;
    const spy = vi.spyOn(log, "append").mockImplementation(async (appends) => {
      if (appends[0].batch[0].stream !== "vitae/madrid") {
        spy.mockRestore();
        await play(ledger, { type: "GainBlood", character: "irena", points: 1 });
      }
      return append(appends);
    });
    await expect(bring(ledger, LOG, { create: true })).rejects.toMatchObject({ code: "conflict" });
    await bring(ledger, LOG, { create: true });
    await expectWhole(ledger);
  });

  it("doubles nothing when two ledgers race with one file", async () => {
    const store = await create();
    const ledgers = [await madrid(store.options()), await open({ ...store.options(), actor: "ana" })];
    await Promise.allSettled(ledgers.map((ledger) => bring(ledger, LOG, { create: true })));
    await bring(ledgers[0], LOG, { create: true });
    await expectWhole(ledgers[0]);
  });
});
