import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { declareValuePlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { TestStatus } from "@stryker-mutator/api/test-runner";
import { build } from "rolldown";
import { globSync } from "tinyglobby";
import { expect } from "vitest";

// Runs the domain's examples for Stryker from one bundle, in one process. Vitest would load every module for each mutant.

const require = createRequire(import.meta.url);
const stryker = (globalThis.__stryker__ ??= {});

/** Only examples may kill a mutant. The random properties would take a hundred times as long. */
const bundle = async () => {
  const files = globSync("test/domain/*.test.ts", { absolute: true, ignore: "**/{properties,lineage}.test.ts" });
  const imports = files.sort().map((file) => `import ${JSON.stringify(file)};`);
  const { output } = await build({
    input: "examples",
    plugins: [
      {
        resolveId: (id) => (id === "examples" ? id : null),
        load: (id) => (id === "examples" ? imports.join("") : null),
      },
    ],
    external: /^(vitest|fp-ts|io-ts)/,
    treeshake: false,
    write: false,
    output: { format: "cjs", strict: true },
  });
  return output[0].code;
};

/** Evaluates the bundle anew, and gives its tests. */
const load = (compiled) => {
  const tests = [];
  const it = (name, run) => tests.push({ id: String(tests.length), name, run });
  it.each = (cases) => (name, run) => cases.forEach((each) => it(name, () => run(...[each].flat())));
  const vitest = { describe: (_, body) => body(), it, expect };
  compiled((id) => (id === "vitest" ? vitest : require(id)));
  return tests;
};

const failureOf = (run) =>
  Promise.resolve()
    .then(run)
    .then(() => undefined, String);

let compiled, unmutated;

/** Neighbouring mutants tend to fail the same test, so the latest killers go first. */
const latestKill = new Map();
let kills = 0;

const dryRun = async () => {
  const tests = [];
  for (const { id, name, run } of load(compileFunction(await bundle(), ["require"]))) {
    stryker.currentTestId = id;
    const start = performance.now();
    const failureMessage = await failureOf(run);
    const status = failureMessage === undefined ? TestStatus.Success : TestStatus.Failed;
    tests.push({ id, name, status, failureMessage, timeSpentMs: performance.now() - start });
  }
  stryker.currentTestId = undefined;
  return { status: "complete", tests, mutantCoverage: stryker.mutantCoverage };
};

const mutantRun = async ({ activeMutant, mutantActivation, testFilter, hitLimit }) => {
  // Coverage is known by now, and counting it would take most of the time.
  compiled ??= compileFunction((await bundle()).replace(/stryCov_[\w$]+\(\s*"[^)]*\)/g, "0"), ["require"]);
  unmutated ??= load(compiled);

  Object.assign(stryker, { activeMutant: activeMutant.id, hitCount: 0, hitLimit });
  let test;
  const failureMessage = await failureOf(async () => {
    const tests = mutantActivation === "static" ? load(compiled) : testFilter.map((id) => unmutated[id]);
    for (test of tests.sort((a, b) => (latestKill.get(b.id) ?? 0) - (latestKill.get(a.id) ?? 0))) await test.run();
  });
  stryker.activeMutant = undefined;
  if (failureMessage === undefined) return { status: "survived" };

  // What failed must pass without the mutant, or the run was broken. Stryker tries again in a new process.
  await (test ? unmutated[test.id].run() : load(compiled));
  if (test) latestKill.set(test.id, ++kills);
  return { status: "killed", killedBy: test ? [test.id] : [], failureMessage };
};

export const strykerPlugins = [
  declareValuePlugin(PluginKind.TestRunner, "bundle", {
    capabilities: () => ({ reloadEnvironment: true }),
    dryRun,
    mutantRun,
  }),
];
