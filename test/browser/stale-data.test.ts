import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, card, countOf, field, fill, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

it("records the worksheet's hit on the target that its button names, after a cut", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await press(page, "Dice");
  await field(page, "Target").selectOption("Irena");
  await fill(page, { "Attack successes": "1", "Damage successes": "1" });
  await button(page, "Record 1 lethal on Irena").waitFor();
  await page.context().setOffline(true);
  await field(page, "Target").selectOption("Rafael");
  await textOf(page.getByRole("dialog")).toContain("did not answer");
  await countOf(page.getByRole("button", { name: /^Record/ })).toBe(0);
  await page.context().setOffline(false);
  await press(page, "Record 1 lethal on Rafael");
  await marksOn(card(page, "Rafael")).toBe("X");
  await marksOn(card(page, "Irena")).toBe("");
});

it.each([
  ["replay?session=2&seq=999", "took 3 aggravated"],
  ["dashboard?session=2", "Levels taken3"],
  ["manage/recap", "3 aggravated"],
])("shows nothing of another session in %s while offline, and recovers", async (place, second) => {
  const ledger = await serve(
    ...MADRID,
    hit("irena", 1, "lethal"),
    { type: "StartSession" },
    hit("irena", 3, "aggravated"),
  );
  const page = await visit(ledger.link);
  await card(page, "Irena").waitFor();
  await page.goto(`${ledger.url}/#/c/madrid/${place}`);
  const main = page.getByRole("main");
  await textOf(main).toContain(second);
  await page.context().setOffline(true);
  await field(page, "Session").selectOption("Session 1");
  await textOf(main).toContain("did not answer");
  await textOf(main).not.toContain(second);
  await page.context().setOffline(false);
  await textOf(main).not.toMatch(/did not answer|Loading/);
  await textOf(main).not.toContain(second);
});

it("lets neither the house rules form nor a seal's verdict outlive its data", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.link);
  await follow(page, "Manage");
  await follow(page, "House rules");
  await ledger.play({ type: "SetHouseRules", aggravatedBloodCost: 7 });
  await expect.poll(() => page.getByRole("spinbutton").first().inputValue()).toBe("7");

  await follow(page, "Seals");
  const verdict = page.getByRole("main").locator(".notice.good");
  for (const change of [
    () => ledger.play(hit("irena", 1, "lethal")),
    () => page.getByRole("textbox").first().fill("0"),
  ]) {
    await page.getByRole("main").locator("button.primary").first().click();
    await countOf(verdict).toBe(1);
    await change();
    await countOf(verdict).toBe(0);
  }
});
