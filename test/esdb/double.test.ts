import * as esdb from "@eventstore/db-client";
import { describe, expect, it, vi } from "vitest";
import { openClient } from "./connect.ts";
import { startDouble } from "./double/cluster.ts";

const event = (text = "x") => esdb.jsonEvent({ type: "Noted", data: { text } });

const all = async (read) => {
  const events = [];
  for await (const { event } of read) events.push(event);
  return events;
};

const start = async (options?) => {
  const double = await startDouble(options);
  const { client, append } = openClient(double.url);
  const revisions = async (stream, options?) =>
    (await all(client.readStream(stream, options))).map(({ revision }) => Number(revision));
  return { double, client, append, revisions };
};

describe("the double, to the vendor's client: expectations", () => {
  it("reports a conflict with both revisions", async () => {
    const { append } = await start();
    await expect(append("s", event(), 0n)).rejects.toMatchObject({ expectedVersion: 0n, actualVersion: "no_stream" });
    await expect(append("s", event(), "stream_exists")).rejects.toBeInstanceOf(esdb.WrongExpectedVersionError);
    expect(await append("s", [event(), event()], "no_stream")).toMatchObject({ nextExpectedRevision: 1n });
    await expect(append("s", event(), "no_stream")).rejects.toMatchObject({ actualVersion: 1n });
    await expect(append("s", event(), 5n)).rejects.toMatchObject({ expectedVersion: 5n, actualVersion: 1n });
    expect(await append("s", event(), "stream_exists")).toMatchObject({ nextExpectedRevision: 2n });
  });

  it("takes 1 MiB in an append, counting the type twice, and not a byte more", async () => {
    const { append, revisions } = await start();
    const half = (extra) => esdb.binaryEvent({ type: "ab", data: new Uint8Array(512 * 1024 - 4 + extra) });
    await expect(append("s", [half(0), half(1)])).rejects.toBeInstanceOf(esdb.MaxAppendSizeExceededError);
    await append("s", [half(0), half(0)]);
    expect(await revisions("s")).toEqual([0, 1]);
  });

  it.each([
    ["a nil id", "s", { id: "00000000-0000-0000-0000-000000000000" }],
    ["an id that is no UUID", "s", { id: "one" }],
    ["an empty type", "s", { type: "" }],
    ["the name $$", "$$", {}],
  ])("refuses %s", async (_, stream, change) => {
    const { append } = await start();
    await expect(append(stream, { ...event(), ...change })).rejects.toThrow("INVALID_ARGUMENT");
  });
});

describe("the double: event ids", () => {
  it("knows a repeat, or its beginning, by the ids alone, also after a restart", async () => {
    const { double, append, revisions } = await start();
    const [a, b] = [event(), event()];
    const first = await append("s", [a, b], "no_stream");
    await append("s", event(), 1n);
    await double.start();
    expect(await append("s", [{ ...a, data: { other: 1 } }, b], "no_stream")).toEqual(first);
    expect(await append("s", [a], "no_stream")).toMatchObject({ nextExpectedRevision: 0n });
    for (const events of [
      [b, a],
      [a, b, event()],
    ]) {
      await expect(append("s", events, "no_stream")).rejects.toBeInstanceOf(esdb.WrongExpectedVersionError);
    }
    expect(await revisions("s")).toEqual([0, 1, 2]);
  });

  it("doubles an event sent again at the new revision, to another stream, or twice in a batch", async () => {
    const { append, revisions } = await start();
    const a = event();
    await append("s", a, "no_stream");
    await append("s", a, 0n);
    await append("t", [a, a], "no_stream");
    expect([await revisions("s"), await revisions("t")]).toEqual([
      [0, 1],
      [0, 1],
    ]);
  });

  it("protects `any` only until a restart", async () => {
    const { double, append, revisions } = await start();
    const a = event();
    await append("s", a);
    await append("s", a);
    await expect(append("s", [a, event()])).rejects.toBeInstanceOf(esdb.WrongExpectedVersionError);
    expect(await revisions("s")).toEqual([0]);
    await double.start();
    await append("s", a);
    expect(await revisions("s")).toEqual([0, 1]);
  });
});

describe("the double: reads", () => {
  it("tells a missing stream from the end of one", async () => {
    const { append, revisions } = await start();
    await expect(revisions("s")).rejects.toBeInstanceOf(esdb.StreamNotFoundError);
    await append("s", [event(), event(), event()]);
    expect(await revisions("s", { fromRevision: 3n })).toEqual([]);
    expect(await revisions("s", { fromRevision: "end", direction: "backwards", maxCount: 2 })).toEqual([2, 1]);
  });

  it("leaves gaps in $all, among system events and links, and refuses an offset inside a record", async () => {
    const { client, append } = await start();
    for (let n = 0; n < 3; n++) await append("s", event());
    const events = await all(client.readAll());
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(["$metadata", "$>", "$statsCollected"]));
    events
      .slice(1)
      .forEach(({ position }, n) => expect(position.commit).toBeGreaterThan(events[n].position.commit + 1n));
    const inside = events[2].position.commit + 1n;
    await expect(all(client.readAll({ fromPosition: { commit: inside, prepare: inside } }))).rejects.toThrow(
      "position",
    );
  });

  it("includes the start position forwards, and not backwards or in a subscription", async () => {
    const { client, append } = await start();
    const [a, b, c] = [event(), event(), event()];
    await append("s", [a, b, c]);
    const { position } = (await all(client.readAll())).find(({ id }) => id === b.id);
    const firstId = async (read) => (await read[Symbol.asyncIterator]().next()).value.event.id;
    expect(await firstId(client.readAll({ fromPosition: position }))).toBe(b.id);
    expect(await firstId(client.readAll({ fromPosition: position, direction: "backwards" }))).toBe(a.id);
    expect(await firstId(client.subscribeToAll({ fromPosition: position }))).toBe(c.id);
  });

  it("confirms a subscription, catches it up, and then sends what passes its filter", async () => {
    const { client, append } = await start();
    const heard = [];
    const filter = esdb.streamNameFilter({ prefixes: ["in"] });
    client
      .subscribeToAll({ fromPosition: "end", filter })
      .on("confirmation", () => heard.push("confirmation"))
      .on("caughtUp", () => heard.push("caughtUp"))
      .on("data", ({ event }) => heard.push(event.streamId));
    await vi.waitFor(() => expect(heard).toHaveLength(2), 10_000);
    for (const stream of ["out", "inside"]) await append(stream, event());
    await vi.waitFor(() => expect(heard).toEqual(["confirmation", "caughtUp", "inside"]), 10_000);
  });

  it.each(["deleteStream", "tombstoneStream"])("holds %s to its expected revision", async (remove) => {
    const { client, append, revisions } = await start();
    await append("a b/c%", [event(), event()]);
    for (const expectedRevision of [0n, "no_stream"]) {
      const refused = client[remove]("a b/c%", { expectedRevision });
      await expect(refused).rejects.toMatchObject({ type: "wrong-expected-version", streamName: "a b/c%" });
    }
    expect(await revisions("a b/c%")).toEqual([0, 1]);
    await client[remove]("a b/c%", { expectedRevision: 1n });
    await expect(revisions("a b/c%")).rejects.toMatchObject({ streamName: "a b/c%" });
  });

  it("revives a soft-deleted stream with its numbering, and keeps deleted events in $all", async () => {
    const { client, append, revisions } = await start();
    await append("s", [event(), event()]);
    await client.deleteStream("s");
    await expect(revisions("s")).rejects.toBeInstanceOf(esdb.StreamNotFoundError);
    await expect(append("s", event(), "stream_exists")).rejects.toBeInstanceOf(esdb.StreamDeletedError);
    const reviving = event();
    await append("s", reviving, "no_stream");
    await expect(append("s", reviving, "no_stream")).rejects.toBeInstanceOf(esdb.WrongExpectedVersionError);
    expect(await revisions("s")).toEqual([2]);
    await client.tombstoneStream("s");
    await expect(revisions("s")).rejects.toBeInstanceOf(esdb.StreamDeletedError);
    await expect(append("s", event())).rejects.toBeInstanceOf(esdb.StreamDeletedError);
    const types = (await all(client.readAll())).filter(({ streamId }) => streamId === "s").map(({ type }) => type);
    expect(types).toEqual(["Noted", "Noted", "Noted", "$streamDeleted"]);
  });
});

describe("the double: a cluster", () => {
  it("names its leader by gossip", async () => {
    const { double, append } = await start({ size: 3 });
    double.elect(double.nodes[2]);
    await append("s", event());
    expect(double.nodes.map(({ seen }) => seen.appends)).toEqual([0, 0, 1]);
  });

  it("has followers that forward writes and read stale, or refuse when the leader is required", async () => {
    const double = await startDouble({ size: 2 });
    const [leader, follower] = double.nodes;
    const { client, append } = openClient(`esdb://${double.hosts([follower])}?tls=false`);
    follower.replicatedTo = (await append("s", event())).position.commit;
    await append("s", event());
    expect(await all(client.readStream("s"))).toHaveLength(1);
    await expect(append("s", event(), "any", { requiresLeader: true })).rejects.toMatchObject({
      leader: { address: "127.0.0.1", port: leader.door.port },
    });
  });

  it("advertises batch appends, which draws a client without per-call credentials", async () => {
    const { double, client } = await start();
    await expect(client.appendToStream("s", event())).rejects.toThrow("INTERNAL");
    expect(double.leader.seen).toMatchObject({ featureLookups: 1, batchAppends: 1, appends: 0 });
  });
});
