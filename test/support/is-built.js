import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

// Exits with 0 if the build is newer than all that it is made from, so that the tests need not make it again.

const SOURCES = ["api", "browser", "domain", "ledger", "projections", "store", "verbs", "web", "wording"];
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsdown.config.ts"];
const OUTPUTS = ["dist/cli/vitae.js", "dist/lib/index.js", "dist/web/index.html", "dist/standalone/index.html"];

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// A folder's own time shows a file that was deleted.
const inputs = [
  ...SETTINGS,
  ...SOURCES,
  ...SOURCES.flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path))),
];
const builtAt = Math.min(...OUTPUTS.map(changedAt));
process.exitCode = inputs.every((path) => changedAt(path) < builtAt) ? 0 : 1;
