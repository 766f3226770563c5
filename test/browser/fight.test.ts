import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import {
  button,
  card,
  countOf,
  dialog,
  field,
  fill,
  follow,
  LAPTOP,
  marksOn,
  PHONE,
  press,
  tap,
  textOf,
  type,
  visit,
} from "./page.ts";
import { hit, serve } from "./server.ts";

const register = (name, more = {}) => ({ type: "RegisterCharacter", name, ...more });

it("shows eight characters and an open case on a phone's first screen", async () => {
  const more = ["Tomás Ferro", "Odile Marchetti", "Wren Okafor", "Pilar Roig", "Íñigo Núñez", "Amparo"];
  const ledger = await serve(
    ...MADRID,
    ...more.map((name) => register(name)),
    hit("irena", 4, "lethal"),
    hit("rafael", 9, "lethal"),
  );
  const page = await visit(ledger.link, { ...PHONE, viewport: { width: 380, height: 700 } });
  await countOf(page.getByRole("article")).toBe(8);
  const last = await card(page, "Rafael").boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual((await page.getByRole("contentinfo").boundingBox()).y);
  await textOf(card(page, "Irena")).toContain("Penalty−2Blood10/10");

  await press(page, "Hit Irena");
  await tap(page, "1 aggravated");
  await marksOn(card(page, "Irena")).toBe("*XXXX");
  await tap(page, "Rafael: 2 lethal past the last box");
  await page.getByRole("button", { name: /^Torpor/ }).click();
  await textOf(card(page, "Rafael")).toContain("in torpor");
});

it("hits several, each with their own amount, and takes it all back with one Undo", async () => {
  const page = await visit((await serve(...MADRID, register("Tom"))).link);
  await press(page, "Hit Irena");
  await fill(page, { Source: "grenade" });
  await press(page, "Hit several");
  await field(page, "Bashing").check();
  for (const name of ["Irena", "Rafael", "Rafael"]) await press(page, `One more on ${name}`);
  await press(page, "Record 2 hits");
  await marksOn(card(page, "Rafael")).toBe("//");
  await marksOn(card(page, "Irena")).toBe("/");
  await textOf(page.locator("#undoable")).toMatch(/^(?=.*Irena took 1 bashing \(grenade\))(?=.*Rafael took 2 bashing)/);
  await press(page, "Undo");
  await marksOn(page.getByRole("article")).toBe("");
});

it.each([LAPTOP, PHONE])(
  "shows statuses, Willpower, an empty pool and which of two namesakes is which",
  async (device) => {
    const ledger = await serve(
      ...[...MADRID, register("Tom", { willpower: 6, blood: 0 })],
      { type: "SpendWillpower", character: "tom", points: 2 },
      { type: "SetStatus", character: "tom", status: "blinded", on: true },
      { type: "ChangeCharacter", character: "rafael", name: "Irena" },
    );
    const page = await visit(ledger.link, device);
    await textOf(card(page, "Tom")).toMatch(/WP 4blindedno blood left|blindedno blood left.*Willpower4\/6/);
    await textOf(card(page, "Irena (irena)")).not.toMatch(/WP|Willpower|no blood/);
    await press(page, "Hit Irena (rafael)");
    await tap(page, "1 lethal");
    await marksOn(card(page, "Irena (rafael)")).toBe("X");
  },
);

it("shares the Storyteller's turn with a player, whose spends add up under it", async () => {
  const ledger = await serve(...MADRID, hit("irena", 4, "bashing"));
  const storyteller = await visit(ledger.link);
  const player = await visit(await ledger.invite({ name: "Ana", role: "player", characters: ["irena"] }));
  await type(player, "irena heal");
  await type(player, "irena heal");
  await button(player, "Out of combat: over several turns").waitFor();
  await countOf(player.getByRole("button", { name: /Next turn|in turn/ })).toBe(0);
  await press(storyteller, "Next turn");
  await textOf(player.locator("output")).toBe("Turn 2");
  await press(player, "Spend it in turn 2");
  await marksOn(card(player, "Irena")).toBe("//");

  await press(storyteller, "New fight");
  await textOf(player.locator("output")).toBe("Turn 1");
  await type(player, "irena heal");
  await marksOn(card(player, "Irena")).toBe("/");
});

it("keeps a retired character's open case on the table, until it is ruled on", async () => {
  const ledger = await serve(...MADRID, hit("rafael", 9, "lethal"), {
    type: "ChangeCharacter",
    character: "rafael",
    retired: true,
  });
  const page = await visit(ledger.link);
  await page.getByRole("button", { name: /^Dismiss/ }).click();
  await expect.poll(async () => (await ledger.sheet("rafael")).openCases).toEqual([]);
});

it("guesses no damage type from the first word of a source", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await type(page, "irena 2 a knife");
  expect(await field(page, "Type an entry").inputValue()).toBe("irena 2 a knife");
  await type(page, "irena 1 l a knife");
  await marksOn(card(page, "Irena")).toBe("X");
});

it("closes a dialog on Back, and adds no step to the way back", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await follow(page, "History");
  await follow(page, "Table");
  await press(page, "Hit Irena");
  await page.goBack();
  await countOf(dialog(page)).toBe(0);
  await textOf(page.getByRole("heading", { level: 1 })).toBe("Table");
  await press(page, "Hit Irena");
  await press(page, "Close");
  await page.goBack();
  await textOf(page.getByRole("heading", { level: 1 })).toBe("History");
});

it("keeps the worksheet's numbers while the dice pool is in use", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await press(page, "Dice");
  await fill(page, { "Attack successes": "4" });
  await field(page, "Dice pool").check();
  await field(page, "Exchange").check();
  expect(await field(page, "Attack successes").inputValue()).toBe("4");
});

it("fits the tabs at 360 px in Spanish with large text", async () => {
  const page = await visit((await serve(...MADRID)).link, { ...PHONE, locale: "es-ES" });
  await card(page, "Irena").waitFor();
  await page.evaluate(() => (document.documentElement.style.fontSize = "150%"));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
