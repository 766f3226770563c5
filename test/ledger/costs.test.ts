import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { access } from "../../ledger/access/grants.ts";
import { contextOf } from "../../ledger/open.ts";
import { chronicleRowsSql } from "../../projections/engine/chronicle-rows.ts";
import { schemaNames } from "../../projections/engine/views.ts";
import { PAGE_BYTES } from "../../projections/scope.ts";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { withDatabase } from "./forgery.ts";
import { everyRow, logOf } from "./reading.ts";

// What each job may cost, counted in reads and bytes rather than timed.

const FIGHT = [
  ...MADRID,
  ...on("irena", hit(3, "lethal"), heal(1)),
  { type: "StartNight" },
  { type: "UndoLatest" },
  { type: "EndSession" },
];

/** Three chronicles whose entries alternate, with ids that sort around Madrid's streams. */
const host = async (options = { data: scratch() }) => {
  const ledger = await open(options);
  for (const command of FIGHT) {
    for (const chronicle of ["madrid-2", "madrid", "madrid0"]) await play(ledger, { ...command, chronicle });
  }
  await ledger.chronicles();
  return { ledger, views: join(options.data, "views.db") };
};

describe("verifying one chronicle", () => {
  it.each(stores)("counts its share of the whole on $name", async (store) => {
    const { ledger } = await host((await store.create()).options());
    const { events, entries, streams } = await ledger.verify();
    const third = { events: events / 3, entries: entries / 3, streams: streams / 3, seals: 1 };
    expect(await ledger.verify({ chronicle: "madrid" })).toMatchObject({ ok: true, viewsChecked: true, ...third });
  });

  it("reads no other chronicle's events", async () => {
    const { ledger } = await host();
    const { mock } = vi.spyOn(logOf(ledger), "readAll");
    await ledger.verify({ chronicle: "madrid" });
    expect(mock.settledResults.flatMap(({ value }) => value)).toEqual([]);
  });

  it("finds a row missing from any table, and blames no other chronicle", async () => {
    const { ledger, views: file } = await host();
    const tables = withDatabase(file, (db) => {
      const all = schemaNames(db, "table");
      expect(all.filter((table) => chronicleRowsSql(db, table) === undefined)).toEqual(["checkpoint"]);
      return all;
    });
    const key = withDatabase(file, (db) => db.prepare("SELECT key FROM chronicles WHERE id = 'madrid'").pluck().get());
    let tried = 0;
    for (const table of tables.filter((name) => name !== "checkpoint")) {
      const removed = withDatabase(file, (db) => {
        const row = db.prepare(chronicleRowsSql(db, table)).all({ key }).at(-1);
        const same = Object.keys(row ?? {}).map((column) => `"${column}" IS :${column}`);
        return row && db.prepare(`DELETE FROM ${table} WHERE ${same.join(" AND ")}`).run(row).changes;
      });
      if (!removed) continue;
      tried++;
      const [own, other] = [
        await ledger.verify({ chronicle: "madrid" }),
        await ledger.verify({ chronicle: "madrid0" }),
      ];
      expect([table, own.ok, other.ok]).toEqual([table, false, true]);
      await ledger.rebuild();
    }
    expect(tried).toBeGreaterThan(7);
  });
});

const following = async (ledger, chronicle, options = {}) => {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const messages = [];
  const opened = await ledger.feed(chronicle, { ...options, signal: stop.signal });
  void (async () => {
    for await (const message of opened) messages.push(message);
  })();
  return messages;
};

it("wakes only a chronicle's own feeds, and reads once for all that see alike", async () => {
  const { ledger } = await host();
  const { views, feeds } = contextOf(ledger).core;
  const viewer = ledger.as({ name: "Overlay", role: "viewer", chronicle: "madrid" });
  const readers = await Promise.all([ledger, ledger, viewer, viewer].map((each) => following(each, "madrid")));
  await Promise.all([1, 2, 3, 4, 5].map(() => following(ledger, "madrid-2")));
  await ledger.chronicles();
  const [reads, slices] = [vi.spyOn(views, "read"), vi.spyOn(feeds.slices, "set")];
  await play(ledger, { type: "RecordTogether", commands: [...on("rafael", feed(1)), ...on("irena", feed(1))] });
  await expect.poll(() => readers.map(({ length }) => length)).toEqual([2, 2, 1, 1]);
  expect([reads.mock.calls.length, slices.mock.calls.length]).toEqual([4, 2]);
  expect(readers[0][0]).not.toBe(readers[1][0]);
});

it("ends pages and a feed's slices at their size, and loses no row", async () => {
  const ledger = await open();
  await play(ledger, ...MADRID, ...on("irena", ...Array(120).fill(hit(7, "bashing"))));
  const { rows, next } = await ledger.replay("madrid", { limit: 1000 });
  expect(Buffer.byteLength(JSON.stringify(rows))).toBeLessThanOrEqual(PAGE_BYTES + 1);
  expect(next).toBe(String(rows.at(-1).seq));
  const all = (await ledger.audit("madrid", { limit: 1000 })).rows.map(({ seq }) => seq);
  expect((await everyRow(ledger, "replay")).map(({ seq }) => seq)).toEqual(all);

  const messages = await following(ledger, "madrid", { after: 0 });
  const steps = () => messages.flatMap(({ step }) => step?.seq ?? []);
  await expect.poll(steps, { timeout: 20_000 }).toEqual(all);
  for (const slice of contextOf(ledger).core.feeds.slices.values()) {
    expect(slice.messages.length === 1 || slice.messages.map(({ json }) => json).join("").length < 300_000).toBe(true);
  }
});

it("reads a stream once for its command ids while the views have no index, and still knows a retry", async () => {
  const options = { data: scratch() };
  const first = await open(options);
  await play(
    first,
    ...MADRID,
    ...on("irena", ...Array.from({ length: 40 }, (_, nth) => feed(1, { id: `old-${nth}` }))),
  );
  await first.close();
  withDatabase(join(options.data, "views.db"), (db) => db.exec("DROP INDEX journal_by_command"));
  const ledger = await open(options);
  const { mock } = vi.spyOn(logOf(ledger), "readStream");
  await play(ledger, ...on("irena", feed(1, { id: "new-1" }), feed(1, { id: "new-2" }), feed(1, { id: "new-3" })));
  expect(mock.calls.filter(([stream, from]) => stream.endsWith("irena") && from === 0)).toHaveLength(1);
  const { sheet, notices } = await play(ledger, ...on("irena", feed(1, { id: "old-3" })));
  expect([sheet.entry, notices[0].code]).toEqual([5, "repeated"]);
});

it("loads any number of tokens with one copy", async () => {
  const options = { data: scratch() };
  const ledger = await open(options);
  await play(ledger, ...MADRID);
  const issued = [];
  for (let nth = 0; nth < 70; nth++)
    issued.push(await ledger.issueToken("madrid", { name: `v${nth}`, role: "viewer" }));
  await ledger.revokeToken("madrid", "v1");
  const evolve = vi.spyOn(access, "evolve");
  onTestFinished(() => evolve.mockRestore());
  const again = await open(options);
  const callers = await Promise.all(issued.slice(0, 3).map(({ token }) => again.callerOf(token)));
  expect([callers.map((caller) => caller?.name), evolve.mock.calls.length]).toEqual([["v0", undefined, "v2"], 1]);
});
