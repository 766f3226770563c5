import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** The message that ends a statement of PostgreSQL's extended protocol, and with it the statement's transaction. */
const SYNC_BYTES = 5;

/** What can befall the connection that carries an append. Each gives what to do once the test lets go. */
const MISHAPS = {
  "cut before the commit": (near) => void near.destroy(),
  "cut after the commit": (near, far, chunk) => {
    far.once("data", () => near.destroy()).write(chunk);
  },
  "silent after the commit": (near, far, chunk) => void far.write(chunk),
  /** The append arrives long after its sender has given up. */
  "silent before the commit": (near, far, chunk) => () => far.end(chunk),
  "stalled inside its statement": (near, far, chunk) => {
    far.write(chunk.subarray(0, -SYNC_BYTES));
    return () => far.end(chunk.subarray(-SYNC_BYTES));
  },
};

/** A proxy on the loopback address. `spoil` resolves once the next append has met a mishap, with a way to let go. */
export const wireTo = async (port) => {
  const sockets = new Set();
  const armed = [];
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const socket of [near, far]) sockets.add(socket.on("error", () => undefined));
    const hangUp = () => far.destroy();
    const carry = (chunk) => {
      const trap = chunk.includes("CALL ") ? armed.shift() : undefined;
      if (!trap) return void far.write(chunk);
      near.off("data", carry).off("close", hangUp);
      far.unpipe(near).resume();
      const letGo = MISHAPS[trap.mishap](near, far, chunk);
      trap.sprung(letGo ?? hangUp);
    };
    near.on("data", carry).on("close", hangUp);
    far.on("close", () => near.destroy()).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: server.address().port, spoil: (mishap) => new Promise((sprung) => armed.push({ mishap, sprung })) };
};
