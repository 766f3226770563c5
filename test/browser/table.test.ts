import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, card, countOf, dialog, field, fill, marksOn, press, textOf, type, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const sitDown = async (...commands) => {
  const ledger = await serve(...MADRID, ...commands);
  const page = await visit(ledger.link);
  return { ledger, page, irena: card(page, "Irena") };
};

it("works Rafael's shot at Irena, and records the one lethal level that is left", async () => {
  const { ledger, page, irena } = await sitDown();
  await press(page, "Dice");
  await field(page, "Target").selectOption("Irena");
  await fill(page, { Attacker: "Rafael", Source: "light pistol" });
  await fill(page, {
    "Attack successes": "2",
    "Defence successes": "1",
    "Damage successes": "3",
    "Soak successes": "2",
  });
  await textOf(dialog(page)).toContain("Damage 3 - soak 2 = 1");
  expect(await ledger.entries({ command: "ApplyDamage" })).toEqual([]);

  await press(page, "Record 1 lethal on Irena");
  await marksOn(irena).toBe("X");
  await textOf(irena).toContain("Penalty0");
  expect(await ledger.entries({ command: "ApplyDamage" })).toMatchObject([
    { note: expect.stringContaining("Attack 2 - defence 1"), events: [{ attacker: "Rafael", source: "light pistol" }] },
  ]);
});

it("adds a wound penalty and a named modifier to a dice pool", async () => {
  const { page } = await sitDown(hit("irena", 4, "lethal"));
  await press(page, "More for Irena");
  await press(page, "Dice pool");
  await press(page, "Add a modifier");
  await fill(page, { "Base dice": "6", "Modifier 1": "aiming", "Dice of modifier 1": "1" });
  await textOf(dialog(page)).toContain("aiming +1Wounds −25 dice");
});

it("packs the named boxes from the top, and heals in one tap", async () => {
  const { page, irena } = await sitDown(
    hit("irena", 2, "bashing"),
    hit("irena", 1, "lethal"),
    hit("irena", 1, "aggravated"),
  );
  await marksOn(irena).toBe("*X//");
  await textOf(irena.getByRole("listitem").nth(3)).toBe("Wounded −2: bashing");
  await textOf(page.getByRole("region", { name: "NPCs" }).getByRole("heading", { level: 3 })).toBe("Rafael");

  await press(page, "Heal Irena");
  await marksOn(irena).toBe("*X/");
  await textOf(irena).toContain("Penalty−1Blood9/10");
});

it("returns an overflow to the Storyteller, with each outcome previewed", async () => {
  const { ledger, page, irena } = await sitDown(hit("irena", 7, "bashing"));
  await press(page, "Hit Irena");
  await press(page, "2 aggravated");
  const open = page.getByRole("region", { name: /Irena: 2 aggravated past the last box/ });
  const upgrade = open.getByRole("button", { name: /^Upgrade/ });
  await marksOn(upgrade).toBe("**/////");
  await textOf(open.getByRole("button", { name: /^Torpor/ })).toContain("In torpor, 2 dropped");
  expect(await ledger.sheet("irena")).toMatchObject({ condition: "active", track: { bashing: 7 } });

  await fill(open, { Reason: "The fire takes hold" });
  await upgrade.click();
  await marksOn(irena).toBe("**/////");
  await countOf(open).toBe(0);
  expect(await ledger.entries({ text: "fire takes hold" })).toHaveLength(1);
});

it("undoes the latest action from any view, and says what it was", async () => {
  const { ledger, page } = await sitDown(hit("irena", 1, "lethal"), hit("rafael", 3, "bashing"));
  const footer = page.getByRole("contentinfo");
  await page.getByRole("link", { name: "Charts" }).click();
  await textOf(footer).toContain("Rafael took 3 bashing");
  await press(page, "Undo");
  await textOf(footer.getByRole("status")).toBe("Undone: Rafael took 3 bashing");
  await textOf(footer).toContain("Irena took 1 lethal");
  expect((await ledger.sheet("rafael")).level).toBeNull();
  expect((await ledger.sheet("irena")).level).toBe("bruised");
});

it("takes a typed line, after showing what it would leave", async () => {
  const { page, irena } = await sitDown();
  await irena.waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("irena 2 lethal");
  await textOf(page.locator(".line-hint")).toContain("Hurt −1");
  await marksOn(irena).toBe("");
  await page.keyboard.press("Enter");
  await marksOn(irena).toBe("XX");
  await fill(page, { "Type an entry": "undo" });
  await textOf(page.locator(".line-hint")).toBe("Undo: Irena took 2 lethal");
  await page.keyboard.press("Enter");
  await marksOn(irena).toBe("");
});

it("adds up a turn's blood, and offers the ways round the limit", async () => {
  const { ledger, page, irena } = await sitDown(hit("irena", 5, "bashing"));
  await press(page, "New fight");
  const refusal = page.getByRole("alert");
  await type(page, "irena spend 1 Celerity");
  await textOf(irena).toContain("Blood9/10");

  await press(page, "Heal Irena");
  await textOf(refusal).toContain("Irena, heal with 1 bloodThat would pass the limit of 1 blood a turn.");
  await press(refusal, "Spend it in turn 2");
  await marksOn(irena).toBe("////");
  await textOf(page.locator("output")).toBe("Turn 2");

  await type(page, "irena heal 2");
  await fill(refusal, { "Or allow it, for this reason": "A last effort" });
  await press(refusal, "Override");
  await marksOn(irena).toBe("//");

  await press(page, "Next turn");
  await type(page, "irena heal 2");
  await button(refusal, "Out of combat: over several turns").waitFor();
  await countOf(button(refusal, "Spend it in turn 4")).toBe(0);
  await press(refusal, "Out of combat: over several turns");
  await marksOn(irena).toBe("");
  expect((await ledger.entries({ command: "SpendBloodToHeal" })).map(({ events }) => events[0])).toMatchObject([
    { turn: "2" },
    { turn: "2", override: "A last effort" },
    { spread: true },
  ]);
});

it("leads from a heal that blood cannot do to a recovery, and from an empty pool to feeding", async () => {
  const { page, irena } = await sitDown(hit("irena", 2, "aggravated"), {
    type: "SetHouseRules",
    aggravatedBloodCost: 10,
  });
  await press(page, "Heal Irena");
  await press(page.getByRole("alert"), "Recovery");
  await press(dialog(page), "Record");
  await marksOn(irena).toBe("*");
  await textOf(irena).toContain("Blood0/10");

  await type(page, "irena spend 1 Celerity");
  await press(page.getByRole("alert"), "Feed");
  await fill(page, { "Blood points": "4" });
  await press(dialog(page), "Record");
  await textOf(irena).toContain("Blood4/10");
});

it("passes nights, and seals a session after naming its loose ends", async () => {
  const { page, irena } = await sitDown(hit("irena", 4, "lethal"));
  await press(page, "More for Irena");
  await press(page, "Ignore pain");
  await textOf(irena).toContain("Penalty0−2");

  await press(page, "New night");
  await fill(page, { "Nights that pass": "3" });
  await textOf(dialog(page).getByRole("row").last()).toBe("Irena37");
  await press(page, "Let 3 nights pass");
  await textOf(irena).toContain("Blood7/10");

  await press(page, "End session");
  await textOf(dialog(page)).toContain("Irena is still ignoring pain.");
  await press(dialog(page), "End session");
  await textOf(dialog(page).locator("code")).toMatch(/^[0-9a-f]{64}$/);
  await press(page, "Close");

  await press(page, "Start session");
  await fill(page, { Title: "Ashes" });
  await press(dialog(page), "Start session");
  await textOf(page.getByRole("main")).toContain("Session 2 Ashes");
});

it("adds several foes at once, numbered on from the last", async () => {
  const { page } = await sitDown({
    type: "RegisterCharacter",
    name: "Paco",
    character: "thug-2",
    kind: "mortal",
    npc: true,
  });
  await press(page, "Add NPCs");
  await field(page, "Mortal").check();
  await fill(page, { Name: "Thug", "How many": "2" });
  await press(page, "Add");
  await textOf(page.getByRole("region", { name: "NPCs" }).getByRole("heading", { level: 3 })).toBe(
    "Rafael\nPaco\nThug 3\nThug 4",
  );
});
