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

// On PostgreSQL, each is given the address of an empty database.

export const ledgerOnPostgres = (data, postgresLog) => ledger(data, { postgresLog });

/** One commit is under way at a time, and the callers who come meanwhile share the next, as the ledger's do. */
export const barePostgres = async (_, url) => {
  const client = new (await import("pg")).default.Client(url);
  await client.connect();
  await client.query("CREATE TABLE log (stream text, revision integer, data text, UNIQUE (stream, revision))");
  const [waiting, revisions] = [[], new Map()];
  let committing = false;
  const commit = async () => {
    const group = waiting.splice(0);
    const columns = [0, 1, 2].map((at) => group.map(({ row }) => row[at]));
    await client.query("INSERT INTO log SELECT * FROM unnest($1::text[], $2::integer[], $3::text[])", columns);
    for (const { resolve } of group) resolve();
    if ((committing = waiting.length > 0)) setImmediate(commit);
  };
  const send = (command) =>
    new Promise((resolve) => {
      const stream = `${command.chronicle}/${command.character}`;
      revisions.set(stream, (revisions.get(stream) ?? -1) + 1);
      waiting.push({ row: [stream, revisions.get(stream), JSON.stringify(command)], resolve });
      if (!committing) setImmediate(commit);
      committing = true;
    });
  return { send, create: () => undefined, settle: () => undefined };
};

export const emmettOnPostgres = async (_, url) => (await import("./emmett/postgres.js")).emmett(url);
