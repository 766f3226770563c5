import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, card, countOf, dialog, marksOn, PHONE, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

it("keeps two pages in step, and tells a screen reader", async () => {
  const ledger = await serve(...MADRID);
  const [laptop, phone] = [await visit(ledger.link), await visit(ledger.link, PHONE)];
  await textOf(phone.getByRole("banner")).toContain("Live");

  await press(laptop, "Hit Irena");
  await press(laptop, "3 bashing");
  await marksOn(card(phone, "Irena")).toBe("///");
  await textOf(phone.locator("main > [aria-live]")).toContain("took 3 bashing. Injured, penalty -1");

  await press(phone, "Heal Irena");
  await marksOn(card(laptop, "Irena")).toBe("//");

  await ledger.play({ type: "StartSession", title: "Ashes" }, { type: "RegisterCharacter", name: "Tomás" });
  await textOf(phone.getByRole("main")).toContain("Session 2");
  await textOf(laptop.getByRole("main")).toContain("Session 2 Ashes");
  await countOf(card(phone, "Tomás")).toBe(1);
});

it("shows that it is offline, and catches up afterwards", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.link);
  await textOf(page.getByRole("banner")).toContain("Live");

  await page.context().setOffline(true);
  await textOf(page.getByRole("banner")).toContain("Offline");
  await ledger.play(hit("irena", 2, "lethal"));
  await page.context().setOffline(false);
  await marksOn(card(page, "Irena")).toBe("XX");
  await textOf(page.getByRole("banner")).toContain("Live");
});

it("outlasts a restart of the server", async () => {
  const ledger = await serve(...MADRID, hit("irena", 1, "lethal"));
  const page = await visit(ledger.link);
  await marksOn(card(page, "Irena")).toBe("X");

  await ledger.stop();
  await textOf(page.getByRole("banner")).toContain("Offline");
  await marksOn(card(page, "Irena")).toBe("X");
  await ledger.restart();
  await ledger.play(hit("irena", 1, "bashing"));
  await marksOn(card(page, "Irena")).toBe("X/");
});

it("records a double tap once", async () => {
  const elder = { type: "ChangeCharacter", character: "irena", generation: 8 };
  const ledger = await serve(...MADRID, elder);
  const page = await visit(ledger.link);
  await press(page, "Hit Irena");
  await button(page, "3 lethal").dblclick();
  await countOf(dialog(page)).toBe(0);
  await button(page, "Heal Irena").dblclick();
  await marksOn(card(page, "Irena")).toBe("XX");

  await press(page, "Hit Rafael");
  await press(page, "1 bashing");
  await marksOn(card(page, "Rafael")).toBe("/");
  expect((await ledger.entries({ character: "irena" })).map(({ type }) => type).slice(2)).toEqual([
    "ApplyDamage",
    "SpendBloodToHeal",
  ]);
});

it("lets the second tap of a double tap press nothing in the dialog that the first one opened", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.link);
  await press(page, "Hit Irena");
  await button(page, "2 lethal").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "1 bashing");
  await marksOn(card(page, "Irena")).toBe("/");
});
