import { type EndPoint, EventStoreDBClient } from "@eventstore/db-client";
import { once } from "node:events";
import * as http2 from "node:http2";
import * as net from "node:net";
import * as tls from "node:tls";
import type { Settings } from "./connection-string.ts";

/** One connection to one node. After a failure it is retired, never repaired. */
export interface Link {
  readonly node: EndPoint;
  readonly client: EventStoreDBClient;
  readonly retired: AbortSignal;
  isLive(): boolean;
  retire(): void;
}

/** The states of a gRPC channel in which it holds a socket: CONNECTING and READY. */
const LIVE: readonly number[] = [1, 2];

class PlainClient extends EventStoreDBClient {
  /** No feature lookup, and so no batch appends: those have no deadline, and end the process when a connection drops. */
  protected override supports = () => Promise.resolve(false);

  /** The client would close the channel under other calls, and an append that starts on a closed one never settles. */
  protected override handleError = () => Promise.resolve();

  channel() {
    return this.getChannel();
  }
}

export const nameOf = ({ address, port }: EndPoint): string => `${address}:${port}`;

/**
 * Shakes hands on a socket of our own. gRPC cannot give up on a connection that it has begun, so a silent host would
 * hold the process open; and once a call is made, its failure no longer tells whether the request left.
 */
const knock = async (node: EndPoint, secure: Settings["tls"], signal: AbortSignal): Promise<void> => {
  const to = { host: node.address.replace(/^\[|\]$/g, ""), port: node.port };
  const servername = net.isIP(to.host) ? undefined : to.host;
  const socket = secure ? tls.connect({ ...to, ...secure, servername, ALPNProtocols: ["h2"] }) : net.connect(to);
  try {
    await once(socket, secure ? "secureConnect" : "connect", { signal });
    const session = http2.connect(`http://${nameOf(node)}`, { createConnection: () => socket });
    await new Promise((resolve, reject) => {
      const refuse = () => reject(new Error(`it does not speak gRPC${secure ? "" : " without TLS"}`));
      session.on("remoteSettings", resolve).on("error", refuse).on("close", refuse);
      // Under TLS 1.3, a server refuses a user certificate only after the handshake, and the session is not told.
      socket.prependListener("error", secure ? reject : refuse);
      signal.addEventListener("abort", refuse);
    }).finally(() => session.destroy());
  } finally {
    socket.destroy();
  }
};

export const dial = async (node: EndPoint, settings: Settings, signal: AbortSignal): Promise<Link> => {
  const { tls: secure, credentials, connectionName, keepAliveInterval, keepAliveTimeout } = settings;
  await knock(node, secure, signal);
  const client = new PlainClient(
    { endpoint: node, connectionName, keepAliveInterval, keepAliveTimeout },
    secure ? { rootCertificate: secure.ca, userCertFile: secure.cert, userKeyFile: secure.key } : { insecure: true },
    secure ? credentials : undefined,
  );
  const channel = await client.channel();
  channel.getConnectivityState(true);
  const retirement = new AbortController();
  return {
    node,
    client,
    retired: retirement.signal,
    isLive: () => !retirement.signal.aborted && LIVE.includes(channel.getConnectivityState(false)),
    retire: () => {
      retirement.abort();
      // A call that has just been handed this link starts within the turn. Calls under way outlive the closing.
      setImmediate(() => channel.close());
    },
  };
};
