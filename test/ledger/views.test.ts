import Database from "better-sqlite3";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { contextOf } from "../../ledger/open.ts";
import { DamagedViews } from "../../projections/engine/sql.ts";
import { feed, heal, hit } from "../domain/vocabulary.ts";
import { on, open, play } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";
import { withDatabase } from "./forgery.ts";
import { drawn, everything } from "./reading.ts";
import { irena, madrid, madridOn, send } from "./setting.ts";

const FIGHT = [...on("irena", hit(3, "lethal"), heal(1)), { type: "StartSession" }];

const edited = (sql) => (file) => withDatabase(file, (db) => db.exec(sql));

const withoutRootOf = (table) => (file) => {
  const [page, size] = withDatabase(file, (db) => [
    db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").pluck().get(table),
    db.pragma("page_size", { simple: true }),
  ]);
  writeFileSync(file, readFileSync(file).fill(0xff, (page - 1) * size, page * size));
};

const fromAnotherLog = async (file) => {
  const { ledger, options } = await madrid(...on("irena", hit(1, "bashing"), heal(1)), { type: "StartSession" });
  await ledger.close();
  copyFileSync(join(options.data, "views.db"), file);
};

const spoiled = async (store, spoil) => {
  const { ledger, options } = await madridOn(store, ...FIGHT);
  const before = await everything(ledger);
  await ledger.close();
  await spoil(join(options.data, "views.db"));
  return { ledger: await open(options), before, options };
};

const COMMON = [
  ["are deleted", (file) => rmSync(file)],
  ["belong to another log", fromAnotherLog],
];

describe.each(stores)("on $name the views repair themselves", (store) => {
  const ofTheFile = [
    ["are no database", (file) => writeFileSync(file, "garbage ".repeat(999))],
    ["are cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, 10_000))],
    ["have a ruined page", withoutRootOf("journal")],
    ["are of older projections", edited("UPDATE checkpoint SET versions = 'audit:0'; DELETE FROM journal")],
    ["hold a state that does not decode", edited("UPDATE streams SET state = '{}'")],
    ["lack a table", edited("DROP TABLE level_changes")],
  ];

  it.each(store === stores[0] ? [...COMMON, ...ofTheFile] : COMMON)("when they %s", async (_, spoil) => {
    const { ledger, before } = await spoiled(store, spoil);
    expect(await everything(ledger)).toEqual(before);
    expect(drawn((await play(ledger, irena(heal(1)))).sheet)).toBe("L");
    // Another log's views hold entries that this one lacks, which is just how a loss looks.
    expect((await ledger.verify()).ok).toBe(spoil !== fromAnotherLog);
  });
});

it("shows a dashboard no view until a rebuild is whole", async () => {
  const { ledger, options } = await madrid(...FIGHT);
  await ledger.chronicles();
  const count = () =>
    withDatabase(join(options.data, "views.db"), (db) => db.prepare("SELECT count(*) FROM entries").pluck().get());
  const meanwhile = vi.fn(count);
  contextOf(ledger).core.views.once("reset", () => expect(meanwhile).toThrow("no such table"));
  await ledger.rebuild();
  expect([meanwhile.mock.calls.length, count()]).toEqual([1, 4]);
});

it.each([
  [
    "an edited row",
    edited("UPDATE journal SET actor = 'Marta' WHERE entry = 3 AND stream <> chronicle"),
    { character: "irena", entry: 3 },
  ],
  ["a missing row", edited("DELETE FROM level_changes WHERE kind = 'healed'"), { character: "irena", entry: 3 }],
  ["an edited sheet", edited("UPDATE characters SET blood_max = 1 WHERE id = 'rafael'"), { character: "rafael" }],
  ["a ruined page", withoutRootOf("level_changes"), {}],
])("verify finds %s in the views, and rebuild mends it", async (_, spoil, place) => {
  const { ledger, before } = await spoiled(stores[0], spoil);
  expect((await ledger.verify({ views: false })).ok).toBe(true);
  expect((await ledger.verify()).fault).toMatchObject({ ...place, detail: expect.stringContaining("vitae rebuild") });
  expect(await ledger.rebuild()).toEqual({ entries: 7 });
  expect([(await ledger.verify()).ok, await everything(ledger)]).toEqual([true, before]);
});

it("repairs a ruined page in the file that another program has open, and that program reads on", async () => {
  const { ledger, options } = await madrid(...FIGHT);
  const [file, before] = [join(options.data, "views.db"), await everything(ledger)];
  await ledger.close();
  withoutRootOf("journal")(file);
  const dashboard = new Database(file, { readonly: true });
  onTestFinished(() => void dashboard.close());
  expect(() => dashboard.prepare("SELECT * FROM entries").all()).toThrow("malformed");

  expect(await everything(await open(options))).toEqual(before);
  expect(dashboard.prepare("SELECT lethal FROM sheets WHERE character = 'irena'").pluck().get()).toBe(2);
  expect(dashboard.pragma("integrity_check", { simple: true })).toBe("ok");
});

it("follows an older events.db that is copied back", async () => {
  const { ledger, options } = await madrid(irena(hit(1, "lethal")));
  const [events, older] = [join(options.data, "events.db"), join(scratch(), "events.db")];
  const before = await everything(ledger);
  await ledger.close();
  copyFileSync(events, older);
  const later = await open(options);
  await play(later, irena(hit(2, "bashing", { id: "lost" })), { type: "StartSession" });
  await later.close();
  copyFileSync(older, events);

  const back = await open(options);
  expect(await everything(back)).toEqual(before);
  expect(drawn((await play(back, irena(hit(1, "aggravated", { id: "lost" })))).sheet)).toBe("AL");
  await back.rebuild();
  expect((await back.verify()).ok).toBe(true);
});

it("answers whole while another ledger rebuilds the same views", async () => {
  const { ledger, another } = await madrid(...FIGHT);
  const [other, before] = [await another(), await everything(ledger)];
  const rounds = [0, 1, 2].map(async () => (await Promise.all([other.rebuild(), everything(ledger)]))[1]);
  expect(await Promise.all(rounds)).toEqual([before, before, before]);
});

it("records a hit, though no query or undo works, while the views cannot be opened", async () => {
  const { ledger, options, before } = await spoiled(stores[0], (file) => (rmSync(file), mkdirSync(file)));
  await expect(ledger.table("madrid")).rejects.toMatchObject({ code: "unavailable" });
  expect((await send(ledger, { type: "UndoLatest" })).code).toBe("unavailable");
  const { sheet } = await send(ledger, irena(feed(1)));
  rmSync(join(options.data, "views.db"), { recursive: true });
  expect(await ledger.sheet("madrid", "irena")).toEqual(sheet);
  expect((await everything(ledger))[0].audit.slice(0, -1)).toEqual(before[0].audit);
});

it("fails no command for a failure of the views after its write", async () => {
  const { ledger } = await madrid();
  const { views } = contextOf(ledger).core;
  const read = views.read.bind(views);
  vi.spyOn(views, "read").mockImplementationOnce(read).mockRejectedValueOnce(new DamagedViews("gone"));
  const { seal, warning } = await play(ledger, { type: "EndSession" });
  expect(warning).toContain("This is recorded");
  expect((await ledger.sessions("madrid"))[0].seal).toBe(seal);
});

it("refuses an events.db that is no log", async () => {
  const data = scratch();
  writeFileSync(join(data, "events.db"), "garbage ".repeat(999));
  await expect(open({ data })).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("events.db"),
  });
});
