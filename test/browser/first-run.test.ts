import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { card, countOf, fill, marksOn, PHONE, press, textOf, visit } from "./page.ts";
import { serve, serveDemo } from "./server.ts";

it.each([
  ["laptop", {}],
  ["phone", PHONE],
])("leads from the sign-in link to a first hit on a %s", async (_device, options) => {
  const ledger = await serve();
  const page = await visit(ledger.link, options);
  await textOf(page.getByRole("main")).toContain("vitae demo");
  expect(page.url()).not.toContain("token");

  await fill(page, { "Name of the chronicle": "Madrid" });
  await press(page, "Create");
  await fill(page, { Name: "Irena" });
  await press(page, "Add");
  await press(page, "Hit Irena");
  await press(page, "1 lethal");

  await marksOn(card(page, "Irena")).toBe("X");
  expect(await ledger.sheet("irena")).toMatchObject({ level: "bruised", track: { lethal: 1 } });
  await page.reload();
  await marksOn(card(page, "Irena")).toBe("X");
});

it("opens the demo on a session in full swing, ready for a first tap", async () => {
  const page = await visit((await serveDemo()).link);
  await textOf(page.getByRole("main")).toContain("Session 5");
  await countOf(page.getByRole("region", { name: /past the last box/ })).toBe(1);
  await marksOn(card(page, "Irena Valcárcel")).toBe("*XX/");
  await press(page, "Heal Irena Valcárcel");
  await marksOn(card(page, "Irena Valcárcel")).toBe("*XX");
});

it("shows nothing without a token, turns a wrong one away, and takes a pasted link", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.url);
  await fill(page, { "Link or token": "a guess" });
  await press(page, "Sign in");
  await textOf(page.getByRole("alert")).toContain("not valid");
  await countOf(page.getByRole("article")).toBe(0);

  await fill(page, { "Link or token": ledger.link });
  await press(page, "Sign in");
  await countOf(page.getByRole("article")).toBe(2);

  await press(page, "Menu");
  await press(page, "Sign out");
  await page.reload();
  await textOf(page.getByRole("heading", { level: 1 })).toBe("Sign in");
});

it("keeps the owner signed in after they try an invitation in another tab", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.link);
  await countOf(page.getByRole("article")).toBe(2);

  const guest = await page.context().newPage();
  await guest.goto(await ledger.invite({ name: "Ana", role: "viewer" }));
  await countOf(guest.getByRole("article")).toBe(1);

  const later = await page.context().newPage();
  await later.goto(ledger.url);
  await countOf(later.getByRole("article")).toBe(2);
});

it("says so when a link names no chronicle", async () => {
  const page = await visit((await serve(...MADRID)).link);
  await card(page, "Irena").waitFor();
  await page.goto(new URL("#/c/madird", page.url()).href);
  await textOf(page.getByRole("alert")).toContain("Did you mean madrid?");
});

it("shows the API reference without a sign-in", async () => {
  const page = await visit(`${(await serve()).url}/#/api`);
  await page.getByText("/v1/commands", { exact: true }).click();
  const route = page.locator("details[open]").first();
  await route.getByText("Command", { exact: true }).click();
  await route.getByText("ApplyDamage", { exact: true }).click();
  await textOf(route).toContain("levels integer 1…1000 required");
});
