import { once } from "node:events";
import { connect, createServer } from "node:net";

/** The port that clients see: a TCP relay to a node's gRPC server, at which the network can be made to fail. */
export const openDoor = async (innerPort) => {
  const sockets = new Set();
  let silent = false;

  const relay = (from, to) => {
    sockets.add(from);
    from.on("data", (bytes) => silent || to.write(bytes));
    from.on("error", () => to.destroy());
    from.on("close", () => {
      sockets.delete(from);
      to.destroy();
    });
  };
  const server = createServer({ noDelay: true }, (outer) => {
    const inner = connect({ host: "127.0.0.1", port: innerPort, noDelay: true });
    relay(outer, inner);
    relay(inner, outer);
  });
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());

  await listen(0);
  const { port } = server.address();
  return {
    port,
    cut,
    isOpen: () => server.listening,
    connections: () => sockets.size / 2,
    /** Connections are still accepted, and no byte passes either way. */
    silence: () => void (silent = true),
    shut: async () => {
      const closed = new Promise((resolve) => server.close(resolve));
      cut();
      await closed;
    },
    /** Ends a silence or a shutting. A connection that has lost bytes cannot go on, and is cut. */
    reopen: async () => {
      if (silent) cut();
      silent = false;
      if (!server.listening) await listen(port);
    },
  };
};
