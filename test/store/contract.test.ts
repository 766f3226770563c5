import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chain, NO_HEAD } from "../../store/entry.ts";
import { partOf, readEntries } from "../../store/read.ts";
import { batch, put, stamp } from "../support/batches.ts";
import { stores } from "../support/stores.ts";

const texts = (events) => events.map((event) => JSON.parse(event.data).text);

describe.each(stores)("the log on $name", ({ create }) => {
  const open = async (connections = 1) => {
    const store = await create({ wire: true });
    const logs = [];
    while (logs.length < connections) logs.push(await store.connect());
    onTestFinished(() => Promise.all(logs.map((log) => log.close())));
    return logs;
  };

  it("starts empty", async () => {
    const [log] = await open();
    expect(await log.readStream("vitae/a", 0, 10)).toEqual([]);
    expect(await log.readAll(null, 10)).toEqual([]);
  });

  it("gives back exactly what it was given", async () => {
    const [log] = await open();
    const written = batch("vitae/año/吸血鬼", 0, 'quote " slash \\ nul \0', "🦇 \u2028");
    expect(await put(log, written)).toBe("appended");
    expect(await log.readStream("vitae/año/吸血鬼", 0, 10)).toMatchObject(written);
    expect(await log.readAll(null, 10)).toMatchObject(written);
  });

  it("keeps the very text that was hashed, whatever a JSON parser would make of it", async () => {
    const [log] = await open();
    const odd = JSON.parse('{"10":1e21,"9":0.1,"__proto__":{"hash":null},"lone":"\\ud800","":[]}');
    const written = chain("vitae/a", NO_HEAD, { ...stamp(), command: odd }, [
      { type: "Odd", ...odd },
      { type: "Bare" },
    ]);
    await put(log, written);
    expect(written[0].data).toContain('"10":1e+21,"9":0.1,"__proto__"');
    expect(await log.readStream("vitae/a", 0, 10)).toMatchObject(written);
    expect(await log.readAll(null, 10)).toMatchObject(written);
  });

  it("gives back no texts for an event that has none", async () => {
    const [log] = await open();
    const [{ texts, ...bare }] = batch("vitae/a", 0, "old");
    await put(log, [bare]);
    expect((await log.readStream("vitae/a", 0, 1))[0]).not.toHaveProperty("texts");
  });

  it("erases in place, if it can, and only from the very events named", async ({ skip }) => {
    const [log, other] = await open(2);
    if (!log.erase) skip();
    await put(log, batch("vitae/a", 0, "0", "1", "2"));
    const [first, second, third] = await log.readAll(null, 10);
    const left = { data: '{"text":"gone"}', envelope: "{}", texts: "[]" };
    await log.erase([
      { ...first, ...left, id: third.id },
      { ...second, ...left, hash: third.hash },
      { ...third, ...left, stream: "vitae/b" },
    ]);
    await log.erase([]);
    expect(await other.readAll(null, 10)).toEqual([{ ...first, ...left }, second, third]);
    expect(await other.append([{ batch: batch("vitae/a", 3, "3"), follows: third.hash }])).toBe("appended");
  });

  it("shows an append to another connection at once", async () => {
    const [writer, reader] = await open(2);
    let after = null;
    for (let n = 0; n < 10; n++) {
      expect(await reader.readAll(after, 10)).toEqual([]);
      await put(writer, batch("vitae/a", n, `${n}`));
      const [ofStream, ofAll] = await Promise.all([reader.readStream("vitae/a", n, 10), reader.readAll(after, 10)]);
      expect([ofStream, ofAll].map(texts)).toEqual([[`${n}`], [`${n}`]]);
      after = ofAll[0].position;
    }
  });

  it("finishes an append that was made before it closed", async () => {
    const store = await create({ wire: true });
    const [writer, reader] = [await store.connect(), await store.connect()];
    onTestFinished(() => reader.close());
    await writer.readAll(null, 1);
    const answer = put(writer, batch("vitae/a", 0, "last"));
    await writer.close();
    expect(texts(await reader.readAll(null, 10))).toEqual(["last"]);
    expect(await answer).toBe("appended");
  });

  it.each([
    ["a stream that already exists", 0],
    ["a stale revision", 1],
    ["a revision beyond the end", 3],
  ])("writes nothing at %s", async (_, revision) => {
    const [log] = await open();
    await put(log, batch("vitae/a", 0, "one", "two"));
    expect(await put(log, batch("vitae/a", revision, "x", "y"))).toBe("conflict");
    expect(texts(await log.readAll(null, 10))).toEqual(["one", "two"]);
  });

  it("writes nothing after an event other than the one named", async () => {
    const [log] = await open();
    const [first, second] = batch("vitae/a", 0, "one", "two");
    await put(log, [first, second]);
    expect(await log.append([{ batch: batch("vitae/a", 2, "stray"), follows: first.hash }])).toBe("conflict");
    expect(await log.append([{ batch: batch("vitae/a", 1, "stale"), follows: first.hash }])).toBe("conflict");
    expect(await log.append([{ batch: batch("vitae/b", 1, "orphan"), follows: first.hash }])).toBe("conflict");
    expect(await log.append([{ batch: batch("vitae/a", 2, "three"), follows: second.hash }])).toBe("appended");
    expect(texts(await log.readAll(null, 10))).toEqual(["one", "two", "three"]);
  });

  it("holds an append to the end of another stream, if it is atomic", async ({ skip }) => {
    const [log] = await open();
    skip(!log.atomic);
    const [first, second] = batch("vitae/a", 0, "one", "two");
    await put(log, [first, second]);
    const after = (provided) => log.append([{ batch: batch("vitae/a/b", 0, "three"), follows: null, provided }]);
    for (const stale of [first, { ...second, hash: first.hash }, { ...second, stream: "vitae/c" }])
      expect(await after(stale)).toBe("conflict");
    expect([await after(second), texts(await log.readAll(null, 10))]).toEqual(["appended", ["one", "two", "three"]]);
  });

  it("lets one of many racing writers win, across connections", async () => {
    const logs = await open(2);
    const results = await Promise.all(
      Array.from({ length: 16 }, (_, n) => put(logs[n % 2], batch("vitae/a", 0, `${n}`, `${n}`))),
    );
    const winner = `${results.indexOf("appended")}`;
    expect(results.filter((result) => result === "conflict")).toHaveLength(15);
    expect(texts(await logs[0].readStream("vitae/a", 0, 100))).toEqual([winner, winner]);
  });

  it("keeps each of many concurrent appends in one piece", async () => {
    const [log] = await open();
    await Promise.all(Array.from({ length: 150 }, (_, n) => put(log, batch(`vitae/s${n}`, 0, `${n}`, `${n}`))));
    const all = texts(await log.readAll(null, 1000));
    expect(new Set(all).size).toBe(150);
    expect(all.filter((_, n) => n % 2 === 0)).toEqual(all.filter((_, n) => n % 2 === 1));
  });

  it("reads part of a stream, and nothing past its end", async () => {
    const [log] = await open();
    await put(log, batch("vitae/a", 0, "0", "1", "2", "3"));
    await put(log, batch("vitae/a/b", 0, "other"));
    expect(texts(await log.readStream("vitae/a", 1, 2))).toEqual(["1", "2"]);
    expect(await log.readStream("vitae/a", 4, 2)).toEqual([]);
  });

  it("pages through the log in order, with full pages until the end", async () => {
    const [log] = await open();
    for (let n = 0; n < 7; n++) await put(log, batch(`vitae/s${n % 2}`, n >> 1, `${n}`));
    const first = await log.readAll(null, 3);
    const second = await log.readAll(first[2].position, 3);
    const third = await log.readAll(second[2].position, 3);
    expect([first, second, third].map(texts)).toEqual([["0", "1", "2"], ["3", "4", "5"], ["6"]]);
    expect(await log.readAll(third[0].position, 3)).toEqual([]);
    await put(log, batch("vitae/late", 0, "7"));
    expect(texts(await log.readAll(third[0].position, 3))).toEqual(["7"]);
  });

  it("appends batches in the order given, and at a conflict none or only those before it", async () => {
    const [log] = await open();
    const batches = Array.from({ length: 20 }, (_, n) => batch(`vitae/s${n % 4}`, n >> 2, `${n}`));
    expect(await put(log, ...batches)).toBe("appended");
    const more = [batch("vitae/x", 0, "kept"), batch("vitae/s0", 0, "stale"), batch("vitae/y", 0, "never")];
    expect(await put(log, ...more)).toBe("conflict");
    expect(texts(await log.readAll(null, 100))).toEqual([...texts(batches.flat()), ...(log.atomic ? [] : ["kept"])]);
  });

  it("holds a batch to the one before it in the same list", async () => {
    const [log] = await open();
    const pair = (stream, follows?) => {
      const first = batch(stream, 0, "0", "1");
      return [
        { batch: first, follows: null },
        { batch: batch(stream, 2, "2"), follows: follows ?? first[1].hash },
      ];
    };
    expect(await log.append(pair("vitae/a"))).toBe("appended");
    expect(await log.append(pair("vitae/b", "another hash"))).toBe("conflict");
    expect(texts(await log.readStream("vitae/a", 0, 10))).toEqual(["0", "1", "2"]);
    expect(texts(await log.readStream("vitae/b", 0, 10))).toEqual(log.atomic ? [] : ["0", "1"]);
  });

  it("leaves the appends that share a moment with a conflict alone", async () => {
    const [log] = await open();
    const results = await Promise.all([
      put(log, batch("vitae/a", 0, "a")),
      put(log, batch("vitae/b", 1, "stale"), batch("vitae/c", 0, "never")),
      put(log),
    ]);
    expect(results).toEqual(["appended", "conflict", "appended"]);
    expect(texts(await log.readAll(null, 10))).toEqual(["a"]);
  });

  it("reads a stream with those under it, in pages and up to a position", async () => {
    const [log] = await open();
    const streams = ["vitae/a", "vitae/ab", "vitae/a/z", "vitae/a-b/c", "vitae/a/b", "vitae/a0", "vitae/a/c"];
    await put(log, ...streams.map((stream) => batch(stream, 0, stream)));
    const part = partOf(log, "vitae/a");
    const first = await part.readAll(null, 3);
    expect(texts(first)).toEqual(["vitae/a", "vitae/a/z", "vitae/a/b"]);
    expect(texts(await part.readAll(first[2].position, 3))).toEqual(["vitae/a/c"]);
    expect(await partOf(log, "vitae/a", first[1].position).readAll(null, 10)).toEqual(first.slice(0, 2));
  });

  it("has a name, and is unavailable once it is closed", async () => {
    const [log] = await open();
    await log.close();
    expect(log.name).toMatch(/^\w+/);
    for (const call of [
      () => put(log, batch("vitae/a", 0, "late")),
      () => log.readStream("vitae/a", 0, 1),
      () => log.readAll(null, 1),
    ]) {
      await expect(call()).rejects.toMatchObject({ name: "StoreError", failure: "unavailable" });
    }
  });

  it("finds the event at a position, and none at another log's", async () => {
    const [log] = await open();
    await put(log, batch("vitae/a", 0, "0", "1"));
    const [, second] = await log.readAll(null, 10);
    expect(await log.eventAt(second.position)).toEqual(second);
    for (const foreign of ["999", "7/7", "99999999/99999999", "nonsense"])
      expect(await log.eventAt(foreign)).toBeNull();
  });

  it("wakes a watcher when another connection appends", async () => {
    const [writer, watcher] = await open(2);
    let seen = [];
    onTestFinished(
      watcher.watch(() =>
        watcher.readAll(null, 10).then(
          (events) => (seen = texts(events)),
          () => {},
        ),
      ),
    );
    for (const [revision, expected] of [["0"], ["0", "1"]].entries()) {
      await put(writer, batch("vitae/a", revision, `${revision}`));
      await vi.waitFor(() => expect(seen).toEqual(expected), { timeout: 10_000 });
    }
  });

  it("reads whole entries where a page ends inside one", async () => {
    const [log] = await open();
    const events = [..."abcdefg"].map((text) => ({ type: "Noted", text }));
    const batches = [];
    for (let entry = 1; entry <= 150; entry++) {
      batches.push(chain("vitae/a", batches.at(-1)?.at(-1) ?? NO_HEAD, stamp(entry), events));
    }
    await put(log, ...batches);
    const entries = await readEntries(log, "vitae/a", 0);
    expect(entries.map((entry) => entry.events.length)).toEqual(Array(150).fill(7));
  });
});
