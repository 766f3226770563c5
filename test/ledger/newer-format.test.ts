import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { chain } from "../../store/entry.ts";
import { hashOf } from "../../store/hash.ts";
import { feed } from "../domain/vocabulary.ts";
import { stamp } from "../support/batches.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { logOf } from "./reading.ts";
import { irena, madridOn, send } from "./setting.ts";

const STREAM = "vitae/madrid/irena";
const GAIN = { type: "BloodGained", points: 0, surplus: 1 };

describe.each(stores)("on $name", (store) => {
  it.each([
    ["of a newer format", GAIN, 4, "(BloodGained) is of format 4"],
    ["of an unknown type", { type: "Staked" }, 3, "(Staked) does not decode"],
    ["with an unknown field", { ...GAIN, vintage: 1999 }, 3, "(BloodGained) does not decode"],
  ])("an event %s is named by every reader, and skipped by none", async (_, event, schema, words) => {
    const { ledger } = await madridOn(store);
    const [head] = await logOf(ledger).readStream(STREAM, 0, 1);
    const [made] = chain(STREAM, head, { ...stamp(2), recordedAt: "9000" }, [event]);
    const stored = { ...made, envelope: made.envelope.replace('"schema":3', `"schema":${schema}`) };
    await logOf(ledger).append([{ batch: [{ ...stored, hash: hashOf(stored, head.hash) }], follows: head.hash }]);

    const naming = expect.stringContaining(`event 1 of ${STREAM} ${words}`);
    expect(await send(ledger, irena(feed(1)))).toMatchObject({ code: "unavailable", detail: naming });
    for (const read of [
      () => ledger.audit("madrid"),
      () => ledger.rebuild(),
      () => ledger.backup(join(scratch(), "archive")),
    ]) {
      await expect(read()).rejects.toMatchObject({ code: "unavailable", message: naming });
    }
    expect((await ledger.verify()).fault).toMatchObject({ character: "irena", entry: 2, detail: naming });
  });
});
