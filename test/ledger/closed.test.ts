import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { importFile } from "../../api/index.ts";
import { hit } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { drawn } from "./reading.ts";
import { irena, madridOn, register, send } from "./setting.ts";

it.each(stores)(
  "a closed chronicle on $name is sealed, off the list, readable, and takes nothing until it is reopened",
  async (store) => {
    const { ledger, another } = await madridOn(store, irena(hit(1, "lethal")));
    const other = await another();
    await play(other, irena(hit(1, "bashing")));
    const { seal } = await play(ledger, { type: "CloseChronicle" });
    expect([await ledger.chronicles(), await ledger.chronicles({ closed: true })]).toMatchObject([
      [],
      [{ closed: true, session: null }],
    ]);
    for (const command of [
      irena(hit(1, "lethal")),
      register("Ana"),
      { type: "UndoLatest" },
      { type: "CloseChronicle" },
    ])
      expect(await send(other, command)).toMatchObject({
        code: "not-allowed",
        detail: expect.stringContaining("closed"),
      });
    const file = join(scratch(), "log.csv");
    writeFileSync(file, "character,amount,type\nIrena,1,lethal\n");
    expect(JSON.stringify(await importFile(ledger, "madrid", file).catch(String))).toContain("closed");
    expect([drawn(await other.sheet("madrid", "irena")), (await ledger.verify({ seal, redecide: true })).ok]).toEqual([
      "LB",
      true,
    ]);

    await play(ledger, { type: "ReopenChronicle" });
    await play(other, { type: "UndoLatest" });
    expect([drawn(await ledger.sheet("madrid", "irena")), (await ledger.chronicles()).length]).toEqual(["L", 1]);
  },
);
