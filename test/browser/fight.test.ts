import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import {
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
  await press(storyteller, "New fight");
  await textOf(player.locator("output")).toBe("Turn 1");
  await type(player, "irena heal");
  await type(player, "irena heal");
  await textOf(player.getByRole("alert")).toContain("That would pass the limit");
  await press(player, "Blood of Irena");
  await countOf(dialog(player).getByRole("checkbox")).toBe(0);
  await press(player, "Close");
  await countOf(player.getByRole("button", { name: /Next turn|in turn|Out of combat/ })).toBe(0);
  await tap(storyteller, "Next turn");
  await textOf(player.locator("output")).toBe("Turn 2");
  await press(player, "Spend it in turn 2");
  await marksOn(card(player, "Irena")).toBe("//");

  await press(storyteller, "Previous turn");
  await textOf(player.locator("output")).toBe("Turn 1");
  await type(player, "irena heal");
  await player.getByRole("alert").waitFor();
  await press(storyteller, "New fight");
  await press(player, "Spend it in turn 1");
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

it("shows ten cards whole on a laptop, however they fall into the two groups", async () => {
  const more = ["Tomás Ferro", "Odile Marchetti", "Wren Okafor", "Pilar Roig", "Íñigo Núñez"];
  const ledger = await serve(
    ...[...MADRID, ...more.map((name) => register(name, { willpower: 6 }))],
    ...[1, 2, 3].map((nth) => register(`Thug ${nth}`, { npc: true })),
    ...[{ type: "SetTurn", turn: 1 }, hit("irena", 4, "lethal")],
  );
  const page = await visit(ledger.link, { viewport: { width: 1366, height: 768 } });
  await countOf(page.getByRole("article")).toBe(10);
  const last = await card(page, "Thug 3").boundingBox();
  expect(last.y + last.height).toBeLessThanOrEqual((await page.getByRole("contentinfo").boundingBox()).y);
});

it("undoes a player's own action whole, and offers a Storyteller their own first", async () => {
  const ledger = await serve(...MADRID, register("Tom"), hit("rafael", 1, "lethal"));
  const storyteller = await visit(ledger.link);
  const player = await visit(await ledger.invite({ name: "Ana", role: "player", characters: ["irena", "tom"] }));
  await type(player, "hit irena,tom 1 bashing");
  await marksOn(storyteller.getByRole("article")).toBe("//X");
  await press(storyteller, "Undo the table's latest");
  await textOf(dialog(storyteller)).toMatch(/Irena took 1 bashing; Tom took 1 bashing.*Ana entered it/);
  await textOf(storyteller.locator("#undoable")).toBe("Rafael took 1 lethal");
  await press(player, "Undo");
  await marksOn(storyteller.locator("article")).toBe("X");
});

it("records nothing by a second tap on whatever the first has opened, however slow", async () => {
  const ledger = await serve(...MADRID, hit("irena", 2, "lethal"), hit("irena", 1, "bashing"), { type: "UndoLatest" });
  const page = await visit(ledger.link, PHONE);
  const input = await page.context().newCDPSession(page);
  // The taps carry their own times, so that a busy machine cannot stretch the gap.
  const touch = async ({ x, y }, timestamp) => {
    for (const type of ["mousePressed", "mouseReleased"])
      await input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1, timestamp });
  };
  for (const name of ["Session 1", "Irena"]) await press(page, name);
  // Wherever the dialog's buttons lie, a click that is let through is counted.
  await page.evaluate(() => document.addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1)));
  const openers = ["Hit Irena", "Blood of Irena", "More for Irena", "Dice", "New night", "End session", "Redo"];
  let [clock, meant] = [Date.now() / 1000 + 60, 0];
  for (const name of openers) {
    for (const gap of [0.12, 0.42, 0.49, 0.64]) {
      await page.getByRole("button", { name, exact: true }).click({ trial: true });
      const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
      const at = { x: x + width / 2, y: y + height / 2 };
      await touch(at, (clock += 2));
      await dialog(page).waitFor();
      await touch({ x: at.x - 20, y: at.y - 20 }, clock + gap);
      expect([name, gap, await page.evaluate(() => window.clicks)]).toEqual([name, gap, ++meant]);
      await page.keyboard.press("Escape");
    }
  }
  expect(await ledger.entries({ character: "irena" })).toHaveLength(4);
});

it("repeats a usual spend in two taps, shows it against the limit, and takes a due status off in one", async () => {
  const irena = (command) => ({ character: "irena", ...command });
  const ledger = await serve(
    ...[...MADRID, irena({ type: "ChangeCharacter", generation: 9 }), hit("irena", 1, "aggravated")],
    ...[irena({ type: "SpendBlood", points: 2, purpose: "Obtenebration" }), irena({ type: "GainBlood", points: 1 })],
    { type: "StartNight", nights: 3 },
  );
  const page = await visit(ledger.link);
  await textOf(card(page, "Irena")).toMatch(/aggravated3, 3 nights ago.*fed 3 nights ago/);
  await press(page, "New fight");
  await press(page, "Fight 1");
  await fill(page, { Title: "The docks" });
  await press(page, "Save");
  await page.getByText("Fight 1, The docks").waitFor();
  await press(page, "Blood of Irena");
  await press(page, "Spend 1 on Obtenebration");
  await textOf(card(page, "Irena")).toContain("1 of 2 this turn");

  await type(page, "irena status blinded turns 1");
  await textOf(card(page, "Irena")).toContain("blinded: 1 turn left");
  await press(page, "End session");
  await textOf(dialog(page)).toContain("Irena still has the status blinded.");
  await press(page, "Close");
  await press(page, "Next turn");
  await textOf(card(page, "Irena")).toContain("0 of 2 this turn");
  await press(page, "blinded is due: take it off");
  await textOf(card(page, "Irena")).not.toContain("blinded");
});
