import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { connection } from "../http.js";
import { fight, timed } from "../workload.js";
import { OWNER_TOKEN } from "./host.js";

// Another table at play, in a thread of its own so that reading a heavy answer does not delay it.
// Each message gets the milliseconds that its commands have taken since the last one.

const PAUSE_MS = 4;

const { request } = connection(workerData.port, OWNER_TOKEN);
let times = [];
parentPort.on("message", () => {
  parentPort.postMessage(times);
  times = [];
});
for (const command of fight("table-0", 1, 4, Infinity)) {
  const seconds = await timed(() => request("POST /v1/commands", JSON.stringify(command)));
  times.push(1000 * seconds);
  await sleep(PAUSE_MS);
}
