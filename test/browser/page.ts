import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { findChromium } from "../support/chromium.js";

/** A name for this machine that the browser treats as it would a local network's: not a secure context. */
export const LAN_HOST = "table.test";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 800 } };

let launched;
afterAll(async () => (await launched)?.close());

/** Opens a link in a browser of its own. Any test fails on an uncaught error, a policy violation or a foreign request. */
export const visit = async (link, options = {}) => {
  launched ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--no-proxy-server", `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`],
  });
  const context = await (await launched).newContext({ locale: "en-GB", ...LAPTOP, ...options });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  context.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(link).origin || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(link);
  return page;
};

/** Opens a link in a browser that keeps its storage in `profile`, and gives the way to kill that browser. */
export const reopen = async (profile, link) => {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    args: ["--no-proxy-server"],
    locale: "en-GB",
    ...LAPTOP,
  });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(link);
  const kill = async () => {
    const { processInfo } = await (await context.browser().newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const closed = new Promise((resolve) => context.on("close", resolve));
    // Playwright starts each browser as a group of processes of its own.
    process.kill(-processInfo.find(({ type }) => type === "browser").id, "SIGKILL");
    await closed;
  };
  return { page, kill };
};

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const press = (within, name) => button(within, name).click();
/** On a touch screen a second tap on the same spot is ignored for a moment, so this waits as a person would. */
export const tap = (page, name) => page.waitForTimeout(700).then(() => press(page, name));
export const outbox = (page) => page.getByRole("region", { name: "Outbox" });
export const follow = (within, name) => within.getByRole("link", { name, exact: true }).click();
export const field = (within, label) => within.getByLabel(label, { exact: true });
export const dialog = (page) => page.getByRole("dialog");
export const card = (page, name) => page.getByRole("article", { name, exact: true });

export const fill = async (within, values) => {
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(value);
};

export const type = async (page, line) => {
  await field(page, "Type an entry").fill(line);
  await page.keyboard.press("Enter");
};

export const textOf = (locator) => expect.poll(async () => (await locator.allTextContents()).join("\n"));

export const countOf = (locator) => expect.poll(() => locator.count());

const MARKS = { "icon-bashing": "/", "icon-lethal": "X", "icon-aggravated": "*" };

/** The marks that are drawn in a card's boxes, such as "*X/". */
export const marksOn = (within) =>
  expect.poll(async () =>
    (await within.locator(".box svg").evaluateAll((marks) => marks.map((mark) => mark.classList[1])))
      .map((name) => MARKS[name])
      .join(""),
  );
