import { expect, it } from "vitest";
import { correct, feed, hit, ignorePain, revert, spend } from "../domain/vocabulary.ts";
import { irena, madrid } from "../ledger/setting.ts";
import { on, play } from "../support/ledger.ts";

const historyOf = async (ledger) => {
  const rows = [];
  for await (const page of (await ledger.export("madrid", "history")).pages) rows.push(...page);
  return rows.filter(({ character }) => character === "irena").sort((a, b) => a.place - b.place);
};

const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);

it("sums to the sheet with no filter", async () => {
  const { ledger } = await madrid(irena(spend(1)), { type: "UndoLatest" });
  await play(ledger, ...on("irena", hit(3, "lethal"), correct(4, hit(1, "lethal"))));
  const rows = await historyOf(ledger);
  expect([sum(rows, "blood_change"), sum(rows, "lethal_change")]).toEqual([10, 1]);
  expect(rows.map(({ entry, command }) => [entry, command])).toEqual([
    [1, "RegisterCharacter"],
    [5, "ApplyDamage"],
  ]);
});

it("has the mended sheet on either side of each entry, within a mend's reach and beyond it", async () => {
  const { ledger } = await madrid(
    ...on("irena", hit(5, "bashing"), ignorePain(true), hit(1, "lethal"), correct(2, hit(2, "bashing")), spend(1)),
  );
  const columns = [
    "entry",
    "bashing_before",
    "bashing",
    "lethal",
    "penalty",
    "effective_penalty",
    "blood_before",
    "blood",
  ];
  expect((await historyOf(ledger)).map((row) => columns.map((column) => row[column]))).toEqual([
    [1, null, 0, 0, 0, 0, null, 10],
    [5, 0, 2, 0, -1, -1, 10, 10],
    [3, 2, 2, 0, -1, 0, 10, 10],
    [4, 2, 2, 1, -1, 0, 10, 10],
    [6, 2, 2, 1, -1, 0, 10, 9],
  ]);
});

it("keeps forgotten entries in the order made, when one is corrected or taken back", async () => {
  const late = { forSession: 1 };
  const { ledger } = await madrid({ type: "StartSession" }, irena(spend(1)));
  await play(ledger, ...on("irena", hit(1, "lethal", late), hit(1, "bashing", late), feed(1, late)));
  await play(ledger, ...on("irena", correct(3, hit(2, "lethal")), revert(5)));
  const rows = await historyOf(ledger);
  expect(rows.map(({ entry }) => entry)).toEqual([1, 6, 4, 2]);
  expect(new Set(rows.map(({ place }) => place)).size).toBe(rows.length);
});
