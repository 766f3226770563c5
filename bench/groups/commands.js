import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { compare, figure, folder, here, report, task } from "../kit.js";
import { median } from "../workload.js";

export default async () => {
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
};
