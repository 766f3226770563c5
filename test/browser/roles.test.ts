import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import {
  button,
  card,
  countOf,
  dialog,
  field,
  fill,
  follow,
  LAN_HOST,
  marksOn,
  PHONE,
  press,
  textOf,
  type,
  visit,
} from "./page.ts";
import { hit, serve } from "./server.ts";

const COTERIE = [...MADRID, { type: "RegisterCharacter", name: "Tomás" }];
const ANA = { name: "Ana", role: "player", characters: ["tomas"] };

it("gives a player their own card first, the others to read, and no NPC in any view", async () => {
  const ledger = await serve(...COTERIE, hit("irena", 8, "lethal", { attacker: "Rafael" }), hit("rafael", 1, "lethal"));
  const page = await visit(await ledger.invite(ANA), PHONE);
  await textOf(page.getByRole("heading", { level: 3 })).toBe("Tomás\nIrena");
  await textOf(card(page, "Irena").getByRole("button")).toBe("Irena");
  await press(page, "Irena: 1 lethal past the last box");
  await press(page, "Session 1");
  await textOf(page.getByRole("main")).toContain("The Storyteller has yet to rule.");
  await countOf(page.getByRole("button", { name: /Torpor|session|night|Add/ })).toBe(0);
  await textOf(page.getByRole("navigation").getByRole("link")).toBe("Table\nHistory\nReplay\nCharts\nRecap");

  for (const view of ["History", "Replay", "Charts", "Recap"]) {
    await follow(page, view);
    await textOf(page.getByRole("heading", { level: 1 })).toBe(view);
    await countOf(page.getByText("Loading…")).toBe(0);
    expect(await page.content()).toContain("Irena");
    expect(await page.content()).not.toMatch(/rafael/i);
  }
});

it("lets a player enter and undo their own, with no override", async () => {
  const ledger = await serve(...COTERIE, hit("tomas", 2, "bashing"));
  const page = await visit(await ledger.invite(ANA));
  await textOf(page.getByRole("contentinfo")).toContain("Nothing to undo.");
  await type(page, "tomas heal 2");
  await button(page, "Out of combat: over several turns").waitFor();
  await countOf(button(page, "Override")).toBe(0);

  await press(page, "Heal Tomás");
  await marksOn(card(page, "Tomás")).toBe("/");
  await press(page, "Undo");
  await marksOn(card(page, "Tomás")).toBe("//");
  expect(await ledger.entries({ actor: "Ana" })).toMatchObject([{ type: "SpendBloodToHeal" }, { type: "RevertEntry" }]);
});

it("takes a character off a player's table when they become an NPC", async () => {
  const ledger = await serve(...COTERIE);
  const page = await visit(await ledger.invite(ANA));
  await countOf(card(page, "Irena")).toBe(1);
  await ledger.play({ type: "ChangeCharacter", character: "irena", npc: true });
  await countOf(card(page, "Irena")).toBe(0);
});

it("gives a viewer nothing that writes", async () => {
  const ledger = await serve(...COTERIE);
  const page = await visit(await ledger.invite({ name: "Stream", role: "viewer", npcs: true }));
  await countOf(page.getByRole("article")).toBe(3);
  await textOf(page.getByRole("main").getByRole("button")).toBe("Dice");
  await countOf(button(page, "Undo")).toBe(0);
});

it("invites by link and QR code over plain http, and signs the guest out on revoking", async () => {
  const ledger = await serve(...COTERIE);
  const page = await visit(ledger.link.replace("127.0.0.1", LAN_HOST));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await follow(page, "Manage");
  await follow(page, "Invitations");
  await fill(page, { "Their name": "Ana" });
  await field(page, "Tomás").check();
  await press(page, "Invite");
  await countOf(page.getByRole("img", { name: "QR code of the link" })).toBe(1);
  const link = await dialog(page).locator("code").textContent();
  expect(new URL(link).hostname).toBe(LAN_HOST);
  await press(page, "Copy link");
  await button(page, "Copied").waitFor();
  await press(page, "Close");
  await field(page, "Their name").press("ControlOrMeta+v");
  expect(await field(page, "Their name").inputValue()).toBe(link);

  const guest = await visit(link, PHONE);
  await press(guest, "Hit Tomás");
  await press(guest, "1 lethal");
  await marksOn(card(guest, "Tomás")).toBe("X");

  await press(page, "Revoke Ana");
  await press(dialog(page), "Revoke");
  await textOf(guest.getByRole("alert")).toContain("revoked");
  await countOf(guest.getByRole("article")).toBe(0);
});

it("warns that a phone cannot open a loopback address", async () => {
  const page = await visit((await serve(...COTERIE)).link);
  await follow(page, "Manage");
  await follow(page, "Invitations");
  await textOf(page.getByRole("main")).toContain("will not open on a phone");
});

it("shows players an opponent roughly and live, and the Storyteller what they cannot read", async () => {
  const ledger = await serve(...COTERIE);
  const [hers, theirs] = [
    await visit(await ledger.invite(ANA), PHONE),
    await visit(await ledger.invite({ name: "Sara", role: "storyteller" })),
  ];
  await press(theirs, "Hit Irena");
  await dialog(theirs).getByText("Note").first().click();
  await fill(dialog(theirs), { Source: "Rafael's claws", Secret: "poisoned" });
  await press(dialog(theirs), "1 lethal");
  await follow(theirs, "History");
  await textOf(theirs.getByRole("main")).toMatch(/poisoned.*hidden from players: source/s);

  await follow(theirs, "Table");
  await card(theirs, "Rafael").getByRole("button", { name: /More/ }).click();
  await press(theirs, "Show to the players");
  const inSight = hers.getByRole("region", { name: "In sight" }).getByRole("listitem");
  await textOf(inSight).toBe("Rafael unhurt");
  await type(theirs, "rafael 4 lethal");
  await textOf(inSight).toBe("Rafael badly hurt");
  await follow(hers, "History");
  await textOf(hers.getByRole("main")).toContain("Rafael's claws");
  expect(await hers.content()).not.toContain("poisoned");
});
