import { onTestFinished } from "vitest";
import { Database } from "./database.ts";
import { startNode } from "./node.ts";

/**
 * A stand-in for EventStoreDB 24.10 that speaks real gRPC on loopback, for as long as the running test.
 * It lives in the test's process, so a child process that uses it must not be waited for synchronously.
 */
export const startDouble = async ({ size = 1, certificate, login } = {}) => {
  const cluster = { database: new Database(), nodes: [], leader: null };
  onTestFinished(() => Promise.all(cluster.nodes.map((node) => node.end())));
  while (cluster.nodes.length < size) cluster.nodes.push(await startNode(cluster, { certificate, login }));

  const hosts = (nodes = cluster.nodes) => nodes.map(({ door }) => `127.0.0.1:${door.port}`).join(",");
  /** With null, the cluster is between leaders and no node is ready. */
  const elect = (node) => {
    cluster.leader = node;
    cluster.database.forgetRecentWrites();
  };
  elect(cluster.nodes[0]);

  return Object.assign(cluster, {
    hosts,
    elect,
    url: `esdb://${hosts()}${certificate ? "" : "?tls=false"}`,
    stop: () => Promise.all(cluster.nodes.map(({ door }) => door.shut())),
    /** Brings every node back, from a stop or a silence, with what was on disk and nothing that was in memory. */
    start: () => {
      cluster.database.forgetRecentWrites();
      return Promise.all(cluster.nodes.map(({ door }) => door.reopen()));
    },
  });
};
