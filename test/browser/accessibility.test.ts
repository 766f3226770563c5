import axe from "axe-core";
import { expect, it } from "vitest";
import { button, card, countOf, dialog, LAPTOP, marksOn, PHONE, press, tap, visit } from "./page.ts";
import { serveDemo } from "./server.ts";

/** Axe's findings of any weight, and anything that makes the page scroll sideways. */
const faultsOf = async (page) => {
  await countOf(page.locator(".loading")).toBe(0);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (width) => {
    const { violations } = await window.axe.run();
    const wide = [document.documentElement, ...document.querySelectorAll("dialog")].filter(
      (element) => element.scrollWidth > width,
    );
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...wide.map(({ tagName }) => `too wide: ${tagName}`),
    ];
  }, page.viewportSize().width);
};

const PLACES = {
  "c/cadiz/table": ".case",
  "c/cadiz/history": ".entry.reverted",
  "c/cadiz/history?character=rafael&entry=2": ".entry-details",
  "c/cadiz/replay?session=5&seq=999": ".card.marked",
  "c/cadiz/dashboard": "canvas",
  "c/cadiz/manage/characters": ".rows",
  "c/cadiz/manage/invitations": ".checks",
  "c/cadiz/manage/rules": "input[type=number]",
  "c/cadiz/manage/files": ".picker",
  "c/cadiz/manage/recap": ".prose",
  "c/cadiz/manage/seals": ".seal",
  chronicles: ".chronicles",
  api: ".routes",
};

it.each([
  ["a laptop, in English", LAPTOP],
  ["a phone of 360 px, in Spanish", { ...PHONE, locale: "es-ES" }],
])("has no axe finding and no sideways scroll in any view on %s", async (_device, options) => {
  const demo = await serveDemo();
  const page = await visit(demo.url, options);
  await page.locator(".entry-page").waitFor();
  expect(await faultsOf(page)).toEqual([]);

  await page.goto(demo.link);
  await page.locator(".case").waitFor();
  for (const [place, sign] of Object.entries(PLACES)) {
    await page.goto(`${demo.url}/#/${place}`);
    await page.locator(sign).first().waitFor();
    expect.soft(await faultsOf(page), place).toEqual([]);
  }
});

it("has none in the dialogs, or in a refusal", async () => {
  const page = await visit((await serveDemo()).link, PHONE);
  const more = "More for Irena Valcárcel";
  const ways = [
    ...[["Hit Irena Valcárcel"], ["Blood of Irena Valcárcel"], [more], [more, "Recovery"], [more, "Condition"]],
    ...[[more, "Edit"], [more, "Dice pool"], ["Dice"], ["New night"], ["End session"], ["Add NPCs"], ["Menu"]],
    ["Hit Irena Valcárcel", "Hit several"],
  ];
  for (const name of ["Session 5", "Irena Valcárcel", "Wren Okafor"]) await press(page, name);
  for (const way of ways) {
    for (const name of way) await tap(page, name);
    await dialog(page)
      .locator("details")
      .evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
    expect.soft(await faultsOf(page), way.join(", ")).toEqual([]);
    await page.keyboard.press("Escape");
  }

  await press(page, "Heal Wren Okafor");
  await marksOn(card(page, "Wren Okafor")).toBe("X");
  await press(page, "Blood of Wren Okafor");
  await page.getByLabel("Purpose").fill("Celerity");
  await press(page, "Record");
  await button(page, "Override").waitFor();
  expect(await faultsOf(page)).toEqual([]);
});

it("records a hit by keyboard alone, and gives the focus back", async () => {
  const page = await visit((await serveDemo()).link);
  const focused = () => page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  const tabTo = async (name) => {
    for (let presses = 0; presses < 80 && (await focused()) !== name; presses++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await card(page, "Odile Marchetti").waitFor();
  await tabTo("Hit Odile Marchetti");
  await dialog(page).waitFor();
  await tabTo("2 lethal");
  await marksOn(card(page, "Odile Marchetti")).toBe("XX");
  await expect.poll(focused).toBe("Hit Odile Marchetti");
});
