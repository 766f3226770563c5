import Database from "better-sqlite3";
import assert from "node:assert/strict";
import { join } from "node:path";
import { openLedger } from "../dist/lib/index.js";

/** The built library. It has settled once a query is answered, since that waits for the views. */
export const ledger = async (data, store = {}) => {
  const opened = await openLedger({ data, ...store });
  const send = async (command) => {
    const answer = await opened.execute(command);
    assert(answer.ok, answer.detail);
  };
  return { opened, send, create: (name) => send({ type: "CreateChronicle", name }), settle: () => opened.chronicles() };
};

/** The ceiling: one indexed row for each command and nothing else, with callers sharing a durable commit. */
export const bareSqlite = (folder) => {
  const db = new Database(join(folder, "bare.db"));
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  db.exec("CREATE TABLE log (stream TEXT, revision INTEGER, data TEXT, UNIQUE (stream, revision))");
  const insert = db.prepare("INSERT INTO log SELECT :stream, count(*), :data FROM log WHERE stream = :stream");
  const waiting = [];
  const commit = () => {
    const group = waiting.splice(0);
    db.transaction(() => group.forEach(({ row }) => insert.run(row))).immediate();
    for (const { resolve } of group) resolve();
  };
  const send = (command) =>
    new Promise((resolve) => {
      const row = { stream: `${command.chronicle}/${command.character}`, data: JSON.stringify(command) };
      if (waiting.push({ row, resolve }) === 1) setImmediate(commit);
    });
  return { send, create: () => undefined, settle: () => undefined };
};

export const emmett = async (folder) => (await import("./emmett/contender.js")).emmett(folder);
