import streams from "@eventstore/db-client/generated/streams_grpc_pb.js";
import { PassThrough } from "node:stream";
import { onTestFinished } from "vitest";

// Hands the official client's reads and appends straight to a node's handlers, since HTTP/2 costs several times what the
// ledger does. Connecting and subscribing still use the wire, as does any other thread or process.

const nodes = new Map();

const nodeOf = (client) => nodes.get(Number(client.getChannel().getTarget().split(":").at(-1)));

/** One object serves as both ends of a call, which reaches its handler in a later turn. */
const callTo = (handle, fields) => {
  const call = Object.assign(new PassThrough({ objectMode: true }), fields, { cancel: () => call.destroy() });
  setImmediate(handle, call);
  return call;
};

const { read, append } = streams.StreamsClient.prototype;

Object.assign(streams.StreamsClient.prototype, {
  read(request, metadata, options) {
    const node = nodeOf(this);
    if (!node || request.getOptions().hasSubscription()) return read.call(this, request, metadata, options);
    return callTo(node.handlers.read, { request, metadata });
  },
  append(metadata, options, respond) {
    const node = nodeOf(this);
    if (!node) return append.call(this, metadata, options, respond);
    return callTo((call) => node.handlers.append(call, (...answer) => setImmediate(respond, ...answer)), { metadata });
  },
});

/** For a running test in which neither the node nor its network fails. */
export const shortcutTo = (node) => {
  nodes.set(node.door.port, node);
  onTestFinished(() => void nodes.delete(node.door.port));
};
