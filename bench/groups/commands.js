import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { compare, figure, folder, here, report, scaled, task } from "../kit.js";

const CHRONICLES = scaled(10);

export default async () => {
  if (!existsSync(here("emmett/node_modules"))) {
    assert.equal(spawnSync("npm ci", { cwd: here("emmett"), shell: true, stdio: ["ignore", 2, 2] }).status, 0);
  }
  for (const [callers, atLeast, work] of [
    [1, 0.65, "Commands, one at a time"],
    [32, 0.27, "Commands, 32 callers"],
  ]) {
    const rate = (contender) => () => task("commands", folder(), contender, callers, CHRONICLES);
    const { ours, bare } = await compare({ ours: rate("ledger"), bare: rate("bareSqlite") });
    // Emmett is no yardstick, since its rate swings twofold between runs, so it runs once.
    report(work, [ours, bare], "/s", { atLeast, against: `Emmett: ${figure(rate("emmett")(), "/s")}; bare SQLite` });
  }
};
