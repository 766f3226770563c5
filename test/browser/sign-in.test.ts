import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { MADRID } from "../support/ledger.ts";
import { button, card, countOf, dialog, field, fill, follow, press, textOf, visit } from "./page.ts";
import { hit, serve } from "./server.ts";

const ANA = { name: "Ana", role: "player", characters: ["irena"] };
const title = (page) => textOf(page.getByRole("heading", { level: 1 }));
const tab = async (page, link) => {
  const other = await page.context().newPage();
  await other.goto(link);
  return other;
};

it("holds invitations to two chronicles, and signs every tab out without falling back to the owner", async () => {
  const ledger = await serve(
    ...MADRID,
    { type: "CreateChronicle", name: "Toledo", chronicle: "toledo" },
    { type: "RegisterCharacter", name: "Pilar", chronicle: "toledo" },
  );
  const page = await visit(await ledger.invite(ANA));
  await card(page, "Irena").waitFor();
  await page.goto(await ledger.invite({ name: "Ana", role: "viewer" }, "toledo"));
  await card(page, "Pilar").waitFor();
  const second = await tab(page, `${ledger.url}/#/c/madrid`);
  await button(second, "Hit Irena").waitFor();
  await press(second, "Menu");
  await press(second, "toledo · Ana");
  await card(second, "Pilar").waitFor();

  await second.goto(ledger.link);
  await field(second, "Name of the chronicle").waitFor();
  await press(page, "Menu");
  await press(page, "Sign out");
  await title(second).toBe("Sign in");
  await page.reload();
  await title(page).toBe("Sign in");
  await title(await tab(page, ledger.url)).toBe("Sign in");
  expect(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => /owner|guest|invitation/.test(key))),
  ).toEqual([]);
});

it("keeps the wanted page across a sign-in, and takes a link or a seal with marks around it", async () => {
  const ledger = await serve(...MADRID, { type: "EndSession" });
  const page = await visit(`${ledger.url}/#/c/madrid/replay`);
  await fill(page, { "Link or token": "not → a token" });
  await press(page, "Sign in");
  await textOf(page.getByRole("alert")).toContain("not valid");
  await title(await tab(page, await ledger.invite(ANA))).toBe("Replay");
  await fill(page, { "Link or token": `“${ledger.link}”` });
  await press(page, "Sign in");
  await title(page).toBe("Replay");

  await page.goto(`${ledger.url}/#/c/madrid/manage/seals`);
  await fill(page, { Seal: `\`${await page.locator("code.seal").textContent()}\`` });
  await page.keyboard.press("Enter");
  await countOf(page.locator(".notice.good")).toBe(1);
});

it("hands on links at the server's given address, and changes an invitation's characters", async () => {
  const ledger = await serve(...MADRID, { type: "RegisterCharacter", name: "Tomás" });
  await ledger.stop();
  await ledger.restart("--url", "https://vitae.example");
  const page = await visit(ledger.link, { permissions: ["clipboard-read", "clipboard-write"] });
  await follow(page, "Replay");
  await press(page, "Copy link");
  await button(page, "Copied").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^https:\/\/vitae\.example\/#\/c\/madrid\/replay/,
  );

  await page.goto(`${ledger.url}/#/c/madrid/manage/invitations`);
  await fill(page, { "Their name": "Ana" });
  await field(page, "Irena").check();
  await press(page, "Invite");
  const link = new URL(await dialog(page).locator("code").textContent());
  expect(link.origin).toBe("https://vitae.example");
  await press(page, "Close");
  const guest = await visit(`${ledger.url}/${link.hash}`);
  await button(guest, "Hit Irena").waitFor();
  await press(page, "Change the characters of Ana");
  await field(dialog(page), "Tomás").check();
  await field(dialog(page), "Irena").uncheck();
  await press(page, "Save");
  await countOf(button(guest, "Hit Tomás")).toBe(1);
  await countOf(button(guest, "Hit Irena")).toBe(0);
});

it("tells the owner on every page of entries that the log has lost, and a Storyteller too, gives them as a file and puts them back", async () => {
  const ledger = await serve(...MADRID);
  const [events, older] = [join(ledger.data, "events.db"), join(ledger.data, "older")];
  await ledger.stop();
  copyFileSync(events, older);
  const later = await ledger.restart();
  await ledger.play(hit("irena", 2, "lethal", { source: "pistol" }));
  await later.stop();
  copyFileSync(older, events);
  await ledger.restart();

  const page = await visit(ledger.link);
  for (const place of ["c/madrid/history", "chronicles"]) {
    await page.goto(`${ledger.url}/#/${place}`);
    await title(page).toMatch(/History|Chronicles/);
    await textOf(page.getByRole("alert")).toContain("The log has lost 1 entry of madrid");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download the missing entries")]);
  expect(readFileSync(await download.path(), "utf8")).toContain("took 2 lethal (pistol)");

  const guest = await visit(await ledger.invite({ name: "Marta", role: "storyteller" }));
  await textOf(guest.getByRole("alert")).toMatch(/has lost 1 entry of madrid.*Tell the ledger's owner/);
  await press(page, "Put them back");
  await textOf(page.getByRole("main")).toContain("Put back: 1 entry as it was");
  await countOf(page.getByRole("alert")).toBe(0);
  expect((await ledger.sheet("irena")).track.lethal).toBe(2);
});

it("lets an owner who tries an invitation go back, and shows the switch for phones, off", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(ledger.link);
  await card(page, "Rafael").waitFor();
  await page.goto(await ledger.invite(ANA));
  await textOf(page.getByRole("main")).toContain("Signed in as Ana (Player)");
  await countOf(card(page, "Rafael")).toBe(0);
  await press(page, "Go back to being the owner");
  await card(page, "Rafael").waitFor();
  await press(page, "Menu");
  expect(await field(page, "Let phones in").isChecked()).toBe(false);
});

it("finds an invitation again after the browser has dropped the page's storage, but not after a sign-out", async () => {
  const ledger = await serve(...MADRID);
  const page = await visit(await ledger.invite(ANA));
  const cookies = () => expect.poll(async () => (await page.context().cookies()).length);
  const comeBackLater = async () => {
    await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await page.reload();
  };
  await cookies().toBe(1);
  await comeBackLater();
  await button(page, "Hit Irena").waitFor();

  await press(page, "Menu");
  await press(page, "Sign out");
  await cookies().toBe(0);
  await comeBackLater();
  await title(page).toBe("Sign in");
});
