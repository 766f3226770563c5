import { expect, it } from "vitest";
import { hit, ignorePain } from "../domain/vocabulary.ts";
import { play } from "../support/ledger.ts";
import { storedEvents } from "./reading.ts";
import { irena, madrid, register } from "./setting.ts";

const IRENA = { chronicle: "madrid", character: "Irena" };
const PUNCH = { damage: "bashing", attack: 3, defence: 1, damageRolled: 5, soak: 2 };

it("adds a character's effective penalty to a pool only on request", async () => {
  const { ledger } = await madrid(irena(hit(4, "lethal")));
  const pool = (fields) => ledger.dicePool({ ...IRENA, base: 5, modifiers: [{ name: "aim", dice: 1 }], ...fields });
  expect([(await pool({})).dice, (await pool({ penalty: true })).dice]).toEqual([6, 4]);
  expect((await pool({ penalty: true, base: 0 })).dice).toBe(0);
  await play(ledger, irena(ignorePain(true)));
  expect((await pool({ penalty: true })).dice).toBe(6);
  await play(ledger, irena(hit(3, "lethal")));
  expect(await pool({})).toMatchObject({ canAct: false, dice: null });
});

it("ends a worksheet with a hit that carries its arithmetic, and writes nothing", async () => {
  const { ledger } = await madrid();
  const before = await storedEvents(ledger);
  const { command, steps, card } = await ledger.exchange({ ...IRENA, ...PUNCH, halve: true, attacker: "Rafael" });
  expect(steps).toEqual([
    "Attack 3 - defence 1 = 2",
    "Damage 5 - soak 2 = 3",
    "Halved, rounding down = 1",
    "Result: 1 bashing",
  ]);
  expect(command).toEqual(
    irena(hit(1, "bashing", { chronicle: "madrid", attacker: "Rafael", note: steps.join("; ") })),
  );
  expect(card[0]).toContain("Initiative");
  expect(await storedEvents(ledger)).toEqual(before);
});

it("takes the kind from the sheet, and the language from the ledger", async () => {
  const spanish = await (await madrid(register("Pilar", { kind: "mortal" }))).another({ lang: "es" });
  const worksheet = await spanish.exchange({ ...IRENA, character: "pilar", ...PUNCH, halve: true });
  expect(worksheet).toMatchObject({ innateSoak: "stamina", halved: false, levels: 3 });
  expect(worksheet.steps.at(-1)).toBe("Resultado: 3 contundentes");
});

it("offers no hit for a miss, or without a character", async () => {
  const { ledger } = await madrid();
  expect(await ledger.exchange({ ...IRENA, ...PUNCH, defence: 3 })).toMatchObject({ levels: 0, command: null });
  expect(await ledger.exchange(PUNCH)).toMatchObject({ levels: 3, command: null });
});

it("refuses a request that lacks whom it is about", async () => {
  const { ledger } = await madrid();
  for (const [request, code] of [
    [{ base: 3, penalty: true }, "invalid"],
    [{ base: 3, character: "irena" }, "invalid"],
    [{ base: 3, ...IRENA, character: "nobody" }, "not-found"],
  ]) {
    await expect(ledger.dicePool(request)).rejects.toMatchObject({ code });
  }
});
