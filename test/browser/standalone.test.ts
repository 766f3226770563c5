import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { xlsx } from "../import/files.ts";
import { open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import {
  button,
  card,
  countOf,
  field,
  fill,
  follow,
  LAN_HOST,
  marksOn,
  PHONE,
  press,
  reopen,
  textOf,
  type,
  visit,
} from "./page.ts";
import { hit } from "./server.ts";
import { hostFiles } from "./static-host.ts";

const main = (page) => page.getByRole("main");
const irena = (page) => marksOn(card(page, "Irena"));

const begin = async (page) => {
  await fill(page, { "Name of the chronicle": "Madrid" });
  await press(page, "Create");
  await fill(page, { Name: "Irena" });
  await press(page, "Add");
  await press(page, "Hit Irena");
  await press(page, "1 lethal");
  await irena(page).toBe("X");
};

const tabBeside = async (page) => {
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
};

const goTo = (page, place) => page.evaluate((hash) => (location.hash = hash), `#/${place}`);

const downloaded = async (page, name) => {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
};

it("leads to a first hit on a phone with no sign-in, and goes on with no network", async () => {
  const host = await hostFiles();
  const page = await visit(host.url, PHONE);
  await textOf(main(page)).toContain("A private window deletes them");
  await begin(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.stop();
  await page.reload();
  await irena(page).toBe("X");

  await goTo(page, "c/madrid/manage/files");
  const files = {
    "log.csv": Buffer.from("character,amount,type,source\nIrena,1,bashing,puñetazo\n", "latin1"),
    "log.xlsx": xlsx([
      ["character", "amount", "type"],
      ["Irena", 1, "aggravated"],
    ]),
  };
  for (const [name, buffer] of Object.entries(files)) {
    await field(page, "Choose a file").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
    await press(page, "Import");
    await countOf(button(page, "Import")).toBe(0);
  }
  await goTo(page, "c/madrid");
  await irena(page).toBe("*X/");
  await goTo(page, "c/madrid/manage/files");
  expect(readFileSync(await downloaded(page, "Entries"), "utf8")).toContain("puñetazo");
});

it("has every view of the sample chronicle, and says what needs a server", async () => {
  const page = await visit((await hostFiles()).url);
  await press(page, "Open the sample chronicle");
  await marksOn(card(page, "Irena Valcárcel")).toBe("*XX/");
  await follow(page, "History");
  await textOf(main(page)).toContain("Irena Valcárcel");
  await follow(page, "Replay");
  await textOf(main(page)).toMatch(/Step \d+ of/);
  await follow(page, "Charts");
  await main(page).locator("canvas").first().waitFor();
  await goTo(page, "c/cadiz/manage/seals");
  await press(page, "Verify");
  await countOf(page.locator(".notice.good")).toBe(1);
  await follow(page, "Invitations");
  await textOf(main(page)).toContain("This needs a server");
});

it("offers the file when a session ends, which goes to a server and comes back with the same seals", async () => {
  const page = await visit((await hostFiles()).url);
  await begin(page);
  await press(page, "Start session");
  await press(page.getByRole("dialog"), "Start session");
  await press(page, "End session");
  await press(page.getByRole("dialog"), "End session");
  await press(page.getByRole("dialog"), "Close");
  await textOf(main(page)).toContain("The session is over. Never saved as a file.");
  const [server, file] = [await open(), join(scratch(), "madrid.jsonl")];
  await server.restore(await downloaded(page, "Save the chronicle's file"));
  await play(server, { type: "StartSession" }, hit("irena", 1, "aggravated"), { type: "EndSession" });
  await server.backup(file);

  await goTo(page, "chronicles");
  await textOf(main(page)).toContain("Last saved as a file");
  await field(page, "Choose an archive").setInputFiles(file);
  await press(page, "Restore");
  await follow(page, "Open");
  await irena(page).toBe("*X");
  await goTo(page, "c/madrid/manage/seals");
  const seals = (await server.sessions("madrid")).map(({ seal }) => seal);
  await textOf(page.locator("code.seal")).toBe(seals.toReversed().join("\n"));
});

it("shows one table in two tabs, whichever is closed or hidden", async () => {
  const first = await visit((await hostFiles()).url);
  await begin(first);
  const second = await tabBeside(first);
  await type(second, "hit irena 1 aggravated");
  await irena(first).toBe("*X");

  await first.close();
  await type(second, "hit irena 1 lethal");
  await irena(second).toBe("*XX");

  // A phone freezes a tab soon after it is hidden.
  await second.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  const keepers = () => navigator.locks.query().then(({ held }) => held.filter(({ name }) => name.endsWith("/app")));
  await expect.poll(() => second.evaluate(keepers)).toEqual([]);
  const third = await tabBeside(second);
  await type(third, "hit irena 1 lethal");
  await irena(third).toBe("*XXX");
});

it("keeps an answered hit through a killed browser, and takes a new version only once its tabs are closed", async () => {
  const changed = {};
  const [{ url }, profile] = [await hostFiles(undefined, changed), scratch()];
  const first = await reopen(profile, url);
  await begin(first.page);
  await first.page.waitForFunction(() => navigator.serviceWorker.controller);
  changed["sw.js"] = `${readFileSync("dist/standalone/sw.js", "utf8")}\n// Another version.`;
  await first.page.evaluate(async () => void (globalThis.kept = await (await navigator.serviceWorker.ready).update()));
  await first.page.waitForFunction(() => globalThis.kept.waiting);
  await type(first.page, "hit irena 1 aggravated");
  await irena(first.page).toBe("*X");
  expect(await first.page.evaluate(() => globalThis.kept.waiting?.state)).toBe("installed");
  await first.kill();

  await irena((await reopen(profile, url)).page).toBe("*X");
});

it("says before anything is entered that a page on plain HTTP, or a full browser, can keep nothing", async () => {
  const { url } = await hostFiles();
  await textOf((await visit(url.replace("127.0.0.1", LAN_HOST))).getByRole("alert")).toContain("HTTPS");

  const { page } = await reopen(scratch(), url);
  await begin(page);
  const devTools = await page.context().newCDPSession(page);
  const limit = (quotaSize) =>
    devTools.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
  await limit(1);
  await page.reload();
  await textOf(page.getByRole("alert")).toContain("no room left");
  await limit(undefined);
  await page.reload();
  await irena(page).toBe("X");
});
