import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { ledger } from "../contenders.js";
import { addTables, heavyJobs, holdFeeds, OWNER_TOKEN } from "../host/host.js";
import { serving } from "../http.js";
import { compare, copyOf, figure, filled, here, print, report, scaled, VITAE } from "../kit.js";
import { EVENTS_A_COMMAND, median } from "../workload.js";

/** Long enough for several hundred hits. A shorter job is asked for again and again. */
const WINDOW_MS = 3000;
const MOST_MB = 400;

const p99 = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)];

export default async () => {
  const data = copyOf(filled(scaled(200_000) * EVENTS_A_COMMAND));
  const { opened } = await ledger(data);
  const tables = await addTables(opened, 500).finally(() => opened.close());
  const peak = new URL("../peak.js", import.meta.url).href;
  const server = await serving(["--import", peak, VITAE, "serve", "--port", "0", "--data", data], OWNER_TOKEN);
  const url = `http://127.0.0.1:${server.port}`;
  const probe = new Worker(here("host/probe.js"), { workerData: { port: server.port } });

  const timesSince = async () => (probe.postMessage(null), (await once(probe, "message"))[0]);
  const hitsBeside = async (job) => {
    await timesSince();
    for (const end = Date.now() + WINDOW_MS; Date.now() < end;) await job();
    return timesSince();
  };
  const idle = () => hitsBeside(() => sleep(100));

  try {
    const jobs = heavyJobs(url, { vitae: VITAE, data, rows: scaled(10_000, 100), feedMs: 2 * WINDOW_MS });
    await Promise.all([jobs["20 summaries at once"](), idle()]);
    const [quiet, beside] = [[], []];
    for (const [name, job] of Object.entries(jobs)) {
      quiet.push(...(await idle()));
      beside.push([name, p99(await hitsBeside(job))]);
      await fetch(`${url}/readyz`);
    }
    for (const [name, slowest] of beside) {
      report(`p99 of a hit beside ${name}`, [[slowest], [p99(quiet)]], " ms", { atMost: 5, against: "idle" });
    }

    const { none, watched } = await compare({
      none: async () => median(await idle()),
      watched: async () => {
        const release = await holdFeeds(url, tables.slice(1));
        return median(await idle().finally(release));
      },
    });
    report("A hit with 500 idle feeds elsewhere", [watched, none], " ms", { atMost: 1.3, against: "none" });
  } finally {
    await probe.terminate();
    const mb = await server.stop();
    print(
      "The server's memory in those",
      figure(mb, " MB"),
      "",
      "",
      `< ${MOST_MB} MB`,
      mb < MOST_MB ? "met" : "missed",
    );
  }
};
