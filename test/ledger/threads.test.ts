import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importFile } from "../../api/index.ts";
import { contextOf } from "../../ledger/open.ts";
import { ViewsFile } from "../../projections/engine/views-file.ts";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { MADRID, on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { withDatabase } from "./forgery.ts";
import { everyRow, everything } from "./reading.ts";

const threadsOf = (ledger) => contextOf(ledger).core.threads;

const threaded = async (options = { data: scratch() }) => {
  const ledger = await open({ ...options, threads: true });
  await play(ledger, ...MADRID, ...on("irena", hit(3, "lethal"), heal(1)), ...on("rafael", hit(1, "bashing")));
  return { ledger, options };
};

const csvOf = (rows) => {
  const file = join(scratch(), "log.csv");
  const row = (_, nth) => `Irena,1,lethal,${["hit", "heal", "feed"][nth % 3]}`;
  writeFileSync(file, ["character,amount,type,action", ...Array.from({ length: rows }, row)].join("\n"));
  return file;
};

describe.each(stores)("with threads on $name", (store) => {
  it("answers as it does without them, and sees every acknowledged write", async () => {
    const place = await store.create();
    const { ledger } = await threaded(place.options());
    const plain = await open({ ...place.options(), threads: false });
    for (let round = 0; round < 5; round++) {
      const { entry } = (await play(ledger, ...on("irena", feed(1)))).sheet;
      expect((await ledger.audit("madrid", { order: "desc", limit: 1 })).rows[0]).toMatchObject({ entry });
    }
    const player = { name: "Ana", role: "player", chronicle: "madrid", characters: ["irena"] };
    const answers = async (owner) => {
      const ana = owner.as(player, { lang: "es" });
      const rows = [];
      for await (const page of (await ana.export("madrid", "entries")).pages) rows.push(...page);
      const refusals = [
        ana.verify(),
        ana.audit("madrid", { character: "rafael" }),
        ana.audit("madrid", { text: () => 1 }),
      ];
      const refused = await Promise.all(refusals.map((each) => each.catch(({ code, message }) => [code, message])));
      const read = [everything(owner), ana.replay("madrid"), ana.recap("madrid"), ana.stats("madrid", "summary")];
      return { rows, refused, read: await Promise.all([...read, owner.verify()]) };
    };
    const got = await answers(ledger);
    expect(got).toEqual(await answers(plain));
    expect(got.refused.map(([code]) => code)).toEqual(["forbidden", "not-found", "invalid"]);
    expect((await threadsOf(ledger).workers()).length).toBeGreaterThan(1);
    await ledger.close();
    expect(await threadsOf(ledger).workers()).toEqual([]);
  });
});

it("starts threads only once the ledger is large, then imports and reports progress from them", async () => {
  const ledger = await open();
  await play(ledger, ...MADRID);
  await ledger.verify();
  expect(await threadsOf(ledger).workers()).toEqual([]);
  await importFile(ledger, "madrid", csvOf(1002));
  await ledger.table("madrid");

  const steps = new Set();
  const onProgress = ({ step }) => steps.add(step);
  expect(await importFile(ledger, "madrid", csvOf(1302), { onProgress })).toMatchObject({ imported: 300 });
  expect((await play(ledger, ...on("irena", hit(1, "lethal")))).sheet.entry).toBe(1304);
  expect(await ledger.rebuild({ onProgress })).toEqual({ entries: 1307 });
  expect([...steps].sort()).toEqual(["check", "project", "write"]);
  expect((await threadsOf(ledger).workers()).length).toBeGreaterThan(1);

  // Exports and backups that run to several pages.
  const { seal } = await play(ledger, { type: "EndSession" });
  const rows = [];
  for await (const page of (await ledger.export("madrid", "entries")).pages) rows.push(...page);
  expect(rows.map(({ seq }) => seq)).toEqual((await everyRow(ledger, "audit")).map(({ seq }) => seq));
  expect(await ledger.failedBackups(true)).toEqual([]);
  const [shelf, asked, told] = [join(ledger.data, "backups"), join(scratch(), "archive"), []];
  await ledger.backup(asked, { chronicle: "madrid", onProgress: ({ step }) => told.push(step) });
  expect(told).toEqual(["write", "write"]);
  expect(readFileSync(join(shelf, readdirSync(shelf).sort().at(-1)), "utf8")).toBe(readFileSync(asked, "utf8"));
  const copy = await open();
  await copy.restore(asked);
  expect((await copy.sessions("madrid")).at(-1).seal).toBe(seal);

  const gone = new AbortController();
  const client = ledger.asClient(ledger.caller, "en", (work) => work(gone.signal));
  const verifying = client.verify({ onProgress: () => gone.abort() });
  await expect(verifying).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining("nobody") });
});

it("replaces threads that die, and repairs views that are damaged or deleted under them", async () => {
  const { ledger, options } = await threaded();
  const file = join(options.data, "views.db");
  const before = await everything(ledger);
  const killAll = async () => Promise.all((await threadsOf(ledger).workers()).map((worker) => worker.terminate()));
  await expect(ledger.verify({ onProgress: () => void killAll() })).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("worker thread stopped"),
  });
  expect(await everything(ledger)).toEqual(before);

  withDatabase(file, (db) => db.exec("DROP TABLE level_changes"));
  expect(await everything(ledger)).toEqual(before);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(file + suffix);
  const { sheet } = await play(ledger, ...on("irena", heal(1)));
  expect(await ledger.sheet("madrid", "irena")).toEqual(sheet);
  expect((await ledger.verify()).ok).toBe(true);
});

it("shrinks the views' write-ahead log once a long reader has left", async () => {
  const data = scratch();
  const file = join(data, "views.db");
  const ledger = await open({ data });
  await play(ledger, ...MADRID);
  await ledger.table("madrid");
  const connect = () => new ViewsFile(contextOf(ledger).core.folder).db;
  const [reader, writer] = [connect().exec("BEGIN; SELECT * FROM checkpoint"), connect()];
  writer.exec("CREATE TABLE ballast AS SELECT zeroblob(60e6); DROP TABLE ballast").close();
  expect(statSync(`${file}-wal`).size).toBeGreaterThan(60e6);
  reader.close();
  for (const command of on("irena", hit(1, "lethal"), heal(1)))
    await play(ledger, command).then(() => ledger.table("madrid"));
  expect(statSync(`${file}-wal`).size).toBeLessThan(45e6);
});
