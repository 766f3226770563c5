import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { addTables, heavyJobs, holdFeeds, OWNER_TOKEN } from "../../bench/host/host.js";
import { drive, fight } from "../../bench/workload.js";
import { commandLine, VITAE } from "../support/cli.ts";
import { client } from "../support/http.ts";
import { play } from "../support/ledger.ts";
import { expectSound, sized, withLedger } from "./harness.ts";

const [ENTRIES, TABLES, ROWS] = sized([10_000, 100, 2000], [200_000, 500, 10_000]);
const CHARACTERS = 200;

it(`serves ${TABLES} tables and a chronicle of ${ENTRIES} entries under a 256 MB heap`, async ({ annotate }) => {
  const vitae = commandLine();
  const tables = await withLedger(vitae.data, async (ledger) => {
    await play(ledger, { type: "CreateChronicle", chronicle: "big", name: "Big" });
    await drive(fight("big", CHARACTERS, 0, ENTRIES / CHARACTERS), CHARACTERS, (command) => play(ledger, command));
    return addTables(ledger, TABLES);
  });
  const settings = { VITAE_TOKEN: OWNER_TOKEN, NODE_OPTIONS: "--max-old-space-size=256" };
  const server = await vitae.serves("serve --log-level warn", settings);
  const release = await holdFeeds(server.url, tables);

  let [playing, played] = [true, 0];
  const table = async () => {
    for (const command of fight("table-0", 1, 4, Infinity)) {
      if (!playing) return;
      const { status, text } = await client(server.url, OWNER_TOKEN).command(command);
      expect(status, text + server.heard.err).toBe(200);
      played++;
      await sleep(20);
    }
  };
  const jobs = Object.values(heavyJobs(server.url, { vitae: VITAE, data: vitae.data, rows: ROWS, feedMs: 3_600_000 }));
  const busy = async () => {
    for (const job of jobs) await job();
    await Promise.all(jobs.map((job) => job()));
  };
  await Promise.all([table(), busy().finally(() => (playing = false))]);
  release();

  const peakMb =
    (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))[1]) * 1024) / 1e6;
  server.child.kill();
  expect(await server.ended).toMatchObject({ status: 0, err: "" });
  await withLedger(vitae.data, async (ledger) => {
    expect((await ledger.sheet("table-0", "c0")).entry).toBe(4 + played);
    await expectSound(ledger);
  });
  await annotate(`${played} commands were answered meanwhile, and the server's peak was ${Math.round(peakMb)} MB`);
});
