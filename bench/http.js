import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { rateOf } from "./workload.js";

const TOKEN = "the-benchmark-s-own-token";
const CONNECTIONS = 32;

/** A kept-alive connection, spoken by hand so that the load costs little of the two cores. Any status but 200 fails the run. */
const connection = (port) => {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
  let [heard, answered] = ["", undefined];
  socket.on("data", (chunk) => {
    heard += chunk;
    const bodyAt = heard.indexOf("\r\n\r\n") + 4;
    if (bodyAt < 4 || heard.length < bodyAt + Number(/content-length: (\d+)/i.exec(heard)[1])) return;
    assert(heard.startsWith("HTTP/1.1 200"), heard);
    heard = "";
    answered();
  });
  const request = (line, body = "") =>
    new Promise((resolve) => {
      answered = resolve;
      socket.write(
        `${line} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ${TOKEN}\r\nContent-Type: application/json\r\n` +
          `Content-Length: ${body.length}\r\n\r\n${body}`,
      );
    });
  return { socket, request };
};

/** Commands a second through a server, which writes its usual log to the null device. */
export const httpRate = async (args) => {
  const server = spawn(process.execPath, args, { env: { VITAE_TOKEN: TOKEN }, stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(server.stdout.setEncoding("utf8"), "data");
  const connections = Array.from({ length: CONNECTIONS }, () => connection(/:(\d+)/.exec(greeting)[1]));
  const send = (command, caller = 0) => connections[caller].request("POST /v1/commands", JSON.stringify(command));
  const create = (name) => send({ type: "CreateChronicle", name });
  try {
    return await rateOf({ send, create, settle: () => connections[0].request("GET /readyz") }, CONNECTIONS);
  } finally {
    for (const { socket } of connections) socket.destroy();
    server.kill();
    await once(server, "close");
  }
};
