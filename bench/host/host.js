import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { drive, fight } from "../workload.js";

// A busy host, and what one table's people can ask of it. The benchmark and the fault harness share it.

export const OWNER_TOKEN = "the-host-s-own-token";

/** Adds small chronicles to a ledger that has "big", and one whose victim took 600 hits on a full track. */
export const addTables = async (ledger, count) => {
  const send = async (command) => {
    const answer = await ledger.execute(command);
    assert(answer.ok, answer.detail);
  };
  const tables = Array.from({ length: count }, (_, nth) => `table-${nth}`);
  await drive([...tables, "overflowing"], 50, (name) => send({ type: "CreateChronicle", name }));
  await drive(tables, 50, (chronicle) => drive(fight(chronicle, 1, 0, 4), 1, send));
  const victim = { chronicle: "overflowing", character: "victim" };
  await send({ type: "RegisterCharacter", name: "Victim", ...victim });
  for (let hit = 0; hit <= 600; hit++) await send({ type: "ApplyDamage", ...victim, damage: "bashing", levels: 7 });
  const tokens = [];
  for (const table of tables) tokens.push((await ledger.issueToken(table, { name: "Overlay", role: "viewer" })).token);
  return tables.map((table, nth) => ({ table, token: tokens[nth] }));
};

/** Resolves with the answer's head. Any status but 200 fails. */
const ask = async (url, method, path, { body, token = OWNER_TOKEN } = {}) => {
  const headers = { authorization: `Bearer ${token}` };
  const [response] = await once(request(`${url}/v1/${path}`, { method, headers }).end(body), "response");
  if (response.statusCode !== 200) assert.fail(`${path}: ${Buffer.concat(await response.toArray())}`);
  return response;
};

/** Reads an answer to its end, and gives its size. */
const bytesOf = async (...asked) => {
  let bytes = 0;
  for await (const chunk of await ask(...asked)) bytes += chunk.length;
  return bytes;
};

const textOf = async (...asked) => Buffer.concat(await (await ask(...asked)).toArray()).toString();

const verify = async (url, chronicle) =>
  assert(JSON.parse(await textOf(url, "POST", `chronicles/${chronicle}/verify`, { body: "{}" })).ok);

/** Opens a feed on each table. They stay open until the returned function is called. */
export const holdFeeds = async (url, tables) => {
  const feeds = [];
  await drive(tables, 20, async ({ table, token }) => {
    feeds.push((await ask(url, "GET", `chronicles/${table}/feed`, { token })).resume().on("error", () => undefined));
  });
  return () => feeds.forEach((feed) => feed.destroy());
};

let imports = 0;

/** `vitae` is the built command line, and `rows` the size of an import. A feed is read until it has caught up, or for `feedMs`. */
export const heavyJobs = (url, { vitae, data, rows, feedMs }) => ({
  "a feed from the start": async () => {
    const newest = await textOf(url, "GET", "chronicles/big/audit?order=desc&limit=1");
    const last = `id: ${JSON.parse(newest).rows[0].seq}\n`;
    const feed = await ask(url, "GET", "chronicles/big/feed?after=0");
    const caughtUp = new Promise((resolve) => feed.on("data", (chunk) => chunk.includes(last) && resolve()));
    await Promise.race([
      caughtUp,
      once(feed, "end").then(() => assert.fail("cut")),
      sleep(feedMs, null, { ref: false }),
    ]);
    feed.destroy();
  },
  "20 summaries at once": () =>
    Promise.all(Array.from({ length: 20 }, () => bytesOf(url, "GET", "chronicles/big/stats/summary?by=character"))),
  "verifying 4 entries": () => verify(url, "table-1"),
  "verifying the large chronicle": () => verify(url, "big"),
  "an import": async () => {
    const name = `imported-${++imports}`;
    await bytesOf(url, "POST", "commands", { body: JSON.stringify({ type: "CreateChronicle", name }) });
    const row = (_, nth) => `c${nth % 20},1,lethal,${["hit", "heal", "feed"][Math.floor(nth / 20) % 3]}`;
    const body = ["character,amount,type,action", ...Array.from({ length: rows }, row)].join("\n");
    await bytesOf(url, "POST", `chronicles/${name}/imports?create=true`, { body });
  },
  "a rebuild": () => promisify(execFile)(process.execPath, [vitae, "rebuild", "--data", data], { env: {} }),
  "a replay of 600 open cases": async () =>
    assert((await bytesOf(url, "GET", "chronicles/overflowing/replay?limit=1000&order=desc")) < 5e6),
});
