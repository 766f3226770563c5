import { EventStoreDBClient, jsonEvent, NO_STREAM } from "@eventstore/db-client";
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { tsImport } from "tsx/esm/api";
import { ledger } from "../contenders.js";
import { compare, ESDB, figure, folder, print, scaled } from "../kit.js";
import { drive, fight, median, timed } from "../workload.js";

// With --esdb, the speed of a server of your own. Without it, only calls are counted, on the test double.

const throwaway = () => `bench-${randomUUID()}/`;
const commandsOf = () => [...fight("c", 32, 0, scaled(64, 4))];

const openOn = async (esdb, namespace = throwaway()) => {
  const opened = await ledger(folder(), { esdb, namespace });
  await opened.create("c");
  return opened;
};

const countCalls = async () => {
  const source = (path) => tsImport(`../../test/esdb/double/${path}`, import.meta.url);
  const [{ Database }, { startNode }] = [await source("database.ts"), await source("node.ts")];
  const cluster = { database: new Database(), nodes: [], leader: null };
  const node = (cluster.leader = await startNode(cluster, {}));
  const { opened, send } = await openOn(`esdb://127.0.0.1:${node.door.port}?tls=false`);
  await drive(fight("c", 2, 0, 4), 1, send);
  const on = (character, command) => ({ chronicle: "c", character, ...command });
  for (const [work, command] of [
    ["a hit", on("c0", { type: "ApplyDamage", damage: "lethal", levels: 1 })],
    ["a move", on("c0", { type: "MoveHit", to: "c1" })],
  ]) {
    const before = { ...node.seen };
    await send(command);
    const [appends, reads] = ["appends", "streamReads"].map((kind) => node.seen[kind] - before[kind]);
    print(`Calls to EventStoreDB for ${work}`, `${appends} to append, ${reads} to read`, "", "", "", "");
  }
  await opened.close();
  await node.end();
};

/** One append for each command, at its expected revision, and nothing else. */
const bareClient = async (url) => {
  const { parseConnectionString } = await tsImport("../../store/esdb/connection-string.ts", import.meta.url);
  const { nodes, tls, credentials = { username: "", password: "" } } = parseConnectionString(url);
  const client = new EventStoreDBClient(
    nodes.length > 1 ? { endpoints: nodes } : { endpoint: nodes[0] },
    tls ? { rootCertificate: tls.ca, userCertFile: tls.cert, userKeyFile: tls.key } : { insecure: true },
  );
  const appender = (namespace = throwaway(), streams = new Map()) => {
    const append = async (stream, command, before) => {
      const expectedRevision = (await before)?.nextExpectedRevision ?? NO_STREAM;
      // Credentials on a call select the plain append, which the ledger uses too.
      return client.appendToStream(stream, jsonEvent({ type: command.type, data: command }), {
        expectedRevision,
        credentials,
      });
    };
    return (command) => {
      const stream = namespace + command.character;
      return streams.set(stream, append(stream, command, streams.get(stream))).get(stream);
    };
  };
  const readAll = async () => {
    let read = 0;
    for await (const { event } of client.readAll({ credentials })) if (event) read++;
    assert(read > 0);
  };
  return { appender, readAll, close: () => client.dispose() };
};

const measure = async (url) => {
  const bare = await bareClient(url);
  const rateOf = async (send, callers, settle) => {
    const commands = commandsOf();
    return commands.length / (await timed(() => drive(commands, callers, send).then(settle)));
  };
  const row = (work, { ours, theirs }, unit) => {
    const [a, b] = [median(ours), median(theirs)];
    print(work, figure(a, unit), `the bare client: ${figure(b, unit)}`, (a / b).toFixed(2), "", "");
  };
  let latest;
  for (const callers of [1, 32]) {
    const ours = async () => {
      await latest?.opened.close();
      latest = await openOn(url);
      await latest.settle();
      return rateOf(latest.send, callers, latest.settle);
    };
    const rates = await compare({ ours, theirs: () => rateOf(bare.appender(), callers) });
    row(`Commands on your server, ${callers} at a time`, rates, "/s");
  }
  const times = await compare({ ours: () => timed(() => latest.opened.rebuild()), theirs: () => timed(bare.readAll) });
  row("Rebuild from your server, against a read of $all", times, " s");
  await latest.opened.close();
  await bare.close();
};

export default () => (ESDB === undefined ? countCalls() : measure(ESDB));
