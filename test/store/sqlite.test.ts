import Database from "better-sqlite3";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderAt } from "../../store/node/folder.ts";
import { openDatabase } from "../../store/sqlite/database.ts";
import { openSqliteLog } from "../../store/sqlite/sqlite-log.ts";
import { batch, put } from "../support/batches.ts";
import { scratch } from "../support/scratch.ts";

const newFile = () => join(scratch(), "events.db");
const folderOf = (file) => folderAt(dirname(file));

describe("events.db", () => {
  it("syncs every commit, also when opened again", async () => {
    const file = newFile();
    (await openDatabase(folderOf(file))).close();
    const db = await openDatabase(folderOf(file));
    expect(db.pragma("journal_mode", { simple: true })).toBe("wal");
    expect(db.pragma("synchronous", { simple: true })).toBe(2);
    expect(db.pragma("fullfsync", { simple: true })).toBe(1);
    db.close();
  });

  it.each(["UPDATE events SET data = '{}'", "DELETE FROM events"])("refuses %s", async (sql) => {
    const file = newFile();
    const log = await openSqliteLog(folderOf(file));
    await put(log, batch("vitae/a", 0, "kept"));
    await log.close();
    const db = new Database(file);
    expect(() => db.exec(sql)).toThrow("append-only");
    db.close();
  });

  it.each([1, 2])("gains its column of texts when format %i wrote it, and keeps every row", async (format) => {
    const file = newFile();
    copyFileSync(join(import.meta.dirname, `../fixtures/format-${format}/events.db`), file);
    const released = new Database(file);
    const rows = released.prepare("SELECT * FROM events").all();
    released.close();
    const [log, other] = await Promise.all([openSqliteLog(folderOf(file)), openSqliteLog(folderOf(file))]);
    const added = batch("vitae/new", 0, "x");
    await put(log, added);
    expect((await other.readAll(null, 1000)).map(({ position, ...event }) => event)).toStrictEqual([
      ...rows.map(({ position, ...event }) => event),
      ...added,
    ]);
    await Promise.all([log.close(), other.close()]);
  });

  it("keeps no byte of what was erased, and is append-only again", async () => {
    const file = newFile();
    const log = await openSqliteLog(folderOf(file));
    const [event] = batch("vitae/a", 0, "555-0199 ".repeat(2000));
    await put(log, [event]);
    await log.erase([{ ...event, data: "{}" }]);
    const holding = readdirSync(dirname(file)).filter((name) =>
      readFileSync(join(dirname(file), name)).includes("555-0199"),
    );
    expect(holding).toEqual([]);
    await log.close();
    const db = new Database(file);
    expect(() => db.exec("UPDATE events SET data = '{}'")).toThrow("append-only");
    db.close();
  });

  it("fails only the faulty append of a shared commit, and keeps none of it", async () => {
    const log = await openSqliteLog(folderAt(scratch()));
    const [good, bad] = batch("vitae/b", 0, "half", "half");
    const results = await Promise.allSettled([
      put(log, batch("vitae/a", 0, "x")),
      put(log, [good, { ...bad, data: null }]),
      put(log, batch("vitae/c", 0, "x")),
    ]);
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
    expect((await log.readAll(null, 10)).map(({ stream }) => stream)).toEqual(["vitae/a", "vitae/c"]);
    await log.close();
  });

  it.each([
    ["is not a Vitae Ledger log", (file) => new Database(file).exec("CREATE TABLE other (x)").close()],
    ["newer version", async (file) => (await openDatabase(folderOf(file))).exec("PRAGMA user_version = 3").close()],
    ["not a database", (file) => writeFileSync(file, "prose ".repeat(200))],
  ])("says of a file that it %s", async (words, prepare) => {
    const file = newFile();
    await prepare(file);
    await expect(openSqliteLog(folderOf(file))).rejects.toMatchObject({
      failure: "unreadable",
      message: expect.stringContaining(words),
    });
  });
});
