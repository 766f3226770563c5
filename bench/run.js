import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { here, NAMED, print, ROUNDS } from "./kit.js";

// npm run bench -- [--rounds 3] [--events 1000000] [GROUP...]. docs/performance.md explains each row.
// A group is a file in groups/, whose default export measures and prints its rows.

const GROUPS = readdirSync(here("groups")).map((file) => basename(file, ".js"));

const unknown = NAMED.find((group) => !GROUPS.includes(group));
assert(unknown === undefined, `There is no group ${unknown}. The groups are ${GROUPS.join(", ")}.`);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, medians of ${ROUNDS} rounds\n`);
print("Work", "Ledger", "Baseline", "Ratio", "Target", "Result");
print(...Array(6).fill("---"));
for (const group of NAMED.length > 0 ? NAMED : GROUPS) {
  const started = performance.now();
  try {
    await (await import(`./groups/${group}.js`)).default();
  } catch (error) {
    // The other groups are still worth their minutes.
    console.error(error);
    process.exitCode = 1;
  }
  console.error(`${group} took ${Math.round((performance.now() - started) / 1000)} s`);
}
