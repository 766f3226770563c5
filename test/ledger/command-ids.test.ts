import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { feed, heal, hit, revert } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, repeatOf, storedEvents, withoutNotices } from "./reading.ts";
import { irena, madrid, madridOn, register, send } from "./setting.ts";

const SHOT = irena(hit(1, "lethal", { id: "shot" }));

const EVERY_KIND = [
  { type: "CreateChronicle", name: "Lisboa", chronicle: "lisboa" },
  { type: "SetHouseRules", wakingBloodCost: 2 },
  register("Ana"),
  irena(hit(9, "lethal")),
  { type: "StartSession" },
  { type: "StartNight" },
  { type: "UndoLatest" },
  irena({ type: "MoveHit", to: "ana" }),
  { type: "RecordTogether", commands: [irena(hit(1, "bashing")), irena(revert()), register("Beto")] },
  { type: "UndoLatest" },
  { type: "RedoLatest" },
  irena({ type: "Retcon", entry: 1, after: true, with: { type: "IgnorePain", on: true } }),
  { type: "EndSession" },
  ...on("ana", revert(), { type: "ReinstateEntry" }),
].map((command, n) => ({ ...command, id: `id-${n}` }));

describe.each(stores)("a command id on $name", (store) => {
  it("gives every kind of command its first answer again: later, elsewhere and after a restart", async () => {
    const { ledger, another, restart } = await madridOn(store);
    const answers = [];
    for (const command of EVERY_KIND) answers.push(await play(ledger, command));
    const stored = await storedEvents(ledger);
    for (const reach of [() => ledger, another, restart]) {
      const again = await reach();
      for (const [n, command] of EVERY_KIND.entries()) expect(await send(again, command)).toEqual(repeatOf(answers[n]));
      expect(await storedEvents(again)).toEqual(stored);
    }
  });

  it("makes one entry when it reaches two ledgers at once", async () => {
    const { ledger, another } = await madridOn(store);
    const other = await another();
    const answers = await Promise.all([ledger, other, ledger, other].map((each) => send(each, SHOT)));
    expect(answers.map(withoutNotices)).toEqual(Array(4).fill(withoutNotices(answers[0])));
    expect(answers.filter(({ notices }) => notices)).toHaveLength(3);
    expect((await other.sheet("madrid", "irena")).entry).toBe(2);
  });

  it("is id-reused with another body, also after a restart", async () => {
    const { ledger, restart } = await madridOn(store, SHOT);
    expect((await send(ledger, { ...SHOT, levels: 2 })).code).toBe("id-reused");
    expect((await send(await restart(), { ...SHOT, note: "again" })).code).toBe("id-reused");
  });

  it("belongs to one stream and one actor", async () => {
    const { ledger, another } = await madridOn(store, SHOT);
    expect(drawn((await play(ledger, { ...SHOT, character: "rafael" })).sheet)).toBe("L");
    expect(drawn((await play(await another({ actor: "Marta" }), SHOT)).sheet)).toBe("LL");
  });

  it("is not used up by a refusal or a preview", async () => {
    const { ledger } = await madridOn(store);
    const mend = irena(heal(1, { id: "mend" }));
    expect((await send(ledger, mend)).code).toBe("nothing-to-heal");
    await send(ledger, { ...SHOT, levels: 5 }, { dryRun: true });
    expect((await play(ledger, SHOT, mend)).sheet).toMatchObject({ entry: 3, blood: { current: 9 } });
  });
});

it("knows a retry whatever the order of its fields or the spelling of its character", async () => {
  const { ledger } = await madrid();
  const first = await play(ledger, SHOT);
  const reordered = Object.fromEntries(Object.entries({ ...SHOT, character: "IRENA", note: undefined }).reverse());
  expect(await send(ledger, reordered)).toEqual(repeatOf(first));
});

it("answers with an id of its own making, which serves for a retry", async () => {
  const { ledger } = await madrid();
  const first = await play(ledger, irena(hit(1, "lethal")));
  expect(await send(ledger, { ...SHOT, id: first.id })).toEqual(repeatOf(first));
});

it("remembers an id far back in a long stream, even without the views", async () => {
  const { ledger, options } = await madrid();
  const first = await play(ledger, SHOT);
  await Promise.all(Array.from({ length: 300 }, () => send(ledger, irena(feed(1)))));
  expect(await send(ledger, SHOT)).toEqual(repeatOf(first));
  await ledger.close();
  rmSync(join(options.data, "views.db"));
  expect(await send(await open(options), SHOT)).toEqual(repeatOf(first));
});
