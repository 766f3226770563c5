import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { playDemo } from "../../api/demo/demo.ts";
import { MADRID, open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { visit } from "./page.ts";
import { hostFiles } from "./static-host.ts";

const root = mkdtempSync(join(tmpdir(), "vitae-page-"));
afterAll(() => rmSync(root, { recursive: true }));

beforeAll(async () => {
  execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", root]);
  const [packed] = readdirSync(root);
  const installed = join(root, "node_modules/vitae-ledger");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xf", join(root, packed), "--strip-components=1", "-C", installed]);
  copyFileSync("test/package/page.ts", join(root, "page.ts"));
  writeFileSync(join(root, "index.html"), '<script type="module" src="./page.ts"></script>');
  await build({ root, base: "./", configFile: false, logLevel: "error" });
}, 180_000);

const openPage = async () => visit((await hostFiles(join(root, "dist"))).url);

const begin = async (commands) => {
  globalThis.ledger = await openLedger();
  for (const command of commands) await globalThis.ledger.execute({ chronicle: "madrid", ...command });
};

/** Runs under Node and in the page alike. */
const readAll = async (ledger) => {
  const exported = {};
  for (const table of ["entries", "levels", "history", "sheets", "sessions"]) {
    const { pages, ...head } = await ledger.export("cadiz", table);
    exported[table] = [head];
    for await (const rows of pages) exported[table].push(...rows);
  }
  const viewer = ledger.as({ name: "Ana", role: "viewer", chronicle: "cadiz" }, { lang: "es" });
  const [{ character, entry }] = (await ledger.audit("cadiz", { command: "ApplyDamage" })).rows;
  const reports = ["summary", "sources", "attackers", "purposes", "rulings", "feeding"];
  return JSON.stringify({
    exported,
    sessions: await ledger.sessions("cadiz"),
    replay: await viewer.replay("cadiz", { limit: 1000 }),
    found: await ledger.audit("cadiz", { text: "lethal" }),
    past: await ledger.table("cadiz", { at: "session:2" }),
    stats: await Promise.all(reports.map((report) => ledger.stats("cadiz", report))),
    timeline: await ledger.timeline("cadiz", { mended: true }),
    recap: await viewer.recap("cadiz", { session: 3 }),
    whatIf: await ledger.whatIf("cadiz", { character, entry, without: true }),
    verified: await ledger.verify({ redecide: true }),
  });
};

it("restores a server's archive, gives the same answers from it, and writes the same archive", async () => {
  const [server, file] = [await open({ memory: true }), join(scratch(), "cadiz.jsonl")];
  await playDemo(server);
  await server.backup(file);
  const archive = readFileSync(file, "utf8");
  const restored = await open({ memory: true });
  await restored.restore(file);

  const page = await openPage();
  const steps = await page.evaluate(async (archive) => {
    const steps = new Set();
    globalThis.ledger = await openLedger({ memory: true });
    await globalThis.ledger.restore(new Blob([archive]), { onProgress: ({ step }) => steps.add(step) });
    return [...steps];
  }, archive);
  expect(steps).toEqual(["check", "write", "project"]);
  expect(JSON.parse(await page.evaluate(`(${readAll})(ledger)`))).toEqual(JSON.parse(await readAll(restored)));
  expect(await page.evaluate(async () => (await globalThis.ledger.backup()).file.text())).toBe(archive);
  const proved = await page.evaluate(async () => verifyProof(await globalThis.ledger.proof("cadiz")));
  expect(proved).toMatchObject({ ok: true, chronicle: "cadiz" });
});

it("refuses as the library does, and keeps nothing of a ledger in memory", async () => {
  const page = await openPage();
  await page.evaluate(begin, MADRID);
  const codes = await page.evaluate(async () => {
    const { ledger } = globalThis;
    const codeOf = (work) => Promise.try(work).catch((error) => error instanceof LedgerError && error.code);
    const viewer = ledger.as({ name: "Ana", role: "viewer", chronicle: "madrid" });
    const other = await openLedger({ memory: true });
    return [
      await codeOf(() => ledger.sheet("madrid", "nobody")),
      await codeOf(() => ledger.feed("toledo")),
      await codeOf(() => hit(viewer)),
      await codeOf(() => viewer.as({ name: "Ana", role: "owner" })),
      await codeOf(() => ledger.restore(new Blob(["no archive"]))),
      await codeOf(() => openLedger({ data: "folder" })),
      await other.chronicles(),
      await ledger.close().then(() => codeOf(() => hit(ledger))),
      (await hit(await openLedger())).level,
    ];
  });
  expect(codes).toEqual([
    "not-found",
    "not-found",
    "forbidden",
    "forbidden",
    "invalid",
    "invalid",
    [],
    "unavailable",
    "bruised",
  ]);
});

it("erases a note from the browser's files, with the history still sound", async () => {
  const page = await openPage();
  const note = "a-note-to-be-forgotten";
  await page.evaluate(begin, [
    ...MADRID,
    { type: "ApplyDamage", character: "irena", levels: 1, damage: "lethal", note },
  ]);
  const isInFiles = async (note) => {
    await globalThis.ledger.close();
    const holds = async (folder) => {
      for await (const each of folder.values()) {
        if (each.kind === "file" ? (await (await each.getFile()).text()).includes(note) : await holds(each))
          return true;
      }
      return false;
    };
    const found = await holds(await navigator.storage.getDirectory());
    globalThis.ledger = await openLedger();
    return found;
  };
  expect(await page.evaluate(isInFiles, note)).toBe(true);
  await page.evaluate(() => globalThis.ledger.erase("madrid", { entry: "irena#2", confirm: true }));
  expect(await page.evaluate(isInFiles, note)).toBe(false);
  expect(await page.evaluate(() => globalThis.ledger.verify())).toMatchObject({ ok: true });
});

it("carries a feed, a subscription and commands on when the tab that keeps the ledger is closed", async () => {
  const first = await openPage();
  await first.evaluate(begin, MADRID);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.evaluate(async () => {
    const ledger = (globalThis.ledger = await openLedger());
    const [feed, fed, handled] = [await ledger.feed("madrid"), (globalThis.fed = []), (globalThis.handled = new Set())];
    globalThis.following = Promise.all([
      ledger.subscribe("tally", ({ actions }) => actions.forEach((action) => handled.add(JSON.stringify(action)))),
      (async () => {
        for await (const { step } of feed) fed.push(step.entry);
      })(),
    ]);
    await hit(ledger);
    globalThis.spending = (async () => {
      for (let nth = 0; nth < 60; nth++) {
        const change = nth % 2 ? { type: "GainBlood" } : { type: "LoseBlood", reason: "a cut" };
        const answer = await ledger.execute({ ...change, chronicle: "madrid", character: "irena", points: 1 });
        if (!answer.ok) throw new Error(answer.detail);
      }
    })();
  });
  await first.close();
  await second.evaluate(() => globalThis.spending);
  await expect
    .poll(() => second.evaluate(() => globalThis.fed))
    .toEqual(Array.from({ length: 61 }, (_, nth) => nth + 2));
  await expect.poll(() => second.evaluate(() => globalThis.handled.size)).toBe(MADRID.length + 61);
  expect(await second.evaluate(() => globalThis.ledger.verify())).toMatchObject({ ok: true });
  await second.evaluate(() => globalThis.ledger.close().then(() => globalThis.following));
});
