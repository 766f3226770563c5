import gossip from "@eventstore/db-client/generated/gossip_grpc_pb.js";
import features from "@eventstore/db-client/generated/serverfeatures_grpc_pb.js";
import featureMessages from "@eventstore/db-client/generated/serverfeatures_pb.js";
import streams from "@eventstore/db-client/generated/streams_grpc_pb.js";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { promisify } from "node:util";
import { openDoor } from "./door.ts";
import { accessDenied, internal, notLeader, notReady, Refusal, timedOut, unauthenticated } from "./errors.ts";
import { appended, clusterInfo, conflict, deletion, eventOf, expectationOf, streamOf } from "./messages.ts";
import { read, subscribe } from "./reads.ts";

/** Long enough for what was written to reach the client before the connection goes. */
const FLUSH_MS = 30;

/** What can befall an append, in place of `respond(commit())`. */
const APPEND_FAULTS = {
  "cut before commit": ({ door }) => door.cut(),
  "cut after commit": ({ commit, door }) => (commit(), door.cut()),
  "silent before commit": () => {},
  "silent after commit": ({ commit }) => commit(),
  "timeout before commit": ({ respond }) => respond(timedOut()),
  "timeout after commit": ({ commit, respond }) => (commit(), respond(timedOut())),
  "shut after commit": ({ commit, door }) => (commit(), door.shut()),
};

/** What can befall a read once half of its replies have gone out. */
const READ_FAULTS = {
  cut: ({ door }) => setTimeout(door.cut, FLUSH_MS),
  silent: () => {},
  "silent connection": ({ door }) => door.silence(),
  timeout: ({ call }) => call.emit("error", timedOut()),
  "internal error": ({ call }) => call.emit("error", internal()),
};

export const appendFaults = Object.keys(APPEND_FAULTS);

/** Runs a handler, and puts its refusal on the wire. Any other error is a fault in the double, and fails the test. */
const refusing = (refuse, handle) => {
  try {
    handle();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error);
  }
};

export const startNode = async (cluster, { certificate, login }) => {
  const { database } = cluster;
  const subscriptions = new Map();
  const node = {
    door: null,
    /** Faults for the coming calls, one each, by their names above. */
    faults: { append: [], read: [] },
    /** How often each RPC was called, how many replies reads gave, and the most appends that were open at once. */
    seen: {
      appends: 0,
      batchAppends: 0,
      featureLookups: 0,
      reads: 0,
      streamReads: 0,
      replies: 0,
      subscribes: 0,
      mostAppends: 0,
    },
    /** As a follower, the node answers from a copy that ends at this position. */
    replicatedTo: Infinity,
    subscriptions: () => subscriptions.size,
    endSubscriptions: () => subscriptions.forEach((stop, call) => (stop(), call.end())),
  };
  let openAppends = 0;

  const admit = ({ metadata }) => {
    const [authorization] = metadata.get("authorization");
    if (login && !authorization) throw accessDenied();
    if (authorization && authorization !== `Basic ${Buffer.from(login ?? "").toString("base64")}`) {
      throw unauthenticated();
    }
    if (!cluster.leader) throw notReady();
    if (node !== cluster.leader && metadata.get("requires-leader")[0] === "true") {
      throw notLeader(cluster.leader.door.port);
    }
  };

  const append = (call, respond) => {
    node.seen.appends++;
    node.seen.mostAppends = Math.max(node.seen.mostAppends, ++openAppends);
    call.once("cancelled", () => openAppends--);
    const messages = [];
    call.on("data", (message) => messages.push(message));
    call.on("end", () => {
      const [header, ...proposed] = messages;
      if (call.cancelled || proposed.length === 0) return;
      const expected = expectationOf(header.getOptions());
      const events = proposed.map((message) => eventOf(message.getProposedMessage()));
      const commit = () => {
        const { last, current } = database.append(streamOf(header.getOptions()), expected, events);
        return last ? appended(last) : conflict(expected, current);
      };
      refusing(respond, () => {
        admit(call);
        const fault = node.faults.append.shift();
        if (fault) APPEND_FAULTS[fault]({ commit, respond, door: node.door });
        else respond(null, commit());
      });
    });
  };

  const follow = (call, options) => {
    node.seen.subscribes++;
    const unsubscribe = subscribe(database, options, call);
    const stop = () => (unsubscribe(), subscriptions.delete(call));
    subscriptions.set(call, stop);
    call.on("cancelled", stop);
  };

  const answer = (call, options) => {
    node.seen.reads++;
    if (options.hasStream()) node.seen.streamReads++;
    const replies = read(database, options, ({ position }) => node === cluster.leader || position <= node.replicatedTo);
    const fault = node.faults.read.shift();
    const sent = fault ? replies.slice(0, replies.length >> 1) : replies;
    node.seen.replies += sent.length;
    for (const reply of sent) call.write(reply);
    if (fault) READ_FAULTS[fault]({ call, door: node.door });
    else call.end();
  };

  const remove = (method, reply) => (call, respond) =>
    refusing(respond, () => {
      admit(call);
      respond(
        null,
        deletion(
          reply,
          database[method](streamOf(call.request.getOptions()), expectationOf(call.request.getOptions())),
        ),
      );
    });

  const server = new Server({ "grpc.max_receive_message_length": 17 * 1024 * 1024 });
  const handlers = {
    append,
    read: (call) =>
      refusing(
        (error) => call.emit("error", error),
        () => {
          admit(call);
          const options = call.request.getOptions();
          (options.hasSubscription() ? follow : answer)(call, options);
        },
      ),
    delete: remove("softDelete", "DeleteResp"),
    tombstone: remove("hardDelete", "TombstoneResp"),
    // Advertised as a real server does, so that a client which is not held to plain appends comes here, and fails.
    batchAppend: (call) => (node.seen.batchAppends++, call.emit("error", internal())),
  };
  server.addService(streams.StreamsService, handlers);
  server.addService(features.ServerFeaturesService, {
    getSupportedMethods: (_, respond) => {
      node.seen.featureLookups++;
      const batching = new featureMessages.SupportedMethod()
        .setServiceName("event_store.client.streams.streams")
        .setMethodName("batchappend");
      respond(null, new featureMessages.SupportedMethods().setMethodsList([batching]));
    },
  });
  server.addService(gossip.GossipService, { read: (_, respond) => respond(null, clusterInfo(cluster)) });

  const credentials = certificate
    ? ServerCredentials.createSsl(
        certificate.clientAuthority ?? null,
        [{ private_key: certificate.key, cert_chain: certificate.cert }],
        Boolean(certificate.clientAuthority),
      )
    : ServerCredentials.createInsecure();
  node.door = await openDoor(await promisify(server.bindAsync.bind(server))("127.0.0.1:0", credentials));
  return Object.assign(node, {
    handlers,
    end: async () => {
      await node.door.shut();
      server.forceShutdown();
    },
  });
};
