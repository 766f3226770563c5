import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, card, countOf, dialog, field, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const NEXT = { type: "StartSession" };
const FEED = { type: "GainBlood", character: "irena", points: 1 };
const feeds = (count) => ({ type: "RecordTogether", commands: Array(count).fill(FEED) });
const main = (page) => page.getByRole("main");

it("carries a correction forward, says who made it, and puts an entry back", async () => {
  const ruling = { type: "RuleOnOverflow", character: "irena", case: 3, outcome: "torpor" };
  const ledger = await serve(
    ...MADRID,
    hit("irena", 4, "lethal"),
    hit("irena", 4, "bashing"),
    ruling,
    hit("rafael", 1, "lethal"),
  );
  const page = await visit(await ledger.invite({ name: "Sam", role: "storyteller" }));
  await follow(page, "History");
  await press(page, "Details of Irena #2");
  await field(page, "Levels").fill("2");
  await countOf(button(page, "Correct only this")).toBe(1);
  await textOf(page.locator(".carry")).toContain("The case of Irena #3 would not have opened");
  await press(page, "Carry it forward");
  await expect
    .poll(() => ledger.sheet("irena"))
    .toMatchObject({ condition: "active", track: { lethal: 2, bashing: 4 } });
  await textOf(page.locator(".entry").first()).toMatch(/by owner.*mended by Sam, /);

  await ledger.play({ type: "RevertEntry", character: "rafael", entry: 2 });
  await textOf(page.locator(".entry").first()).toContain("Rafael #3");
  await press(page, "Details of Rafael #2");
  await press(page, "Put back");
  await expect.poll(() => ledger.sheet("rafael")).toMatchObject({ track: { lethal: 1 } });
});

it("offers a forgotten hit at its place, and replays each forgotten hit as a step of its own", async () => {
  const ledger = await serve(...MADRID, NEXT, hit("irena", 1, "lethal", { forSession: 1 }), hit("irena", 5, "lethal"));
  const page = await visit(ledger.link);
  await card(page, "Irena").getByRole("button", { name: /^Hit/ }).click();
  await dialog(page).locator("summary").first().click();
  await dialog(page)
    .getByRole("combobox", { name: /toward/ })
    .selectOption("Session 1");
  await press(page, "2 bashing");
  await countOf(button(page, "Record only this")).toBe(1);
  await press(page, "Carry it forward");
  await marksOn(card(page, "Irena")).toBe("XXXXX//");

  await follow(page, "Replay");
  await field(page, "Session").selectOption("Session 1");
  await textOf(main(page)).toContain("Step 0 of 2");
  await card(page, "Irena").waitFor();
  const shown = await card(page, "Irena").elementHandle();
  await press(page, "Next step");
  await marksOn(card(page, "Irena")).toBe("X");
  await press(page, "Next step");
  await marksOn(card(page, "Irena")).toBe("X//");
  expect(await shown.evaluate((element) => element.isConnected)).toBe(true);
});

it("links to a what-if with its figures, in the history that was chosen", async () => {
  const softer = { type: "CorrectEntry", character: "irena", entry: 2, with: hit(undefined, 1, "lethal") };
  const ledger = await serve(...MADRID, hit("irena", 3, "lethal"), softer);
  const page = await visit(ledger.link);
  const whatIf = (on) => on.getByRole("region", { name: /^What if: Irena/ });
  await follow(page, "Replay");
  await press(page, "Next step");
  await press(page, "What if…");
  await field(page, "Never entered").check();
  await textOf(whatIf(page)).toContain("lethal 1 → 0");

  await field(page, "As recorded").check();
  await field(page, "Otherwise").check();
  await field(page, "Levels").fill("5");
  await textOf(whatIf(page)).toContain("lethal 1 → 5");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await textOf(main(page)).toContain("Copied");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await textOf(whatIf(other)).toContain("lethal 1 → 5");
  expect(await field(other, "As recorded").isChecked()).toBe(true);
});

it("charts a long campaign by session, and a fight by entry", async () => {
  const sessions = Array.from({ length: 6 }, () => [NEXT, feeds(3)]).flat();
  const fight = [{ type: "SetTurn", turn: 1, title: "The docks" }, hit("irena", 2, "lethal")];
  const bite = { type: "TransferBlood", character: "rafael", to: "irena", points: 1 };
  const ledger = await serve(...MADRID, bite, { ...FEED, source: "rafael" }, ...sessions, ...fight);
  const page = await visit(ledger.link);
  await follow(page, "Charts");
  await textOf(main(page)).toContain("Each point is a session");
  const feeding = page.getByRole("region", { name: "Feeding by source" });
  await feeding.getByText("The figures").click();
  await countOf(feeding.getByRole("row", { name: /rafael/i })).toBe(1);
  await field(page, "Fight").selectOption("Fight 1, The docks");
  const course = page.getByRole("region", { name: "Health and blood of Irena" });
  await textOf(main(page)).not.toContain("Each point is a session");
  await course.getByText("The figures").click();
  await countOf(course.locator("tbody tr")).toBe(1);
});

it("keeps the place in the list after Back, and after hundreds of new entries", async () => {
  const gone = { type: "RevertEntry", character: "irena", entry: 2 };
  const ledger = await serve(...MADRID, hit("irena", 1, "lethal"), hit("irena", 2, "lethal"), gone, feeds(60));
  const page = await visit(ledger.link);
  await follow(page, "History");
  await press(page, "Show older entries");
  const link = page.getByRole("link", { name: "Taken back by #4" });
  await link.scrollIntoViewIfNeeded();
  const { y } = await link.boundingBox();
  // A row beside it grows a little when it is taken back.
  const isInPlace = () => expect.poll(async () => Math.abs((await link.boundingBox()).y - y)).toBeLessThan(12);
  await link.click();
  await countOf(page.locator(".entry")).toBe(1);
  await page.goBack();
  await isInPlace();

  await ledger.play({ type: "RecordTogether", commands: [{ ...gone, entry: 3 }, ...feeds(199).commands] }, feeds(100));
  await textOf(page.locator(".entry").first()).toContain("Irena #364");
  await textOf(page.locator("s")).toContain("took 2 lethal");
  await isInPlace();
});
