import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { httpRate } from "./http.js";
import { median } from "./workload.js";

// npm run bench -- [--rounds 3] [--events 1000000] [GROUP...]. docs/performance.md explains each row.

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" }, events: { type: "string", default: "1000000" } },
});
const [ROUNDS, EVENTS] = [Number(values.rounds), Number(values.events)];

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const VITAE = here("../dist/cli/vitae.js");
const root = mkdtempSync(join(tmpdir(), "vitae-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
const folder = () => mkdtempSync(join(root, "run-"));

const node = (...args) => {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    env: {},
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  assert.equal(status, 0, output[2]);
  return { seconds: (performance.now() - started) / 1000, out: output[1], err: output[2], mb: Number(output[3]) };
};
const task = (...args) => JSON.parse(node(here("tasks.js"), ...args.map(String)).out);
const vitae = (...args) => node("--import", new URL("peak.js", import.meta.url).href, VITAE, ...args);

const ledgers = new Map();
const filled = (events, characters = 200) => {
  const key = `${events}/${characters}`;
  if (!ledgers.has(key)) task("fill", ledgers.set(key, folder()).get(key), events, characters);
  return ledgers.get(key);
};
const copyOf = (data, copy = folder()) => (cpSync(data, copy, { recursive: true }), copy);

/** Runs the contenders in turn, round after round, so that a slow minute falls on all alike. */
const compare = async (contenders, rounds = ROUNDS) => {
  const figures = Object.keys(contenders).map((name) => [name, []]);
  for (let round = 0; round < rounds; round++) for (const [name, all] of figures) all.push(await contenders[name]());
  return Object.fromEntries(figures);
};

const figure = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString("en")}${unit}`;
const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);

const report = (work, [ours, baseline], unit, { atLeast, atMost, inverse, mb, against }) => {
  const [a, b] = [median(ours), median(baseline)];
  const ratio = inverse ? b / a : a / b;
  const met = ratio >= (atLeast ?? 0) && ratio <= (atMost ?? Infinity) && (mb ?? 0) < 300;
  const target = atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`;
  const memory = mb ? `, ${figure(mb, " MB")}` : "";
  print(
    work,
    figure(a, unit) + memory,
    `${against}: ${figure(b, unit)}`,
    ratio.toFixed(2),
    target + (mb ? ", < 300 MB" : ""),
    met ? "met" : "missed",
  );
};

const reportMemory = (work, { seconds, mb, err }) =>
  print(
    work,
    `${figure(seconds, " s")}, ${figure(mb, " MB")}`,
    /Writing/.test(err) ? "shows progress" : "too short for progress",
    "",
    "< 300 MB",
    mb < 300 ? "met" : "missed",
  );

const GROUPS = {
  commands: async () => {
    if (!existsSync(here("emmett/node_modules"))) {
      assert.equal(spawnSync("npm ci", { cwd: here("emmett"), shell: true, stdio: ["ignore", 2, 2] }).status, 0);
    }
    for (const [callers, atLeast, work] of [
      [1, 3, "Commands, one at a time"],
      [32, 10, "Commands, 32 callers"],
    ]) {
      const rate = (contender) => () => task("commands", folder(), contender, callers);
      const { ours, peer, bare } = await compare({
        ours: rate("ledger"),
        peer: rate("emmett"),
        bare: rate("bareSqlite"),
      });
      report(work, [ours, peer], "/s", { atLeast, against: `bare SQLite: ${figure(median(bare), "/s")}; Emmett` });
    }
  },

  long: async () => {
    const { long, short } = await compare({
      long: () => task("longStreams", copyOf(filled(50_000, 10)), 10),
      short: () => task("commands", folder(), "ledger", 1),
    });
    report("Streams of 5,000 events", [long, short], "/s", { atLeast: 0.9, against: "short streams" });
  },

  http: async () => {
    const { ours, echo } = await compare({
      ours: () => httpRate([VITAE, "serve", "--port", "0", "--data", folder()]),
      echo: () => httpRate([here("echo.js")]),
    });
    report("Commands over HTTP, 32 connections", [ours, echo], "/s", { atLeast: 0.6, against: "Express echo" });
  },

  bulk: async () => {
    const data = filled(EVENTS);
    const { scan, ...ours } = await compare({
      scan: () => task("scan", data),
      "Rebuild of all views": () => vitae("rebuild", "--data", data),
      "Verify of the chains": () => vitae("verify", "--no-views", "--data", data),
      Backup: () => vitae("backup", join(root, "archive.jsonl"), "--overwrite", "--data", data),
    });
    for (const [work, runs] of Object.entries(ours)) {
      const terms = {
        inverse: true,
        atLeast: work.startsWith("Rebuild") ? 0.2 : 0.3,
        mb: Math.max(...runs.map(({ mb }) => mb)),
      };
      report(`${work}, ${figure(EVENTS, " events")}`, [runs.map(({ seconds }) => seconds), scan], " s", {
        ...terms,
        against: "read and parse",
      });
    }
  },

  queries: async () => {
    const { runs } = await compare({ runs: () => task("queries", filled(EVENTS), filled(EVENTS / 10)) });
    for (const [query, work] of Object.entries({
      sheet: "Sheet",
      audit: "Audit page",
      past: "Past sheet",
      stats: "Session statistics",
    })) {
      const times = [0, 1].map((ledger) => runs.map((run) => run[query][ledger]));
      report(`${work}, ${figure(EVENTS, " events")}`, times, " ms", {
        atMost: 1.5,
        against: `at ${figure(EVENTS / 10, "")}`,
      });
    }
  },

  cold: async () => {
    const ms = (...args) => 1000 * node(...args).seconds;
    const hitAndUndo = (data) => () => {
      const taken = ms(VITAE, "hit", "c0", "1", "lethal", "--data", data);
      node(VITAE, "undo", "--data", data);
      return taken;
    };
    const contenders = {
      idle: () => ms("-e", "0"),
      short: hitAndUndo(filled(10, 1)),
      long: hitAndUndo(filled(20_000, 1)),
    };
    const { idle, short, long } = await compare(contenders, 7 * ROUNDS);
    report("A cold `vitae hit`", [short, idle], " ms", { atMost: 5, against: "`node -e 0`" });
    report("The same on a stream of 20,000", [long, idle], " ms", { atMost: 5, against: "`node -e 0`" });
  },

  files: () => {
    const data = filled(EVENTS * 1.34);
    const exported = vitae("export", "entries", "--output", join(root, "entries.csv"), "--data", data);
    reportMemory(`Export of ${figure(Number(/(\d+) rows/.exec(exported.err)[1]), " rows")}`, exported);

    const [file, empty, rows] = [join(root, "log.csv"), folder(), EVENTS / 10];
    const row = (_, nth) =>
      `c${nth % 20},1,lethal,${["hit", "heal", "feed"][Math.floor(nth / 20) % 3]},${1 + Math.floor(nth / 2500)}`;
    writeFileSync(file, ["character,amount,type,action,session", ...Array.from({ length: rows }, row)].join("\n"));
    vitae("create", "Imported", "--data", empty);
    reportMemory(`Import of ${figure(rows, " rows")}`, vitae("import", file, "--create", "--data", empty));
  },
};

const unknown = positionals.find((group) => !(group in GROUPS));
assert(unknown === undefined, `There is no group ${unknown}. The groups are ${Object.keys(GROUPS).join(", ")}.`);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, medians of ${ROUNDS} rounds\n`);
print("Work", "Ledger", "Baseline", "Ratio", "Target", "Result");
print(...Array(6).fill("---"));
for (const group of positionals.length > 0 ? positionals : Object.keys(GROUPS)) await GROUPS[group]();
