import { binaryEvent, jsonEvent } from "@eventstore/db-client";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { readEntries } from "../../store/read.ts";
import { batch, put } from "../support/batches.ts";
import { selfSigned } from "./certificates.ts";
import { held, openClient, openLog, texts } from "./connect.ts";
import { startDouble } from "./double/cluster.ts";

const start = async () => {
  const double = await startDouble();
  return { double, node: double.leader, log: await openLog(double.url, {}), ...openClient(double.url) };
};

const foreign = (count) => Array.from({ length: count }, () => jsonEvent({ type: "Other", data: {} }));

const unreadable = (words) => ({ failure: "unreadable", message: expect.stringContaining(words) });

describe("what the adapter writes", () => {
  it("is JSON that another program can read, with the hash beside the envelope", async () => {
    const { double, log } = await start();
    const [event] = batch("vitae/a", 0, "año");
    await put(log, [event]);
    const [record] = held(double);
    expect(record).toMatchObject({ id: event.id, type: "Noted", contentType: "application/json" });
    expect(record.data.toString()).toBe(event.data);
    expect(JSON.parse(record.metadata)).toEqual({
      ...JSON.parse(event.envelope),
      hash: event.hash,
      texts: event.texts,
    });
  });

  it("goes by plain appends, a bounded number at a time", async () => {
    const { node, log } = await start();
    await Promise.all(Array.from({ length: 300 }, (_, n) => put(log, batch(`vitae/s${n}`, 0, "x"))));
    expect(node.seen).toMatchObject({ batchAppends: 0, featureLookups: 0 });
    expect(node.seen.mostAppends).toBeGreaterThan(1);
    expect(node.seen.mostAppends).toBeLessThan(150);
  });

  it("is refused once, and with the reason, when it is over the server's limit", async () => {
    const { double, node, log } = await start();
    await expect(put(log, batch("vitae/a", 0, "x".repeat(1024 * 1024)))).rejects.toMatchObject({
      failure: "unavailable",
      message: expect.stringContaining("MaxAppendSize"),
    });
    expect([node.seen.appends, held(double)]).toEqual([1, []]);
  });

  it("never reaches the client unless it can be encoded", async () => {
    const { node, log } = await start();
    const [event] = batch("vitae/a", 0, "x");
    await expect(put(log, [{ ...event, data: "1n" }])).rejects.toMatchObject(unreadable("event 0 of vitae/a"));
    expect(node.seen.appends).toBe(0);
  });

  it("stays within its namespace", async () => {
    const { double, log } = await start();
    const other = await openLog(double.url, { namespace: "other/" });
    await put(log, batch("vitae/a", 0, "plain"));
    await put(other, batch("vitae/a", 0, "apart"));
    const [ours, theirs] = [await log.readAll(null, 10), await other.readAll(null, 10)];
    expect([texts(ours), texts(theirs), theirs[0].stream]).toEqual([["plain"], ["apart"], "vitae/a"]);
    expect(await log.eventAt(theirs[0].position)).toBeNull();
    expect(double.database.stream("other/vitae/a")).toHaveLength(1);
  });
});

describe("a server shared with other programs", () => {
  it("gives full pages across long runs of their events", async () => {
    const { log, append } = await start();
    for (let n = 0; n < 5; n++) {
      await append(n % 2 ? "vitae" : "vitae-other/a", foreign(n === 3 ? 2500 : 40));
      await put(log, batch("vitae/a", n, `${n}`));
    }
    await append("$$vitae/a", jsonEvent({ type: "$metadata", data: {} }));
    const first = await log.readAll(null, 4);
    expect([first, await log.readAll(first[3].position, 4)].map(texts)).toEqual([["0", "1", "2", "3"], ["4"]]);
    expect(await log.readAll(null, 4)).toEqual(first);
  });

  it.each([
    ["from the start", false],
    ["after an event", true],
  ])("has a tail of their events scanned once, %s", async (_, written) => {
    const { node, log, append } = await start();
    if (written) await put(log, batch("vitae/a", 0, "first"));
    await append("other", foreign(500));
    const checkpoint = (await log.readAll(null, 100))[0]?.position ?? null;
    const before = node.seen.replies;
    expect(await log.readAll(checkpoint, 100)).toEqual([]);
    expect(node.seen.replies - before).toBe(1);
    await put(log, batch("vitae/b", 0, "next"));
    await append("other", foreign(5));
    for (let again = 0; again < 2; again++) expect(texts(await log.readAll(checkpoint, 100))).toEqual(["next"]);
  });

  it.each([0, 300])("skips nothing after the server is put back from a backup, and grows by %i", async (growth) => {
    const { double, log, append } = await start();
    await put(log, batch("vitae/a", 0, "first"));
    const backup = double.database.records.length;
    await append("other", foreign(100));
    const [{ position }] = await log.readAll(null, 10);
    double.database.rollBackTo(backup);
    await put(log, batch("vitae/a", 1, "second"));
    if (growth) await append("another", foreign(growth));
    expect(texts(await log.readAll(position, 10))).toEqual(["second"]);
  });

  it("has no event of ours inside a record, at one of theirs, or beyond 64 bits", async () => {
    const { double, log } = await start();
    await put(log, batch("vitae/a", 0, "x", "y"));
    const [system, ours] = [double.database.records[0].position, held(double)[0].position];
    for (const offset of [system, ours + 1n, 0n, 2n ** 62n, 2n ** 63n, 2n ** 70n]) {
      expect(await log.eventAt(`${offset}/${offset}`)).toBeNull();
    }
    expect(await log.eventAt(`${ours}/${ours - 1n}`)).toBeNull();
    expect(await log.eventAt(`${ours}/${ours}`)).toMatchObject({ revision: 0 });
    await expect(log.readAll("17", 10)).rejects.toMatchObject(unreadable("not a position in this log"));
  });
});

describe("a stream of ours that someone has tampered with", () => {
  const metadata = { hash: "0" };

  it.each([
    ["has no hash", jsonEvent({ type: "Odd", data: {} })],
    ["has no hash", jsonEvent({ type: "Odd", data: {}, metadata: new Uint8Array([255]) })],
    ["has data that is not a JSON object", jsonEvent({ type: "Odd", data: "text", metadata })],
    ["has data that is not a JSON object", jsonEvent({ type: "Odd", data: [], metadata })],
    ["has data that is not a JSON object", binaryEvent({ type: "Odd", data: new Uint8Array(2), metadata })],
    ["has data that is not a JSON object", binaryEvent({ type: "$>", data: Buffer.from("0@other") })],
  ])("names an event that %s (%#)", async (words, event) => {
    const { log, append } = await start();
    await put(log, batch("vitae/a", 0, "x"));
    await append("vitae/a", event);
    const failure = unreadable(`event 1 of vitae/a (${event.type}) ${words}`);
    await expect(log.readStream("vitae/a", 0, 10)).rejects.toMatchObject(failure);
    await expect(log.readAll(null, 10)).rejects.toMatchObject(failure);
  });

  it("names an event with a hash but no envelope", async () => {
    const { log, append } = await start();
    await append("vitae/a", jsonEvent({ type: "Odd", data: {}, metadata }));
    await expect(readEntries(log, "vitae/a", 0)).rejects.toMatchObject(
      unreadable("entry 1 of vitae/a does not match its hash"),
    );
  });

  it("is not read as whole once retention has cut its start", async () => {
    const { log, append } = await start();
    await put(log, batch("vitae/a", 0, "x"), batch("vitae/a", 1, "y"));
    await append("$$vitae/a", jsonEvent({ type: "$metadata", data: { $maxCount: 1 } }));
    await expect(readEntries(log, "vitae/a", 0)).rejects.toMatchObject(
      unreadable("entry 1 of vitae/a does not match its hash"),
    );
  });

  it("is reported when deleted for good, and does not stop the rest of the log", async () => {
    const { log, client } = await start();
    await put(log, batch("vitae/a", 0, "x"));
    await client.tombstoneStream("vitae/a");
    await expect(log.readStream("vitae/a", 0, 10)).rejects.toMatchObject(unreadable("vitae/a was deleted"));
    await expect(put(log, batch("vitae/a", 1, "y"))).rejects.toMatchObject(unreadable("vitae/a was deleted"));
    expect(texts(await log.readAll(null, 10))).toEqual(["x"]);
  });

  it("does not pass for a new stream when soft-deleted", async () => {
    const { log, client } = await start();
    await put(log, batch("vitae/a", 0, "x"));
    await client.deleteStream("vitae/a");
    await expect(put(log, batch("vitae/a", 0, "y"))).rejects.toMatchObject(unreadable("vitae/a was deleted"));
  });
});

describe("closing", () => {
  it("finishes the appends already made, refuses later calls, and hangs up", async () => {
    const { double, node, log } = await start();
    log.watch(() => {});
    const appends = Array.from({ length: 100 }, (_, n) => put(log, batch(`vitae/s${n}`, 0, "x")));
    await log.close();
    expect(held(double)).toHaveLength(100);
    expect(new Set(await Promise.all(appends))).toEqual(new Set(["appended"]));
    await expect(log.readAll(null, 1)).rejects.toMatchObject({ failure: "unavailable" });
    await vi.waitFor(() => expect(node.door.connections()).toBe(0), 10_000);
  });

  /** The script ends by itself or not at all: it never calls `process.exit`. */
  const outputOf = async (url) => {
    const script = `
      const { openEsdbLog } = await import("./store/esdb/esdb-log.ts");
      const log = await openEsdbLog(process.argv[1], { attemptMs: 1000, patienceMs: 0 });
      log.watch(() => {});
      for (const _ of [1, 2]) console.log(await log.readStream("vitae/a", 0, 1).catch((error) => error.failure));
      await log.close();`;
    const node = ["--import", "tsx", "--input-type=module", "--eval", script, url];
    return (await promisify(execFile)(process.execPath, node, { timeout: 40_000 })).stdout;
  };

  it.each([
    ["a working server", "[]\n[]\n", () => {}],
    ["a stopped server", "unavailable\nunavailable\n", (double) => double.stop()],
    [
      "a server that went silent",
      "[]\nunavailable\n",
      ({ leader }) => leader.faults.read.push(null, "silent connection"),
    ],
  ])("lets the process end after %s", async (_, output, befall) => {
    const double = await startDouble();
    await befall(double);
    expect(await outputOf(double.url)).toBe(output);
  });

  it("lets the process end after a server that was silent in the TLS handshake", async () => {
    const double = await startDouble({ certificate: selfSigned() });
    double.leader.door.silence();
    expect(await outputOf(double.url)).toBe("unavailable\nunavailable\n");
  });
});
