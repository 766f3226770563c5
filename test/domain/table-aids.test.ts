import { describe, expect, it } from "vitest";
import { DicePool, dicePool, exchange, ExchangeInput, Modifier, Worksheet } from "../../domain/table-aids.ts";
import { given } from "./scenario.ts";
import { become, hit, ignorePain, vampire } from "./vocabulary.ts";

describe("a dice pool", () => {
  const wounded = () => given(vampire(), hit(4, "lethal"));

  it("adds the named modifiers to the base", () => {
    const modifiers = [
      { name: "aim", dice: 2 },
      { name: "darkness", dice: -1 },
    ];
    const pool = dicePool({ base: 5, modifiers });
    expect(pool).toEqual({ base: 5, modifiers, penalty: null, canAct: true, dice: 6 });
    expect(DicePool.is(pool)).toBe(true);
  });

  it("adds the effective penalty only when asked", () => {
    expect(dicePool({ base: 5 }, wounded().sheet)).toEqual({
      base: 5,
      modifiers: [],
      penalty: null,
      canAct: true,
      dice: 5,
    });
    expect(dicePool({ base: 5, penalty: true }, wounded().sheet)).toMatchObject({ penalty: -2, dice: 3 });
    expect(dicePool({ base: 5, penalty: true }, wounded().and(ignorePain(true)).sheet)).toMatchObject({
      penalty: 0,
      dice: 5,
    });
    expect(dicePool({ base: 5, penalty: true })).toMatchObject({ penalty: null, dice: 5 });
  });

  it("never falls below 0", () => {
    expect(dicePool({ base: 1, penalty: true }, wounded().sheet).dice).toBe(0);
  });

  it.each([hit(3, "lethal"), become("torpor")])("gives no number for one who cannot act after $type", (fall) => {
    expect(dicePool({ base: 5 }, wounded().and(fall).sheet)).toMatchObject({ canAct: false, dice: null });
  });

  it("takes modifiers of either sign, within the limit", () => {
    expect([-1001, -1000, 1000, 1001].filter((dice) => Modifier.is({ name: "aim", dice }))).toEqual([-1000, 1000]);
  });
});

describe("an exchange", () => {
  it("shows each step from attack to levels", () => {
    const rolled = { damage: "lethal", weaponDice: 4, attack: 2, defence: 1, damageRolled: 3, soak: 2 };
    const worksheet = exchange(rolled);
    expect(worksheet).toEqual({
      ...rolled,
      netAttack: 1,
      innateSoak: "stamina+fortitude",
      afterSoak: 1,
      halved: false,
      levels: 1,
    });
    expect([ExchangeInput.is(rolled), Worksheet.is(worksheet)]).toEqual([true, true]);
  });

  it.each([2, 3])("does no damage when 2 attack successes meet %i of defence", (defence) => {
    expect(exchange({ damage: "lethal", attack: 2, defence, damageRolled: 3 })).toMatchObject({
      netAttack: 0,
      levels: 0,
    });
  });

  it("gets nothing from extra attack successes", () => {
    expect(exchange({ damage: "lethal", attack: 6, weaponDice: 4, damageRolled: 2 })).toMatchObject({
      weaponDice: 4,
      levels: 2,
    });
    expect(exchange({ damage: "lethal", attack: 6 })).toMatchObject({ weaponDice: null, levels: 0 });
  });

  it("accepts any soak, down to no damage", () => {
    expect(exchange({ kind: "mortal", damage: "aggravated", attack: 1, damageRolled: 2, soak: 3 }).levels).toBe(0);
  });

  it.each([
    ["vampire", "bashing", true, 1],
    ["vampire", "bashing", false, 3],
    ["vampire", "bashing", undefined, 3],
    ["vampire", "lethal", true, 3],
    ["vampire", "aggravated", true, 3],
    ["ghoul", "bashing", true, 3],
    ["mortal", "bashing", true, 3],
  ])("leaves a %s, of 3 %s after soak with halve %s, %i", (kind, damage, halve, levels) => {
    expect(exchange({ kind, damage, halve, attack: 1, damageRolled: 5, soak: 2 })).toMatchObject({
      afterSoak: 3,
      halved: levels < 3,
      levels,
    });
  });

  it.each([
    ["mortal", ["stamina", "none", "none"]],
    ["vampire", ["stamina+fortitude", "stamina+fortitude", "fortitude"]],
    ["ghoul", ["storyteller", "storyteller", "storyteller"]],
  ])("names a %s's innate soak against bashing, lethal and aggravated", (kind, pools) => {
    const worksheets = ["bashing", "lethal", "aggravated"].map((damage) => exchange({ kind, damage, attack: 1 }));
    expect(worksheets.map(({ innateSoak }) => innateSoak)).toEqual(pools);
    expect(worksheets.every(Worksheet.is)).toBe(true);
  });
});
