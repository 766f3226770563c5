import express from "express";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { findChromium } from "../../test/support/chromium.js";
import { compare, figure, folder, here, print, report, ROUNDS, scaled } from "../kit.js";
import { median } from "../workload.js";

/* global document, MutationObserver, requestAnimationFrame */

const APP = here("../dist/standalone");
const [CHARACTERS, ENTRIES] = [8, scaled(20_000, 100)];

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const field = (page, label) => page.getByLabel(label, { exact: true });

/** The first rows name everyone, so both tables draw the same cards. */
const logOf = (rows) => {
  const action = (nth) => ["hit", "heal", "feed"][Math.floor(nth / CHARACTERS) % 3];
  const row = (_, nth) => `c${nth % CHARACTERS},1,lethal,${action(nth)},${1 + Math.floor(nth / 500)}`;
  return Buffer.from(["character,amount,type,action,session", ...Array.from({ length: rows }, row)].join("\n"));
};

/** Runs in the page: the time at which the first card is there. */
const noteOpening = () => {
  globalThis.opened = new Promise((resolve) => {
    const look = () => document.querySelector("article") && resolve(performance.now());
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
  });
};

/** Runs in the page: from a tap to the frame that shows its wound. */
const timeHit = (button) =>
  new Promise((resolve) => {
    const wounds = () => document.querySelectorAll("article .box .icon-bashing").length;
    const [before, started] = [wounds(), performance.now()];
    const look = () => (wounds() > before ? resolve(performance.now() - started) : requestAnimationFrame(look));
    button.click();
    look();
  });

/** A browser of its own, holding a chronicle of so many rows. */
const tableOf = async (url, rows) => {
  const options = { executablePath: findChromium(), args: ["--no-proxy-server"], locale: "en-GB" };
  const context = await chromium.launchPersistentContext(folder(), options);
  context.setDefaultTimeout(180_000);
  await context.addInitScript(noteOpening);
  const page = await context.newPage();
  await page.goto(url);
  await field(page, "Name of the chronicle").fill("Big");
  await press(page, "Create");
  await page.waitForURL(/big/);
  await page.goto(`${url}#/c/big/manage/files`);
  await field(page, "Choose a file").setInputFiles({ name: "log.csv", mimeType: "text/csv", buffer: logOf(rows) });
  await page.getByLabel(/^Add the/).check();
  await press(page, "Import");
  await page.getByText(/rows recorded/).waitFor();
  await page.goto(`${url}#/c/big`);

  const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const slowly = async (work) => {
    const brake = fork(here("slow.js"), [processInfo.find(({ type }) => type === "browser").id]);
    await page.waitForTimeout(1000);
    return work().finally(() => (brake.disconnect(), once(brake, "exit")));
  };
  return {
    close: () => context.close(),
    open: () =>
      slowly(() =>
        page
          .reload()
          .then(() => page.locator("article").first().waitFor())
          .then(() => page.evaluate(() => globalThis.opened)),
      ),
    hit: async (character) => {
      await press(page, `Hit ${character}`);
      const button = page.getByRole("button", { name: "1 bashing", exact: true });
      const taken = await slowly(() => button.evaluate(timeHit));
      await page.waitForTimeout(700);
      await press(page, "Undo");
      return taken;
    },
  };
};

const row = (work, value, unit, most, beside = "") =>
  print(work, figure(value, unit), beside, "", `< ${figure(most, unit)}`, value < most ? "met" : "missed");

export default async () => {
  const asked = [];
  const server = express()
    .use(({ path }, _response, next) => (asked.push(path === "/" ? "/index.html" : path), next()), express.static(APP))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const [short, long] = [await tableOf(url, CHARACTERS), await tableOf(url, ENTRIES)];
  try {
    const kilobytes = (paths) =>
      [...new Set(paths)].reduce((sum, path) => sum + gzipSync(readFileSync(join(APP, path))).length / 1000, 0);
    const stored = `with all that is then stored for offline: ${figure(kilobytes(asked), " kB")}`;
    row(
      "The standalone app's first load, compressed",
      kilobytes(asked.slice(0, asked.indexOf("/sw.js"))),
      " kB",
      1000,
      stored,
    );

    const opening = await compare({ long: long.open, short: short.open }, 2 * ROUNDS + 1);
    const work = `Opening ${figure(ENTRIES, " entries")} there, at a quarter of the CPU`;
    report(work, [opening.long, opening.short], " ms", { atMost: 1.5, against: "a new chronicle" });
    const { hit } = await compare({ hit: () => long.hit("c0") }, 2 * ROUNDS + 1);
    row("A hit on the screen there", median(hit), " ms", 100);
  } finally {
    await Promise.all([short.close(), long.close()]);
    server.close();
  }
};
