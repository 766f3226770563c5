import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { commandLine } from "../support/cli.ts";
import { blocks, expectProgramToPrintItsComments, ROOT } from "./pages.ts";

const PAGE = "docs/debugging.md";

const timeless = (printed) => printed.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME");

/** Runs the folder's tests as someone would who has installed the package. */
const vitestIn = (folder) => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/vitae-ledger"), "junction");
  symlinkSync(join(ROOT, "node_modules/vitest"), join(folder, "node_modules/vitest"), "junction");
  const vitest = join(ROOT, "node_modules/vitest/vitest.mjs");
  return promisify(execFile)(process.execPath, [vitest, "run", "--reporter=json", "--maxWorkers=1"], {
    cwd: folder,
    env: { PATH: process.env.PATH },
  }).catch((failed) => failed);
};

it("follows the dispute to its answer, and its Vitest file can pass and fail", { timeout: 180_000 }, async () => {
  const vitae = commandLine();
  const written = {};
  const steps = blocks(PAGE, "console").flatMap((block) => block.split(/^\$ vitae /m).slice(1));
  for (const step of steps) {
    const [, line, file, shown] = /^(.*?)(?: > (\S+))?\n([^]*)$/.exec(step);
    const { status, out, err } = await vitae.run(line.replaceAll('"', "'"));
    expect(status, `${line}: ${err}`).toBe(line.includes("Celerity") ? 1 : 0);
    if (file) writeFileSync(join(vitae.folder, file), (written[file] = out));
    if (shown) expect.soft(timeless(out), line).toBe(timeless(shown));
  }
  await expectProgramToPrintItsComments(PAGE, vitae);

  writeFileSync(join(vitae.folder, "wrong.test.js"), written["session.test.js"].replace('"lethal":4', '"lethal":2'));
  const { testResults } = JSON.parse((await vitestIn(vitae.folder)).stdout);
  expect(testResults.map(({ name, status }) => `${/\w+\.test/.exec(name)} ${status}`).sort()).toEqual([
    "session.test passed",
    "wrong.test failed",
  ]);
});
