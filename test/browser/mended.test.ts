import { expect, it } from "vitest";
import { card, follow, marksOn, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const MADRID = [
  { type: "CreateChronicle", name: "Madrid" },
  { type: "RegisterCharacter", name: "Irena" },
];
const NEXT = { type: "StartSession" };
const SOFTER = { type: "CorrectEntry", character: "irena", entry: 2, with: hit(undefined, 2, "bashing") };

it("charts history as mended, marks what differs, and switches to what was recorded", async () => {
  const ledger = await serve(...MADRID, NEXT, hit("irena", 5, "bashing"), hit("irena", 2, "lethal"), NEXT, SOFTER);
  const page = await visit(ledger.link);
  await follow(page, "Charts");
  await textOf(page.locator(".totals")).toContain("Times felled0");
  const course = page.getByRole("region", { name: "Health and blood of Irena" });
  await textOf(course).toContain("Not as recorded");
  await course.getByText("The figures").click();
  const column = (nth) => textOf(course.locator(`tbody tr > :nth-child(${nth})`));
  await column(1).toBe("#1\n#4 •\n#3 •");
  await column(3).toBe("0\n2\n4");
  await page.getByRole("radio", { name: "As recorded" }).check();
  await column(3).toBe("0\n5\n7\n4");
  await page.reload();
  await expect.poll(() => page.getByRole("radio", { name: "As recorded" }).isChecked()).toBe(true);
});

it("shows the table at an entry between sessions that is over a thousand entries old", async () => {
  const spendAndFeed = [
    { type: "LoseBlood", character: "irena", points: 1, reason: "bled" },
    { type: "GainBlood", character: "irena", points: 1 },
  ];
  const many = { type: "RecordTogether", commands: Array(100).fill(spendAndFeed).flat() };
  const later = [
    ...Array(6).fill(many),
    { type: "RegisterCharacter", name: "Newcomer" },
    hit("irena", 1, "aggravated"),
  ];
  const ledger = await serve(...MADRID, hit("irena", 5, "bashing"), ...later, SOFTER);
  const page = await visit(ledger.link);
  await follow(page, "History");
  await page.goto(`${page.url()}?text=took 5`);
  await press(page, "Details of Irena #2");
  await page.getByText("See the table at this moment").click();
  await marksOn(card(page, "Irena")).toBe("//");
  await textOf(card(page, "Irena")).toContain("Not as recorded");
  await page.getByRole("radio", { name: "As recorded" }).check();
  await marksOn(card(page, "Irena")).toBe("/////");
  expect(await card(page, "Newcomer").count()).toBe(0);
});
