import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { fight, rateOf, timed } from "./workload.js";

const TOKEN = "the-benchmark-s-own-token";
const CONNECTIONS = 32;

/** A kept-alive connection, spoken by hand so that the load costs little of the two cores. Any status but 200 fails the run. */
export const connection = (port, token = TOKEN) => {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
  let [heard, answered] = ["", undefined];
  socket.on("data", (chunk) => {
    heard += chunk;
    const bodyAt = heard.indexOf("\r\n\r\n") + 4;
    if (bodyAt < 4 || heard.length < bodyAt + Number(/content-length: (\d+)/i.exec(heard)[1])) return;
    assert(heard.startsWith("HTTP/1.1 200"), heard);
    answered(heard.slice(bodyAt));
    heard = "";
  });
  const request = (line, body = "") =>
    new Promise((resolve) => {
      assert(!socket.destroyed, "The server closed an idle connection: this machine is too busy to measure.");
      answered = resolve;
      socket.write(
        `${line} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${token}\r\nContent-Type: application/json\r\n` +
          `Content-Length: ${body.length}\r\n\r\n${body}`,
      );
    });
  return { socket, request };
};

/** Starts a server, which writes its usual log to the null device. `stop` gives what peak.js reported, if it was loaded. */
export const serving = async (args, token = TOKEN) => {
  const stdio = ["ignore", "pipe", "ignore", "pipe"];
  const server = spawn(process.execPath, args, { env: { VITAE_TOKEN: token }, stdio });
  const kill = () => server.kill();
  process.on("exit", kill);
  const [closed, peak] = [once(server, "close"), server.stdio[3].toArray()];
  const [greeting] = await once(server.stdout.setEncoding("utf8"), "data");
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await closed;
    return Number((await peak).join(""));
  };
  return { port: Number(/:(\d+)/.exec(greeting)[1]), stop };
};

const execute = ({ request }, command) => request("POST /v1/commands", JSON.stringify(command));

/** Commands a second through a server. */
export const httpRate = async (args) => {
  const { port, stop } = await serving(args);
  const connections = Array.from({ length: CONNECTIONS }, () => connection(port));
  const send = (command, caller = 0) => execute(connections[caller], command);
  const create = (name) => send({ type: "CreateChronicle", name });
  try {
    return await rateOf({ send, create, settle: () => connections[0].request("GET /readyz") }, CONNECTIONS);
  } finally {
    for (const { socket } of connections) socket.destroy();
    await stop();
  }
};

const TURNS_A_SPELL = 30;
const SPELLS = { warming: 3, measured: 15 };

/** Commands a second with the owner's token and with players', in alternate spells on the same characters. */
export const ratesByRole = async (args) => {
  const { port, stop } = await serving(args);
  const seats = [];
  try {
    for (let nth = 0; nth < CONNECTIONS; nth++) {
      const [owner, chronicle] = [connection(port), `table-${nth}`];
      const commands = fight(chronicle, 1, 0, Infinity);
      await execute(owner, { type: "CreateChronicle", name: chronicle });
      await execute(owner, commands.next().value);
      const asked = JSON.stringify({ name: "Ana", role: "player", characters: ["c0"] });
      const { token } = JSON.parse(await owner.request(`POST /v1/chronicles/${chronicle}/tokens`, asked));
      seats.push({ commands, owner, player: connection(port, token) });
    }
    const play = async (seat, role) => {
      for (let turn = 0; turn < TURNS_A_SPELL; turn++) await execute(seat[role], seat.commands.next().value);
    };
    const rates = { owner: [], player: [] };
    for (let spell = -SPELLS.warming; spell < SPELLS.measured; spell++) {
      for (const role of spell % 2 ? ["owner", "player"] : ["player", "owner"]) {
        const seconds = await timed(() => Promise.all(seats.map((seat) => play(seat, role))));
        if (spell >= 0) rates[role].push((CONNECTIONS * TURNS_A_SPELL) / seconds);
      }
    }
    return rates;
  } finally {
    for (const { owner, player } of seats) for (const { socket } of [owner, player]) socket.destroy();
    await stop();
  }
};

const WARMING = 30;

/** For each server, the milliseconds from each of the first one's answers to that entry on its own feed. */
export const feedDelays = async (argsOfEach, count) => {
  const servers = await Promise.all(argsOfEach.map((args) => serving(args)));
  const [caller, leaving] = [connection(servers[0].port), new AbortController()];
  const feedOf = async ({ port }) => {
    const options = { headers: { authorization: `Bearer ${TOKEN}` }, signal: leaving.signal };
    const { body } = await fetch(`http://127.0.0.1:${port}/v1/chronicles/live/feed`, options);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    return async () => {
      while (!(await reader.read()).value.includes("data: "));
      return performance.now();
    };
  };
  try {
    await execute(caller, { type: "CreateChronicle", name: "live" });
    const [feeds, delays] = [await Promise.all(servers.map(feedOf)), servers.map(() => [])];
    for (const command of fight("live", 1, 0, WARMING + count)) {
      const answered = execute(caller, command).then(() => performance.now());
      const [start, ...heard] = await Promise.all([answered, ...feeds.map((next) => next())]);
      heard.forEach((at, nth) => delays[nth].push(at - start));
    }
    return delays.map((each) => each.slice(WARMING));
  } finally {
    leaving.abort();
    caller.socket.destroy();
    await Promise.all(servers.map(({ stop }) => stop()));
  }
};
