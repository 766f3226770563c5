import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { StoreError } from "../../store/log.ts";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { everything, logOf, storedEvents } from "./reading.ts";
import { failAppends, irena, madrid, register, send } from "./setting.ts";

const LISBOA = { type: "CreateChronicle", chronicle: "lisboa", name: "Lisboa" };

/** The lines: 1 the header, 2 to 5 Madrid, 6 a hit, 7 and 8 a heal, 9 the seal, 10 the closing. */
const archived = async (...more) => {
  const { ledger } = await madrid(...on("irena", hit(3, "lethal"), heal(1)), { type: "EndSession" }, ...more);
  const file = join(scratch(), "archive");
  await ledger.backup(file);
  return { source: ledger, file, text: readFileSync(file, "utf8") };
};

const byLines = (edit) => (text) => edit(text.split("\n")).join("\n");

it("refuses a cut or edited archive with its line, and leaves the destination as it was", async () => {
  const { file, text } = await archived();
  const ledger = await open();
  await play(ledger, LISBOA);
  const before = await storedEvents(ledger);
  for (const [spoil, words] of [
    [() => "", "line 1: this is not"],
    [() => "name,levels\nIrena,1\n", "line 1: this is not"],
    [(all) => all.replace('"format":1', '"format":2'), "line 1: it is of format 2"],
    [byLines((lines) => lines.slice(0, 6)), "line 6: it ends without its closing line"],
    [byLines((lines) => [...lines.slice(0, 6), lines[6].slice(0, 50)]), "line 7: the line is cut"],
    [(all) => all.replace('"levels":3', '"levels":1'), "line 6: madrid/irena#2: its hash"],
    [byLines((lines) => lines.toSpliced(5, 1)), "line 6: madrid/irena#2"],
    [byLines((lines) => lines.toSpliced(7, 1)), "line 8: madrid/irena#3: the entry lacks"],
    [byLines((lines) => lines.toSpliced(5, 0, lines[5])), "line 7: madrid/irena#3"],
    [byLines((lines) => lines.toSpliced(8, 1)), "line 9: the closing count or digest"],
    [byLines((lines) => lines.toSpliced(2, 2, lines[3], lines[2])), "line 10: the closing count or digest"],
    [(all) => all.replaceAll("vitae/madrid/rafael", "vitae/@access"), "line 4: the line is cut, or is not an event"],
    [(all) => all + all, "line 11: there is more"],
  ]) {
    writeFileSync(file, spoil(text));
    await expect(ledger.restore(file)).rejects.toMatchObject({
      code: "invalid",
      message: expect.stringContaining(words),
    });
  }
  await expect(ledger.restore(`${file}.missing`)).rejects.toMatchObject({ code: "invalid" });
  expect(await storedEvents(ledger)).toEqual(before);
});

it.each(["utf8", "utf16le"])("takes an archive that has passed through Windows, as %s", async (encoding) => {
  const { source, file, text } = await archived();
  writeFileSync(file, `\ufeff${text.replaceAll("\n", "\r\n")}`, encoding);
  const ledger = await open();
  await ledger.restore(file);
  expect(await everything(ledger)).toEqual(await everything(source));
});

it("takes the archive of an empty ledger", async () => {
  const [ledger, file] = [await open(), join(scratch(), "archive")];
  await ledger.backup(file);
  expect(await ledger.restore(file)).toMatchObject({ events: 0, chronicles: [] });
});

describe.each(stores)("a restore on $name", (store) => {
  it("goes in beside other chronicles, and never over one", async () => {
    const ledger = await open((await store.create()).options());
    await play(ledger, LISBOA);
    const before = await storedEvents(ledger);
    await expect(ledger.restore((await archived(LISBOA)).file)).rejects.toMatchObject({ code: "already-exists" });
    expect(await storedEvents(ledger)).toEqual(before);
    const { file } = await archived();
    await ledger.restore(file);
    expect((await ledger.restore(file)).outcomes).toMatchObject([{ outcome: "same", entries: 0 }]);
    expect((await ledger.chronicles()).map(({ chronicle }) => chronicle)).toEqual(["lisboa", "madrid"]);
  });

  it.each(store === stores[0] ? [0, 5, "all"] : [5])(
    "that stops after %s entries is no campaign until it is finished",
    async (kept) => {
      const { source, file } = await archived();
      const place = await store.create();
      const first = await open(place.options());
      const { append } = logOf(first);
      if (kept === "all") failAppends(first, ({ type }) => type === "RestoreFinished");
      else {
        vi.spyOn(logOf(first), "append").mockImplementation(async (appends) => {
          if (appends[0].batch[0].type === "RestoreStarted") return append(appends);
          await append(appends.slice(0, kept));
          throw new StoreError("unavailable", "unplugged");
        });
      }
      await expect(first.restore(file)).rejects.toMatchObject({
        code: "outcome-unknown",
        message: expect.stringContaining("again"),
      });

      const ledger = await open(place.options());
      const unfinished = expect.stringContaining("restore of madrid is unfinished");
      for (const read of [
        () => ledger.chronicles(),
        () => ledger.table("madrid"),
        () => ledger.verify(),
        () => ledger.backup(`${file}.half`),
      ]) {
        await expect(read()).rejects.toMatchObject({ code: "unavailable", message: unfinished });
      }
      for (const command of [{ type: "CreateChronicle", name: "Madrid" }, register("Ana"), irena(feed(1))]) {
        expect(await send(ledger, command)).toMatchObject({ code: "unavailable", detail: unfinished });
      }
      if (kept !== 0)
        await expect(ledger.restore((await archived()).file)).rejects.toMatchObject({ code: "already-exists" });

      await ledger.restore(file);
      expect(await everything(ledger)).toEqual(await everything(source));
      expect((await send(ledger, irena(feed(1)))).sheet.entry).toBe(4);
      expect((await ledger.verify()).ok).toBe(true);
    },
  );
});
