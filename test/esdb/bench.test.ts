import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { startDouble } from "./double/cluster.ts";

const BENCH = fileURLToPath(new URL("../../bench/run.js", import.meta.url));

it("the benchmark measures a given server beside the bare client, and writes only under names of its own", async () => {
  const { url, database } = await startDouble();
  const small = ["--rounds", "1", "--events", "1000"];
  const { stdout } = await promisify(execFile)(process.execPath, [
    BENCH,
    ...small,
    "--esdb",
    url.replace("esdb", "kurrentdb"),
  ]);
  expect(stdout.match(/^\| .*your server.* the bare client: .*$/gm)).toHaveLength(3);
  const written = database.records.map(({ stream }) => stream).filter((stream) => !stream.startsWith("$"));
  expect(written.length).toBeGreaterThan(500);
  expect(written.filter((stream) => !stream.startsWith("bench-"))).toEqual([]);
});
