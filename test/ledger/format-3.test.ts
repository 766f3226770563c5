import { expect, it } from "vitest";
import { revert } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { filesOf } from "./formats.ts";

const archives = filesOf(3).openings.slice(1);

it.each(archives)("format 3 in %s keeps a setting that was put back behind a later one", async (_, opened) => {
  const ledger = await opened();
  expect(await ledger.sheet("madrid", "irena")).toMatchObject({
    condition: "active",
    statuses: [],
    ignoringPain: false,
  });
  const { sheet } = await play(ledger, ...on("irena", revert(5), revert(6), revert(7)));
  expect(sheet).toMatchObject({ condition: "torpor", statuses: ["staked"], ignoringPain: true });
  expect(await ledger.sheet("madrid", "irena", { mended: true })).toMatchObject({
    ...sheet,
    entry: expect.any(Number),
  });
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true });
});
