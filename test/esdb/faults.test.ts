import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { batch, put } from "../support/batches.ts";
import { held, IMPATIENT, openLog, texts } from "./connect.ts";
import { startDouble } from "./double/cluster.ts";
import { appendFaults } from "./double/node.ts";

// Vitest fails the run on any unhandled rejection or uncaught exception, so each test here checks for those too.

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });

const start = async (timing?, size = 1) => {
  const double = await startDouble({ size });
  return { double, node: double.leader, log: await openLog(double.url, timing) };
};

const failureOf = (promise) =>
  promise.then(
    (result) => ({ result }),
    ({ failure }) => failure,
  );

describe("an append", () => {
  it.each(appendFaults.filter((fault) => !fault.startsWith("shut")))("lands once through: %s", async (fault) => {
    const { double, node, log } = await start();
    for (const revision of [0, 2]) {
      node.faults.append.push(fault);
      expect(await put(log, batch("vitae/a", revision, `${revision}`, `${revision + 1}`))).toBe("appended");
    }
    expect(node.faults.append).toEqual([]);
    expect(texts(held(double))).toEqual(["0", "1", "2", "3"]);
  });

  it("lands once when the server restarts between commit and reply", async () => {
    const { double, node, log } = await start();
    node.faults.append.push("shut after commit");
    const answer = put(log, batch("vitae/a", 0, "once"));
    await eventually(() => expect(node.door.isOpen()).toBe(false));
    await double.start();
    expect(await answer).toBe("appended");
    expect(texts(held(double))).toEqual(["once"]);
  });

  it.each([
    ["silent after commit", 1, "appended", ["ours", "theirs"]],
    ["silent before commit", 0, "conflict", ["theirs"]],
  ])("knows its own fate when another writer gets in before the retry: %s", async (fault, revision, fate, kept) => {
    const { double, node, log } = await start({ attemptMs: 1500, patienceMs: 20_000 });
    const other = await openLog(double.url);
    node.faults.append.push(fault);
    const answer = put(log, batch("vitae/a", 0, "ours"));
    await eventually(() => expect(node.faults.append).toEqual([]));
    expect(await put(other, batch("vitae/a", revision, "theirs"))).toBe("appended");
    expect(await answer).toBe(fate);
    expect(texts(held(double))).toEqual(kept);
  });

  it("is outcome-unknown when the server stays away after taking it, and can be sent again", async () => {
    const { double, node, log } = await start(IMPATIENT);
    const entry = batch("vitae/a", 0, "once");
    node.faults.append.push("shut after commit");
    expect(await failureOf(put(log, entry))).toBe("outcome-unknown");
    await double.start();
    await eventually(async () => expect(await put(log, entry)).toBe("appended"));
    expect(texts(held(double))).toEqual(["once"]);
  });

  it("is outcome-unknown when an open connection goes silent", async () => {
    const { node, log } = await start(IMPATIENT);
    await put(log, batch("vitae/a", 0, "first"));
    node.door.silence();
    expect(await failureOf(put(log, batch("vitae/a", 1, "second")))).toBe("outcome-unknown");
  });

  it("keeps the batches in order and whole through faults", async () => {
    const { double, node, log } = await start();
    const batches = Array.from({ length: 8 }, (_, n) => batch(`vitae/s${n % 2}`, n >> 1, `${n}`));
    node.faults.append.push(null, "cut after commit", null, "timeout before commit", null, "timeout after commit");
    expect(await put(log, ...batches)).toBe("appended");
    expect(texts(held(double))).toEqual(texts(batches.flat()));
  });

  it("does not say that nothing was written when only the later batches failed", async () => {
    const { double, log } = await start(IMPATIENT);
    double.database.once("record", () => double.elect(null));
    const batches = [batch("vitae/a", 0, "kept"), batch("vitae/b", 0, "not")];
    expect(await failureOf(put(log, ...batches))).toBe("outcome-unknown");
    expect(texts(held(double))).toEqual(["kept"]);
  });

  it("is neither lost nor doubled, whatever befalls concurrent writers", async () => {
    const fault = fc.constantFrom(null, "cut before commit", "cut after commit", "timeout after commit");
    await fc.assert(
      fc.asyncProperty(fc.array(fault, { minLength: 8, maxLength: 16 }), async (faults) => {
        const { double, node, log } = await start();
        node.faults.append.push(...faults);
        const write = async (stream) => {
          for (const n of [0, 1, 2]) expect(await put(log, batch(stream, n, `${stream}${n}`))).toBe("appended");
        };
        const streams = ["a", "b", "c", "d"].map((name) => `vitae/${name}`);
        await Promise.all(streams.map(write));
        expect(texts(held(double)).sort()).toEqual(streams.flatMap((stream) => [0, 1, 2].map((n) => stream + n)));
      }),
      { seed: 4, numRuns: 6 },
    );
  });
});

describe.each(["cut", "silent", "timeout", "internal error"])("a read that meets, halfway: %s", (fault) => {
  const letters = [..."abcdefghijklmnopqrst"];

  it("is made again, and gives each event once", async () => {
    const { node, log } = await start();
    await put(log, batch("vitae/a", 0, ...letters));
    const [first] = await log.readAll(null, 1);
    const through = (read) => (node.faults.read.push(fault), read());
    expect(texts(await through(() => log.readStream("vitae/a", 0, 100)))).toEqual(letters);
    expect(texts(await through(() => log.readAll(null, 100)))).toEqual(letters);
    expect(texts(await through(() => log.readAll(first.position, 100)))).toEqual(letters.slice(1));
    expect(await through(() => log.eventAt(first.position))).toEqual(first);
    expect(node.faults.read).toEqual([]);
  });

  it("fails if that goes on, and is never taken for the end of the log or for another log", async () => {
    const { double, node, log } = await start();
    await put(log, batch("vitae/a", 0, ...letters));
    const [{ position }] = await log.readAll(null, 1);
    node.faults.read.push(...Array(200).fill(fault));
    const reads = [(l) => l.readStream("vitae/a", 0, 100), (l) => l.readAll(position, 100), (l) => l.eventAt(position)];
    const failures = reads.map(async (read) => failureOf(read(await openLog(double.url, IMPATIENT))));
    expect(await Promise.all(failures)).toEqual(Array(3).fill("unavailable"));
  });
});

describe.each([
  ["stopped", "ECONNREFUSED", (double) => double.stop()],
  ["silent", "did not answer in time", (double) => double.leader.door.silence()],
  ["between leaders", "Not Ready", (double) => double.elect(null)],
])("a server that is %s", (_, words, befall) => {
  it("is unavailable to every call, with the cause, and is found again when it returns", async () => {
    const { double, node, log } = await start(IMPATIENT);
    await befall(double);
    const calls = [
      put(log, batch("vitae/a", 0, "never")),
      log.readStream("vitae/a", 0, 10),
      log.readAll(null, 10),
      log.eventAt("7/7"),
    ];
    for (const { reason } of await Promise.allSettled(calls)) {
      expect(reason).toMatchObject({ failure: "unavailable", message: expect.stringContaining(words) });
      expect(reason.message).toContain(double.hosts());
    }
    double.elect(node);
    await double.start();
    await eventually(async () => expect(await put(log, batch("vitae/a", 0, "later"))).toBe("appended"));
    expect(texts(held(double))).toEqual(["later"]);
  });
});

describe("an outage", () => {
  it("is known to leave nothing written when it began while the connection was idle", async () => {
    const { double, log } = await start(IMPATIENT);
    await put(log, batch("vitae/a", 0, "first"));
    await double.stop();
    await new Promise((resolve) => setTimeout(resolve, 100));
    expect(await failureOf(put(log, batch("vitae/a", 1, "second")))).toBe("unavailable");
  });

  it("is not waited out anew by each call in a queue", async () => {
    const { double, node, log } = await start({ attemptMs: 5000, patienceMs: 0 });
    double.elect(null);
    const answers = Array.from({ length: 2000 }, (_, n) => failureOf(put(log, batch(`vitae/s${n}`, 0, "x"))));
    expect(new Set(await Promise.all(answers))).toEqual(new Set(["unavailable"]));
    expect(node.seen.appends).toBeLessThan(500);
  });
});

describe("a cluster", () => {
  it("is written and read at its leader, even when the URL names only a follower that lags", async () => {
    const double = await startDouble({ size: 2 });
    const [leader, follower] = double.nodes;
    follower.replicatedTo = 0n;
    const open = () => openLog(`esdb://${double.hosts([follower])}?tls=false&nodePreference=follower`);
    await put(await open(), batch("vitae/a", 0, "fresh"));
    expect(texts(await (await open()).readStream("vitae/a", 0, 10))).toEqual(["fresh"]);
    const [event] = await (await open()).readAll(null, 10);
    expect(await (await open()).eventAt(event.position)).toMatchObject({ data: '{"text":"fresh"}' });
    expect([leader.seen.appends, follower.seen.reads]).toEqual([1, 0]);
  });

  it("is followed from leader to leader", async () => {
    const { double, log } = await start(undefined, 3);
    for (const [revision, next] of [2, 1, 0, 2].entries()) {
      double.elect(double.nodes[next]);
      expect(await put(log, batch("vitae/a", revision, `${revision}`))).toBe("appended");
    }
    expect(texts(await log.readAll(null, 10))).toEqual(["0", "1", "2", "3"]);
  });

  it("keeps an append once when the leader dies with the reply, and an election follows", async () => {
    const { double, node, log } = await start(undefined, 3);
    node.faults.append.push("shut after commit");
    double.database.once("record", () => double.elect(null));
    const answer = put(log, batch("vitae/a", 0, "once"));
    await eventually(() => expect(double.nodes[2].seen.appends).toBeGreaterThan(0));
    double.elect(double.nodes[1]);
    expect(await answer).toBe("appended");
    expect(texts(held(double))).toEqual(["once"]);
  });

  it("is reached past a node that is silent and one that is down", async () => {
    const { double, log } = await start(undefined, 3);
    double.nodes[0].door.silence();
    await double.nodes[1].door.shut();
    double.elect(double.nodes[2]);
    expect(await put(log, batch("vitae/a", 0, "x"))).toBe("appended");
  });
});

describe("a watcher", () => {
  const watching = async () => {
    const { double, node, log } = await start();
    const wake = vi.fn();
    const stop = log.watch(wake);
    await eventually(() => expect(wake).toHaveBeenCalledTimes(2));
    wake.mockClear();
    return { double, node, log, wake, stop };
  };

  it.each([
    ["a cut", ({ node }) => node.door.cut()],
    ["a clean end", ({ node }) => node.endSubscriptions()],
    ["a restart", ({ double }) => double.stop().then(double.start)],
  ])("is woken for what it missed during %s, and listens on", async (_, befall) => {
    const { double, node, log, wake } = await watching();
    await befall({ double, node });
    await eventually(() => expect(wake).toHaveBeenCalledTimes(2));
    await put(log, batch("vitae/a", 0, "x"));
    await eventually(() => expect(wake).toHaveBeenCalledTimes(3));
  });

  it("may start while the server is down", async () => {
    const { double, log } = await start();
    await double.stop();
    const wake = vi.fn();
    log.watch(wake);
    await new Promise((resolve) => setTimeout(resolve, 100));
    await double.start();
    await eventually(() => expect(wake).toHaveBeenCalled());
  });

  it("leaves a silent leader as soon as any call does", async () => {
    const { double, node, log } = await start(undefined, 2);
    log.watch(() => {});
    await eventually(() => expect(node.subscriptions()).toBe(1));
    node.door.silence();
    double.elect(double.nodes[1]);
    await log.readAll(null, 1);
    await eventually(() => expect(double.nodes[1].subscriptions()).toBe(1));
  });

  it("backs off from a server that keeps dropping it", async () => {
    const { node } = await watching();
    const dropping = setInterval(node.endSubscriptions, 1);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    clearInterval(dropping);
    expect(node.seen.subscribes).toBeLessThan(10);
  });

  it("ends its subscription when told to stop", async () => {
    const { node, log, wake, stop } = await watching();
    stop();
    await put(log, batch("vitae/a", 0, "x"));
    await eventually(() => expect(node.subscriptions()).toBe(0));
    expect(wake).not.toHaveBeenCalled();
  });
});
