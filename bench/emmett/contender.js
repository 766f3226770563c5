import { projections } from "@event-driven-io/emmett";
import { getSQLiteEventStore, sqliteConnection, sqliteProjection } from "@event-driven-io/emmett-sqlite";
import assert from "node:assert/strict";
import { join } from "node:path";
import { CHANGES, evolve, sendTo } from "./rules.js";

const track = sqliteProjection({
  canHandle: Object.keys(CHANGES),
  handle: async (events, { connection }) => {
    const { lethal, blood } = events.reduce(evolve, { lethal: 0, blood: 0 });
    await connection.command(
      `INSERT INTO track VALUES (?, ?, ?)
      ON CONFLICT (stream) DO UPDATE SET lethal = lethal + excluded.lethal, blood = blood + excluded.blood`,
      [events[0].metadata.streamName, lethal, blood],
    );
  },
});

/** Emmett at its best: one shared connection, with callers queued. Its default opens a connection for each call. */
export const emmett = async (folder) => {
  const fileName = join(folder, "emmett.db");
  const connection = sqliteConnection({ fileName });
  assert.equal((await connection.querySingle("PRAGMA journal_mode = WAL")).journal_mode, "wal");
  await connection.command("PRAGMA synchronous = FULL");
  await connection.command("CREATE TABLE track (stream TEXT PRIMARY KEY, lethal INTEGER, blood INTEGER)");
  const connectionOptions = { singleton: true, connection };
  const store = getSQLiteEventStore({ fileName, connectionOptions, projections: projections.inline([track]) });
  let queue = Promise.resolve();
  return {
    create: () => undefined,
    send: (command) => (queue = queue.then(() => sendTo(store, command))),
    settle: async () =>
      assert.deepEqual(await connection.query("SELECT DISTINCT lethal, blood FROM track"), [{ lethal: 1, blood: 10 }]),
  };
};
