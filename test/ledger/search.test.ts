import fc from "fast-check";
import { expect, it } from "vitest";
import { wordsOf } from "../../domain/ids.ts";
import { entryText } from "../../wording/entries.ts";
import { change, correct, feed, give, hit, revert, spend } from "../domain/vocabulary.ts";
import { campaigns, EVERY_ORDER, played } from "../model/campaigns.ts";
import { on, open, play } from "../support/ledger.ts";
import { everyRow, places } from "./reading.ts";
import { irena, madrid, register, send } from "./setting.ts";

const found = async (ledger, text, filter = {}) =>
  places(await everyRow(ledger, "audit", { text, ...filter })).join(" ");

it("finds each word anywhere in the row, in any order", async () => {
  const { ledger } = await madrid(
    ...on(
      "irena",
      hit(2, "lethal", { source: "Escopeta", note: "en el balcón" }),
      give(1, "rafael"),
      spend(1),
      revert(),
    ),
    { type: "StartSession" },
    ...on("rafael", change({ name: "Don Ortiz" }), hit(1, "bashing", { forSession: 1 })),
  );
  for (const [text, rows] of [
    ["balcon irena lethal", "irena#2"],
    ["  ESCOPETA   recibe ", "irena#2"],
    ["(escopeta)", "irena#2"],
    ["escopeta bashing", ""],
    ["irena unhurt lethal", "irena#2"],
    ["gave ortiz", "irena#3"],
    ["taken back by", "irena#4"],
    ["entered late", "rafael#4"],
    ["ortiz #3", "irena#3 rafael#3"],
  ]) {
    expect([text, await found(ledger, text)]).toEqual([text, rows]);
  }
});

it("finds a chronicle's own entries by their lines", async () => {
  const { ledger } = await madrid({ type: "StartSession", title: "El Prado" }, { type: "SetTurn", turn: 1 });
  const own = async (text) =>
    (await ledger.audit("madrid", { text, chronicleEntries: true })).chronicleEntries.map(({ type }) => type);
  expect(await own("prado started")).toEqual(["StartSession"]);
  expect(await own("turno")).toEqual(["SetTurn"]);
  await play(ledger, irena(feed(1)));
  expect(await found(ledger, "fight irena")).toBe("irena#2");
});

it("finds a correction, far along the log, by its original's words and time", async () => {
  const occurredAt = "1999-01-10T12:00:00Z";
  const { ledger } = await madrid(irena(hit(3, "lethal", { note: "the belfry", occurredAt })), register("Ana"));
  await Promise.all(Array.from({ length: 600 }, () => send(ledger, { character: "ana", ...feed(1) })));
  await play(ledger, irena(correct(2, hit(1, "bashing"))), irena(hit(1, "bashing", { occurredAt })));
  expect(await found(ledger, "belfry bashing")).toBe("irena#3");
  expect(await found(ledger, "belfry", { mended: true, character: "irena" })).toBe("irena#3");
  const span = { from: "1999-01-10", to: "1999-01-10" };
  expect(await found(ledger, undefined, span)).toBe("irena#2 irena#3 irena#4");
  expect(await ledger.stats("madrid", "summary", span)).toMatchObject([{ hits: 2, bashing: 2, lethal: 0 }]);
});

it("finds every entry of any campaign by all the words of its line", async () => {
  await fc.assert(
    fc.asyncProperty(campaigns([EVERY_ORDER], 100), async (campaign) => {
      const ledger = await open({ memory: true });
      for await (const command of played(ledger, campaign)) expect(command).toHaveProperty("type");
      const names = new Map(
        (await ledger.table("madrid", { retired: true })).map((each) => [each.character, each.name]),
      );
      // Many entries have the same line.
      const finds = new Map();
      for (const { seq, events } of await everyRow(ledger, "audit")) {
        const line = entryText(events, (id) => names.get(id) ?? id);
        const text = wordsOf(seq % 2 ? line.en : line.es)
          .join(" ")
          .slice(0, 100);
        if (!text) continue;
        if (!finds.has(text)) finds.set(text, await everyRow(ledger, "audit", { text }));
        expect(
          finds.get(text).map((row) => row.seq),
          text,
        ).toContain(seq);
      }
      await ledger.close();
    }),
    { seed: 26, numRuns: 2, endOnFailure: true },
  );
});
