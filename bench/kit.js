import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { median } from "./workload.js";

// What the groups of rows share: the run's settings, its ledgers, and the table that it prints.

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    events: { type: "string", default: "1000000" },
    esdb: { type: "string" },
  },
});
export const [ROUNDS, EVENTS, ESDB] = [Number(values.rounds), Number(values.events), values.esdb];
export const NAMED = ESDB !== undefined && positionals.length === 0 ? ["esdb"] : positionals;

/** A count that is `full` in a whole run, and shrinks with `--events`. */
export const scaled = (full, least = 1) => Math.max(least, Math.round((full * EVENTS) / 1e6));

/** A path under bench/. */
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const VITAE = here("../dist/cli/vitae.js");
export const root = mkdtempSync(join(tmpdir(), "vitae-bench-"));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));
export const folder = () => mkdtempSync(join(root, "run-"));

export const node = (...args) => {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    env: {},
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe", "pipe"],
  });
  assert.equal(status, 0, output[2]);
  return { seconds: (performance.now() - started) / 1000, out: output[1], err: output[2], mb: Number(output[3]) };
};
export const task = (...args) => JSON.parse(node(here("tasks.js"), ...args.map(String)).out);
export const vitae = (...args) => node("--import", new URL("peak.js", import.meta.url).href, VITAE, ...args);

export const installEmmett = () => {
  if (existsSync(here("emmett/node_modules/@event-driven-io/emmett-postgresql"))) return;
  assert.equal(spawnSync("npm ci", { cwd: here("emmett"), shell: true, stdio: ["ignore", 2, 2] }).status, 0);
};

const ledgers = new Map();
/** A data folder with the chronicle "big", made once in a run and shared. To write to it, take `copyOf` it. */
export const filled = (events, characters = 200) => {
  const key = `${events}/${characters}`;
  if (!ledgers.has(key)) task("fill", ledgers.set(key, folder()).get(key), events, characters);
  return ledgers.get(key);
};
export const copyOf = (data, copy = folder()) => (cpSync(data, copy, { recursive: true }), copy);

/** Runs the contenders in turn, round after round, so that a slow minute falls on all alike. */
export const compare = async (contenders, rounds = ROUNDS) => {
  const figures = Object.keys(contenders).map((name) => [name, []]);
  for (let round = 0; round < rounds; round++) for (const [name, all] of figures) all.push(await contenders[name]());
  return Object.fromEntries(figures);
};

export const figure = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString("en")}${unit}`;
export const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** One row, from the figures of each round. `inverse` turns times into rates, and `mb` is a peak held to `mostMb`. */
export const report = (work, [ours, baseline], unit, { atLeast, atMost, inverse, mb, mostMb = 300, against }) => {
  const [a, b] = [median(ours), median(baseline)];
  const ratio = inverse ? b / a : a / b;
  const met = ratio >= (atLeast ?? 0) && ratio <= (atMost ?? Infinity) && (mb ?? 0) < mostMb;
  const target = atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`;
  const memory = mb ? `, ${figure(mb, " MB")}` : "";
  print(
    work,
    figure(a, unit) + memory,
    `${against}: ${figure(b, unit)}`,
    ratio.toFixed(2),
    target + (mb ? `, < ${mostMb} MB` : ""),
    met ? "met" : "missed",
  );
};

export const reportMemory = (work, { seconds, mb, err }) =>
  print(
    work,
    `${figure(seconds, " s")}, ${figure(mb, " MB")}`,
    /Writing/.test(err) ? "shows progress" : "too short for progress",
    "",
    "< 300 MB",
    mb < 300 ? "met" : "missed",
  );
