import { describe, expect, it } from "vitest";
import { openLedger } from "../../api/index.ts";
import { change, heal, hit, rest } from "../domain/vocabulary.ts";
import { on, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { drawn, everyRow, storedEvents } from "./reading.ts";
import { irena, madrid, madridOn, register, send, setClock } from "./setting.ts";

describe.each(stores)("a command on $name", (store) => {
  it("finds a character by any spelling of any name that they have had", async () => {
    const { ledger } = await madridOn(store, register("Íñigo Núñez"), ...on("INIGO nunez", change({ name: "El Cid" })));
    await play(ledger, ...["íñigo-núñez", "el cid"].map((character) => ({ character, ...hit(1, "lethal") })));
    expect(await ledger.sheet("MADRID", "El Cid")).toMatchObject({ character: "inigo-nunez", track: { lethal: 2 } });
  });

  it("keeps apart ids that a plain join would confuse", async () => {
    const { ledger } = await madridOn(
      store,
      ...["a-b", "a"].map((id) => ({ type: "CreateChronicle", name: id, chronicle: id })),
    );
    await play(ledger, register("c", { chronicle: "a-b", blood: 1 }), register("b-c", { chronicle: "a", blood: 2 }));
    expect(await ledger.table("a-b")).toMatchObject([{ blood: { current: 1 } }]);
    expect(await ledger.table("a")).toMatchObject([{ blood: { current: 2 } }]);
  });

  it("keeps any text as it was given", async () => {
    const note = 'a\u0000b "c" \\ \n\u2028 🦇 é e\u0301 \ufeff\uffff';
    const { ledger } = await madridOn(store, irena(hit(1, "lethal", { note, source: note })));
    expect((await ledger.audit("madrid", { entry: 2 })).rows).toMatchObject([{ note, events: [{ source: note }] }]);
    expect(await ledger.boxes("madrid", "irena")).toMatchObject([{ source: note }]);
    expect((await ledger.verify()).ok).toBe(true);
  });

  it("leaves earlier entries alone when the house rules or a generation change", async () => {
    const history = [...on("irena", hit(2, "aggravated"), rest(1, "aggravated")), { type: "StartNight" }];
    const { ledger } = await madridOn(store, ...history);
    const before = await everyRow(ledger, "replay");
    await play(ledger, { type: "SetHouseRules", aggravatedBloodCost: 1, wakingBloodCost: 2 });
    await play(ledger, ...on("irena", change({ generation: 5 }), rest(1, "aggravated")), { type: "StartNight" });
    await ledger.rebuild();
    const after = await everyRow(ledger, "replay");
    expect(after.slice(0, before.length)).toEqual(before);
    expect(after.slice(2).map((step) => step.after.blood.current)).toEqual([10, 5, 4, 4, 3, 1]);
  });
});

describe("a refusal", () => {
  it.each([
    ["invalid", irena(hit(-1, "lethal")), /levels/],
    ["invalid", irena(hit(1.5, "lethal")), /levels/],
    ["invalid", irena(hit(1e21, "lethal")), /levels/],
    ["invalid", irena(hit(1, "lethal", { sorce: "knife" })), /sorce/],
    ["invalid", irena(hit(1, "lethal", { actor: "someone else" })), /actor/],
    ["invalid", irena({ type: "PayWakingCost", night: 1, due: 1 }), /type/],
    ["invalid", register("???"), /no letter or digit/],
    ["not-found", { character: "Irina", ...heal(1) }, /Did you mean irena\?/],
    ["not-found", irena({ ...heal(1), chronicle: "madird" }), /Did you mean madrid\?/],
    ["not-found", register("Ana", { chronicle: "paris" }), /Create it first/],
    ["already-exists", register("IRENA"), /Irena/],
    ["already-exists", { type: "CreateChronicle", name: "Madrid" }, /Madrid/],
    ["conflict", irena(hit(1, "lethal", { expectedEntry: 2 })), /1/],
  ])("as %s says why and writes nothing: %j", async (code, command, detail) => {
    const { ledger } = await madrid();
    const before = await storedEvents(ledger);
    expect(await send(ledger, command)).toMatchObject({ ok: false, code, detail: expect.stringMatching(detail) });
    expect(await storedEvents(ledger)).toEqual(before);
  });

  it("answers what is no command at all", async () => {
    const { ledger } = await madrid();
    for (const input of [undefined, null, 3, "hit", [], {}]) expect((await ledger.execute(input)).code).toBe("invalid");
  });

  it("is in the ledger's language", async () => {
    const spanish = await (await madrid()).another({ lang: "es" });
    expect((await send(spanish, { character: "nadie", ...heal(1) })).detail).toContain("No existe el personaje");
    await expect(spanish.table("paris")).rejects.toThrow("No existe la crónica");
  });
});

it("takes a command as it stood when it was sent", async () => {
  const { ledger } = await madrid();
  const command = { chronicle: "madrid", ...irena(hit(1, "lethal")) };
  const first = ledger.execute(command);
  command.damage = "bashing";
  const second = ledger.execute(command);
  command.levels = -5;
  expect((await Promise.all([first, second])).map(({ sheet }) => drawn(sheet))).toEqual(["L", "LB"]);
});

it("never lets the recorded time fall within a stream", async () => {
  setClock("2030-01-02T00:00:00Z");
  const { ledger } = await madrid();
  setClock("2030-01-01T00:00:00Z");
  await play(ledger, irena(hit(1, "lethal", { occurredAt: "1999-10-31T23:30+01:00" })));
  expect((await ledger.audit("madrid", { entry: 2 })).rows).toMatchObject([
    { recordedAt: "2030-01-02T00:00:00.000Z", occurredAt: "1999-10-31T22:30:00.000Z" },
  ]);
});

it("refuses an option that it does not know", async () => {
  await expect(openLedger({ data: scratch(), language: "es" })).rejects.toMatchObject({ code: "invalid" });
});

it("is unavailable once closed", async () => {
  const { ledger } = await madrid();
  await ledger.close();
  expect((await send(ledger, irena(hit(1, "lethal")))).code).toBe("unavailable");
  await expect(ledger.table("madrid")).rejects.toMatchObject({ name: "LedgerError", code: "unavailable" });
});
