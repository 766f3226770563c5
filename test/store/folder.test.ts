import { describe, expect, it, onTestFinished } from "vitest";
import { IN_MEMORY } from "../../store/folder.ts";
import { folderAt } from "../../store/node/folder.ts";
import { runtime as node } from "../../store/runtime/node.ts";
import { runtime as web } from "../../store/runtime/web.ts";
import { scratch } from "../support/scratch.ts";

const closedLater = (db) => (onTestFinished(() => void db.close()), db);

describe.each([
  ["on disk", () => folderAt(scratch())],
  ["in memory", () => folderAt(IN_MEMORY)],
  ["for scratch work", () => folderAt(scratch()).scratch()],
])("a folder %s", (_, create) => {
  it("writes, lists, replaces and removes documents", async () => {
    const { documents } = create();
    expect([await documents.list("a"), await documents.read("a/one")]).toEqual([[], null]);
    for (const [name, text] of [
      ["a/one", "first"],
      ["a/one", "año"],
      ["a/two", ""],
      ["ab/other", "x"],
    ])
      await documents.write(name, text);
    expect((await documents.list("a")).sort()).toEqual(["one", "two"]);
    expect([await documents.read("a/one"), await documents.read("a/two")]).toEqual(["año", ""]);
    for (const name of ["a/one", "a/never"]) await documents.remove(name);
    expect([await documents.list("a"), await documents.read("a/one")]).toEqual([["two"], null]);
  });

  it("gives a lock to one holder at a time", async () => {
    const { documents } = create();
    const first = await documents.lock("a/lock");
    expect(await documents.lock("a/lock")).toBeNull();
    first.close();
    expect(closedLater(await documents.lock("a/lock"))).not.toBeNull();
  });

  it("keeps a snapshot still while the database is written", () => {
    const folder = create();
    const db = closedLater(folder.open("a.db", 0));
    db.exec("PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1)");
    const count = closedLater(folder.snapshot("a.db")).prepare("SELECT count(*) FROM t").pluck();
    expect(count.get()).toBe(1);
    db.exec("INSERT INTO t VALUES (2)");
    expect(count.get()).toBe(1);
  });

  it("opens a discarded database empty", () => {
    const folder = create();
    folder.open("a.db", 0).exec("CREATE TABLE t (n)").close();
    folder.discard("a.db");
    expect(closedLater(folder.open("a.db", 0)).prepare("SELECT name FROM sqlite_schema").all()).toEqual([]);
  });
});

it.each([
  ["Node", node],
  ["a browser", web],
])("hashes as the standard says in %s, whole or in parts", (_, { sha256, startSha256 }) => {
  expect(sha256("abc")).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  const parts = startSha256();
  for (const part of ["año ", "🦇 \ud800"]) parts.add(part);
  expect(parts.hex()).toBe(node.sha256("año 🦇 \ud800"));
});
