import { describe, expect, it } from "vitest";
import { change, feed, heal, hit, rule, spend } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow } from "./reading.ts";
import { irena, madrid, madridOn, register, send, setClock } from "./setting.ts";

const tableAt = async (ledger, at, options = {}) =>
  (await ledger.table("madrid", { at, ...options })).map((sheet) => `${sheet.character}:${drawn(sheet)}`);

describe.each(stores)("the past on $name", (store) => {
  it("has a whole table after an entry and at the end of a session", async () => {
    const { ledger } = await madridOn(store, irena(hit(1, "lethal")), ...on("rafael", hit(2, "bashing")));
    await play(
      ledger,
      { type: "StartSession" },
      register("Ana"),
      ...on("rafael", change({ retired: true })),
      irena(heal(1)),
    );
    expect(await tableAt(ledger, "Irena#1")).toEqual(["irena:"]);
    expect(await tableAt(ledger, "irena#2")).toEqual(["irena:L", "rafael:"]);
    expect(await tableAt(ledger, "session:1")).toEqual(["irena:L", "rafael:BB"]);
    expect(await tableAt(ledger, "session:2")).toEqual(["irena:", "ana:"]);
    expect(await tableAt(ledger, undefined, { retired: true })).toEqual(["irena:", "rafael:BB", "ana:"]);
  });

  it("says of each box which hit filled it, who entered that and when", async () => {
    const { ledger, another } = await madridOn(store, register("Ana", { track: { bashing: 6 } }));
    await play(
      await another({ actor: "Marta" }),
      ...on("ana", hit(2, "lethal", { source: "axe", attacker: "Rafael" })),
    );
    await play(ledger, ...on("ana", rule(2, "upgrade")));
    const [opening, blow] = await everyRow(ledger, "audit", { character: "ana" });
    const marta = {
      damage: "lethal",
      entry: 2,
      actor: "Marta",
      recordedAt: blow.recordedAt,
      source: "axe",
      attacker: "Rafael",
    };
    const owner = { damage: "bashing", entry: 1, actor: "owner", recordedAt: opening.recordedAt, source: null };
    expect(await ledger.boxes("madrid", "ana")).toMatchObject([marta, marta, ...Array(5).fill(owner)]);
    expect(await ledger.boxes("madrid", "ana", { at: "ana#1" })).toMatchObject(Array(6).fill(owner));
  });

  it("is replayed with each command, its events and the sheets on either side", async () => {
    const { ledger } = await madridOn(store);
    const first = await play(ledger, irena(hit(2, "lethal")));
    await play(ledger, ...on("rafael", feed(1)));
    const second = await play(ledger, irena(heal(1, { turn: "1" })));
    const steps = await everyRow(ledger, "replay", { session: 1, limit: 2 });
    expect(steps).toHaveLength(3);
    expect(steps[2]).toMatchObject({ command: heal(1, { turn: "1" }), events: second.events });
    expect([steps[2].before, steps[2].after]).toEqual([first.sheet, second.sheet]);
    expect(await everyRow(ledger, "replay", { session: 1, order: "desc" })).toEqual(steps.toReversed());
  });
});

it("goes by the time of recording, not the time claimed", async () => {
  setClock("2030-01-10T12:00:00Z");
  const { ledger } = await madrid();
  setClock("2030-01-20T12:00:00Z");
  await play(ledger, irena(hit(1, "lethal", { occurredAt: "2030-01-01" })));
  expect(await tableAt(ledger, "2030-01-05")).toEqual([]);
  expect(await tableAt(ledger, "2030-01-20T12:59:59.999+01:00")).toEqual(["irena:", "rafael:"]);
  expect(await tableAt(ledger, "2030-01-20T13:00+01:00")).toEqual(["irena:L", "rafael:"]);
});

it("has every sheet of a long stream with many open cases", async () => {
  const { ledger } = await madrid();
  const cycle = [hit(3, "lethal"), spend(1, { override: "test" }), feed(1)];
  const answers = await Promise.all(Array.from({ length: 140 }, (_, n) => send(ledger, irena(cycle[n % 3]))));
  for (const { sheet } of answers) {
    const past = await ledger.sheet("madrid", "irena", { at: `irena#${sheet.entry}` });
    expect(JSON.stringify(past)).toBe(JSON.stringify(sheet));
  }
});

it("refuses a point that is none", async () => {
  const { ledger } = await madrid();
  const codeAt = (at, character = "irena") => ledger.sheet("madrid", character, { at }).catch(({ code }) => code);
  for (const at of ["irena#0", "irena#2", "nobody#1", "session:9", "1999-01-01"])
    expect(await codeAt(at)).toBe("not-found");
  for (const at of ["yesterday", "irena#", "2030-02-30", "", 5]) expect(await codeAt(at)).toBe("invalid");
  expect(await codeAt("irena#1", "rafael")).toBe("not-found");
});
