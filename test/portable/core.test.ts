import Database from "better-sqlite3";
import { writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { build } from "vite";
import { beforeAll, expect, it, onTestFinished } from "vitest";
import { MADRID, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";

/** All that the core finds in its realm, besides the language. A browser's worker has each. */
const WEB = {
  ...{ AbortController, btoa, crypto, MessageChannel, performance, queueMicrotask, TextDecoder, TextEncoder, URL },
  ...{ structuredClone, clearInterval, clearTimeout },
  setInterval: (run, ms) => Number(setInterval(run, ms)),
  setTimeout: (run, ms) => Number(setTimeout(run, ms)),
};

const realm = createContext({ ...WEB });
const imported = new Set();

beforeAll(async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    plugins: [{ name: "imports", enforce: "pre", resolveId: (id) => void imported.add(id) }],
    build: {
      write: false,
      minify: false,
      lib: { entry: join(import.meta.dirname, "entry.ts"), formats: ["iife"], name: "core" },
    },
  });
  runInContext(output[0].code, realm);
}, 120_000);

/** Shows the core only what the port declares, and fails with the errors of its realm. */
const port = (target, methods) => {
  const shown = {};
  for (const method of methods) {
    shown[method] = (...args) => {
      try {
        const result = target[method](...args);
        if (method === "prepare") return port(result, ["get", "all", "iterate", "run", "raw", "pluck"]);
        return result === target ? shown : result;
      } catch ({ message, code }) {
        throw Object.assign(runInContext("new Error()", realm), { message, code });
      }
    };
  }
  return shown;
};

const dbOn = (db) =>
  Object.defineProperties(port(db, ["prepare", "exec", "function", "close"]), {
    name: { value: db.name },
    inTransaction: { get: () => db.inTransaction },
  });

const openInRealm = async () => {
  const { doorOn, portsIn, temporaryFolder } = realm.core;
  const folder = temporaryFolder(() => {
    const db = new Database(":memory:");
    return { db: dbOn(db), copy: () => dbOn(new Database(db.serialize())) };
  });
  const ledger = doorOn(await portsIn(folder), () => ({}));
  onTestFinished(ledger.close);
  return ledger;
};

const HIT = { type: "ApplyDamage", character: "irena", levels: 2, damage: "lethal" };

it("bundles for a browser with nothing of Node", () => {
  expect(imported).toContain("@noble/hashes/sha2.js");
  expect([...imported].filter((id) => isBuiltin(id) || /^(better-sqlite3|piscina|pg)\b/.test(id))).toEqual([]);
});

it("plays, reads, exports and verifies there", async () => {
  const ledger = await openInRealm();
  await play(ledger, ...MADRID, HIT, HIT, { type: "UndoLatest" });
  expect(await ledger.sheet("madrid", "irena")).toMatchObject({ track: { lethal: 2 } });
  expect((await ledger.audit("madrid", { text: "lethal" })).rows.length).toBeGreaterThan(1);
  expect(await ledger.script("madrid")).toMatchObject({ reproduces: true });
  expect(await ledger.issueToken("madrid", { name: "ana", role: "viewer" })).toHaveProperty("token");

  const copy = new Database(":memory:");
  await ledger.exportInto("madrid", dbOn(copy));
  expect(copy.prepare("SELECT name FROM sheets WHERE character = 'irena'").pluck().all()).toEqual(["Irena"]);

  const batches = [];
  for (let run = 0; run < 2; run++) await ledger.subscribe("once", (batch) => batches.push(batch), { once: true });
  expect(batches).toHaveLength(1);
  expect(await ledger.verify({ redecide: true })).toMatchObject({ ok: true, viewsChecked: true });
});

it("moves a chronicle to a server and on, with the same archive", async () => {
  const [first, server, second] = [await openInRealm(), await open({ data: scratch() }), await openInRealm()];
  await play(first, ...MADRID, { ...HIT, note: "año 🦇" }, { type: "EndSession" });
  let text = "";
  const summary = await first.writeArchive(async (part) => void (text += part));
  const file = join(scratch(), "madrid.jsonl");
  writeFileSync(file, text);
  await server.restore(file);
  expect((await server.backup(file, { overwrite: true })).digest).toBe(summary.digest);

  await second.restoreArchive({ name: "madrid.jsonl", read: () => new Blob([text]).stream() });
  expect(await second.verify()).toMatchObject({ ok: true, seals: 1, events: summary.events });
});
