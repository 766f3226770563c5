import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { card, countOf, field, fill, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const entries = (page) => page.locator(".entry");

it("leads from a box to its hit, corrects it in place, and links the two entries", async () => {
  const ledger = await serve(...MADRID, hit("irena", 3, "bashing", { source: "fists" }), hit("irena", 1, "lethal"));
  const page = await visit(ledger.link);
  await card(page, "Irena")
    .getByRole("link", { name: /^Wounded/ })
    .click();
  await textOf(entries(page)).toContain("#2 took 3 bashing (fists)");
  await marksOn(entries(page).locator(".after")).toBe("///");

  await fill(page, { Levels: "1", Reason: "not halved" });
  await marksOn(page.locator(".preview")).toBe("X/");
  await press(page, "Correct");
  await textOf(entries(page).locator("s")).toBe("took 3 bashing (fists)");

  await follow(page, "Taken back by #4");
  await textOf(entries(page)).toContain("took back #2 (not halved); took 1 bashing (fists)");
  await marksOn(entries(page).locator(".before")).toBe("X///");
  await marksOn(entries(page).locator(".after")).toBe("X/");
  await countOf(page.getByRole("link", { name: "Takes back #2" })).toBe(1);
});

it.each([
  ["a hit that overflowed", { type: "ApplyDamage", levels: 9, damage: "lethal", attacker: "Rafael" }, "Levels", "9"],
  ["a heal", { type: "SpendBloodToHeal", points: 3, spread: true }, "Blood points", "3"],
  ["a spend", { type: "SpendBlood", points: 2, purpose: "Celerity", override: "why not" }, "Blood points", "2"],
  ["a feeding with a surplus", { type: "GainBlood", points: 4 }, "Blood points", "4"],
  ["a recovery", { type: "GrantRecovery", damage: "bashing", levels: 3, reason: "rest", blood: 1 }, "Levels", "3"],
])("starts a correction of %s from what was entered", async (_what, command, label, entered) => {
  const ledger = await serve(...MADRID, hit("irena", 3, "bashing"), { character: "irena", ...command });
  const page = await visit(ledger.link);
  await follow(page, "History");
  await press(page, "Details of Irena #3");
  expect(await field(page, label).inputValue()).toBe(entered);
  await fill(page, { [label]: "2" });
  await press(page, "Correct");

  await press(page, "Details of Irena #4");
  expect(await field(page, label).inputValue()).toBe("2");
  const [correction] = await ledger.entries({ character: "irena", entry: 4 });
  // The form leaves out what the ledger carries over by itself.
  const { attacker, blood, ...sent } = command;
  expect(correction.command.with).toEqual({ ...sent, ["levels" in command ? "levels" : "points"]: 2 });
  if (attacker) expect(correction.events).toContainEqual(expect.objectContaining({ type: "DamageApplied", attacker }));
  if (blood) expect(correction.after.blood).toBe(10 - blood);
});

it("moves a hit to the one who took it", async () => {
  const ledger = await serve(...MADRID, hit("irena", 2, "lethal"));
  const page = await visit(ledger.link);
  await follow(page, "History");
  await press(page, "Details of Irena #2");
  await field(page, "Move").check();
  await field(page, "It really hit").selectOption("Rafael");
  await press(page, "Move");
  await countOf(page.getByRole("link", { name: "See Rafael #2" })).toBe(1);
  await follow(page, "Table");
  await marksOn(card(page, "Rafael")).toBe("XX");
  await marksOn(card(page, "Irena")).toBe("");
});

it("filters the audit, and keeps the filter in the address", async () => {
  const fire = hit("irena", 1, "aggravated", { source: "fire", occurredAt: "2024-03-09T23:30:00Z" });
  const ledger = await serve(...MADRID, fire, hit("irena", 1, "lethal"), hit("rafael", 1, "lethal"));
  const page = await visit(ledger.link, { timezoneId: "Europe/Madrid" });
  await follow(page, "History");
  await countOf(entries(page)).toBe(5);
  await field(page, "Character").selectOption("Irena");
  await countOf(entries(page)).toBe(3);
  await fill(page, { Search: "FIRE" });
  await countOf(entries(page)).toBe(1);
  await expect.poll(() => page.url()).toContain("character=irena&text=FIRE");

  await follow(page, "Clear filters");
  await page.getByText("More filters").click();
  await field(page, "Damage").selectOption("Lethal");
  await countOf(entries(page)).toBe(2);
  await field(page, "Damage").selectOption("Any");
  await fill(page, { From: "2024-03-10", To: "2024-03-10" });
  await textOf(entries(page).locator("time")).toBe("10 Mar 2024, 00:30");
});

it("shows older entries on request, and new ones as they come", async () => {
  const feeds = Array.from({ length: 60 }, () => ({ type: "GainBlood", character: "irena", points: 1 }));
  const ledger = await serve(...MADRID, ...feeds);
  const page = await visit(ledger.link);
  await follow(page, "History");
  await countOf(entries(page)).toBe(50);
  await press(page, "Show older entries");
  await countOf(entries(page)).toBe(62);
  await ledger.play(hit("rafael", 1, "lethal"));
  await textOf(entries(page).first()).toContain("Rafael #2 took 1 lethal");
});

it("fetches a new entry alone, and keeps the reader's place and half-typed form", async () => {
  const feeds = Array.from({ length: 55 }, () => ({ type: "GainBlood", character: "irena", points: 1 }));
  const ledger = await serve(...MADRID, hit("irena", 1, "lethal"), hit("irena", 2, "lethal"), ...feeds);
  const page = await visit(ledger.link);
  await follow(page, "History");
  await press(page, "Show older entries");
  await press(page, "Details of Irena #3");
  await fill(page, { Reason: "not hal" });
  await marksOn(page.locator(".preview")).toBe("XXX");
  const place = (await field(page, "Reason").boundingBox()).y;
  const fetched = [];
  // The undo bar reads the one action that it offers to take back.
  page.on("response", (answer) => /\/(replay|audit)\?(?!action=)/.test(answer.url()) && fetched.push(answer.json()));

  await ledger.play({ type: "RevertEntry", character: "irena", entry: 2 });
  await textOf(entries(page).locator("s")).toBe("took 1 lethal");
  expect((await Promise.all(fetched)).flatMap(({ rows }) => rows)).toHaveLength(1);
  expect(await field(page, "Reason").inputValue()).toBe("not hal");
  expect(Math.abs((await field(page, "Reason").boundingBox()).y - place)).toBeLessThan(3);
});

it("strikes a listed entry that a filtered-out one takes back, and draws it as it was", async () => {
  const numb = { type: "IgnorePain", character: "irena", on: true };
  const longer = { type: "ChangeCharacter", character: "irena", boxes: { bruised: 3 } };
  const ledger = await serve(...MADRID, numb, hit("irena", 2, "lethal"), longer);
  const page = await visit(ledger.link);
  await card(page, "Irena").waitFor();
  await page.goto(`${ledger.url}/#/c/madrid/history?command=ApplyDamage`);
  await countOf(entries(page).locator(".after .box")).toBe(7);
  await textOf(entries(page).locator(".after")).toContain("ignoring pain");
  await ledger.play({ type: "RevertEntry", character: "irena", entry: 3 });
  await textOf(entries(page).locator("s")).toBe("took 2 lethal");
  await countOf(entries(page)).toBe(1);
});

it("lists the chronicle's own entries, and strikes a night that is undone", async () => {
  const ledger = await serve(...MADRID, { type: "SetHouseRules", aggravatedBloodCost: 1, note: "Gentler" });
  const page = await visit(ledger.link);
  const own = page.locator(".chronicle-entry");
  await follow(page, "History");
  await textOf(own.first()).toMatch(/House rules: 1 blood.*Before: 5 an aggravated level.*Gentler.*by owner/);
  await ledger.play({ type: "StartNight" });
  await textOf(own.first()).toContain("1 night passed");
  await ledger.play({ type: "UndoLatest" });
  await textOf(own.locator("s")).toContain("1 night passed");
});

it("corrects a feeding from either half, and keeps its harm", async () => {
  const bite = { type: "TransferBlood", character: "rafael", to: "irena", points: 3, harm: 1 };
  const ledger = await serve(...MADRID, bite);
  const page = await visit(ledger.link);
  await follow(page, "History");
  for (const [half, points] of [
    ["Irena #2", 2],
    ["Rafael #3", 1],
  ]) {
    await press(page, `Details of ${half}`);
    await countOf(field(page, "Move")).toBe(0);
    await fill(page, { "Blood points": String(points) });
    await press(page, "Correct");
    await expect
      .poll(() => ledger.sheet("rafael"))
      .toMatchObject({ blood: { current: 10 - points }, track: { lethal: 1 } });
  }
});

it("replays a session over the whole table, with raw events and a link to the moment", async () => {
  const heal = { type: "SpendBloodToHeal", character: "irena", points: 1 };
  const ledger = await serve(...MADRID, hit("irena", 2, "lethal"), hit("rafael", 1, "bashing"), heal);
  await ledger.play({ type: "StartSession" }, hit("irena", 3, "aggravated"));
  const page = await visit(ledger.link);
  const slider = page.getByRole("slider", { name: "Step" });
  await follow(page, "Replay");
  await field(page, "Session").selectOption("Session 1");
  await textOf(page.getByRole("main")).toContain("Step 0 of 3");
  await marksOn(card(page, "Irena")).toBe("");

  await slider.press("End");
  await marksOn(card(page, "Irena")).toBe("X");
  await slider.press("ArrowLeft");
  await marksOn(card(page, "Irena")).toBe("XX");
  await marksOn(card(page, "Rafael")).toBe("/");
  await page.getByText("Raw events").click();
  expect(JSON.parse(await page.locator("pre").textContent()).events).toEqual([
    { type: "DamageApplied", damage: "bashing", levels: 1, hit: 2 },
  ]);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await textOf(page.getByRole("main")).toContain("Copied");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await textOf(other.getByRole("main")).toContain("Step 2 of 3");
  await marksOn(card(other, "Irena")).toBe("XX");
  await press(other, "Play");
  await marksOn(card(other, "Irena")).toBe("X");
});
