import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { button, card, countOf, field, follow, LAPTOP, marksOn, PHONE, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const HEAL = { type: "SpendBloodToHeal", character: "irena", points: 1, turn: "1" };

const dispute = async () => {
  const ledger = await serve(
    { type: "CreateChronicle", name: "Madrid" },
    { type: "RegisterCharacter", name: "Irena" },
    { type: "StartSession" },
    hit("irena", 4, "lethal", { source: "shotgun" }),
    HEAL,
  );
  await expect(ledger.play(HEAL)).rejects.toThrow("turn-limit");
  await ledger.play(hit("irena", 5, "bashing"), {
    type: "RuleOnOverflow",
    character: "irena",
    case: 4,
    outcome: "torpor",
  });
  return ledger;
};

const main = (page) => page.getByRole("main");
const whatIf = (page) => page.getByRole("region", { name: "What if: Irena #2" });

it.each([LAPTOP, PHONE])("shows a refusal in place, a diff and a what-if, at $viewport.width px", async (screen) => {
  const page = await visit((await dispute()).link, screen);
  await follow(page, "Replay");
  await press(page, "1 refusal");
  await textOf(main(page)).toContain("Step 2 of 4");
  await textOf(page.locator(".refused")).toContain("That makes 2 blood in one turn");
  await textOf(page.locator(".refused")).toContain("Irena, heal with 1 blood");
  await page.getByText("What changed from step 0 to step 2").click();
  await textOf(page.locator(".comparisons")).toContain("lethal 0 → 3");
  await press(page, "Compare from this step");
  await press(page, "Next step");
  await textOf(page.locator(".comparisons")).toContain("Irena bashing 0 → 4; level");
  await countOf(page.locator(".refused")).toBe(0);

  await page.getByRole("slider").fill("1");
  await press(page, "What if…");
  await textOf(whatIf(page)).toContain("Everyone would end as they did");
  await field(whatIf(page), "Levels").fill("2");
  await textOf(whatIf(page)).toContain("The case of Irena #4 would not have opened");
  await textOf(whatIf(page).locator(".refused")).toContain("no open case");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(screen.viewport.width);
});

it("leads from a correction's preview to its what-if, and downloads the script", async () => {
  const page = await visit((await dispute()).link);
  await follow(page, "History");
  await press(page, "Details of Irena #2");
  await field(page, "Levels").fill("2");
  await follow(page, "See what would have followed");
  await textOf(whatIf(page)).toContain("took 2 lethal (shotgun)");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download this session as a script"),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain('"type":"RuleOnOverflow"');
});

it("ends a session that was mended later on its own table, in either history, and marks the difference", async () => {
  const ledger = await serve(
    { type: "CreateChronicle", name: "Madrid" },
    { type: "RegisterCharacter", name: "Irena" },
    { type: "StartSession" },
    hit("irena", 5, "bashing"),
    hit("irena", 2, "lethal"),
    { type: "StartSession" },
    { type: "RegisterCharacter", name: "Newcomer" },
    { type: "CorrectEntry", character: "irena", entry: 2, with: { type: "ApplyDamage", damage: "bashing", levels: 2 } },
  );
  await expect(ledger.play({ ...HEAL, points: 9 })).rejects.toThrow();
  const page = await visit(await ledger.invite({ name: "Marta", role: "player", characters: ["irena"] }));
  await follow(page, "Replay");
  await textOf(main(page)).toContain("Step 0 of 1");
  expect(await main(page).textContent()).not.toMatch(/refus|Script/);
  await field(page, "Session").selectOption("Session 1");
  await textOf(main(page)).toContain("Step 0 of 2");
  await page.getByRole("slider").press("End");
  await marksOn(card(page, "Irena")).toBe("XX//");
  await textOf(card(page, "Irena")).toContain("Not as recorded");

  await field(page, "As recorded").check();
  await textOf(main(page)).toContain("Step 2 of 3");
  await textOf(page.locator(".moment")).toContain("Mended since");
  await page.getByRole("slider").press("End");
  await textOf(page.locator(".moment")).toContain("Entered after the session had ended");
  await marksOn(card(page, "Irena")).toBe("XX/////");
  await countOf(card(page, "Newcomer")).toBe(0);
  await countOf(button(page, "What if…")).toBe(0);
});

it("jumps to a fight and steps by its turns, and narrows the history and the charts to it", async () => {
  const marker = (turn, title?) => ({ type: "SetTurn", turn, title });
  const blow = hit("irena", 1, "bashing");
  const ledger = await serve(
    ...[
      { type: "CreateChronicle", name: "Madrid" },
      { type: "RegisterCharacter", name: "Irena" },
      { type: "StartSession" },
    ],
    ...[marker(1), blow, marker(1, "The docks"), blow, blow, marker(2), blow, blow],
  );
  const page = await visit(ledger.link);
  await follow(page, "Replay");
  await field(page, "Fight").selectOption("Fight 2, The docks");
  await textOf(main(page)).toMatch(/Step 2 of 5.*fight 2, turn 1/);
  await press(page, "Next turn");
  await textOf(main(page)).toContain("Step 3 of 5");
  await press(page, "Next turn");
  await textOf(main(page)).toMatch(/Step 5 of 5.*fight 2, turn 2/);
  await follow(page, "History");
  await field(page, "Fight").selectOption("Fight 1");
  await countOf(page.getByRole("button", { name: /^Details of/ })).toBe(1);
  await follow(page, "Charts");
  await field(page, "Fight").selectOption("Fight 2, The docks");
  await textOf(main(page)).toMatch(/Hits4.*Damage by turn/);
});
