import { projections } from "@event-driven-io/emmett";
import { getPostgreSQLEventStore, postgreSQLProjection } from "@event-driven-io/emmett-postgresql";
import assert from "node:assert/strict";
import pg from "pg";
import { CHANGES, evolve, sendTo } from "./rules.js";

const track = postgreSQLProjection({
  name: "track",
  canHandle: Object.keys(CHANGES),
  handle: async (events, { connection }) => {
    const { lethal, blood } = events.reduce(evolve, { lethal: 0, blood: 0 });
    await connection.client.query(
      `INSERT INTO track VALUES ($1, $2, $3)
      ON CONFLICT (stream) DO UPDATE SET lethal = track.lethal + excluded.lethal, blood = track.blood + excluded.blood`,
      [events[0].metadata.streamName, lethal, blood],
    );
  },
});

/** Emmett's PostgreSQL store as it comes, with its pool of ten connections. */
export const emmett = async (url) => {
  const client = new pg.Client(url);
  await client.connect();
  await client.query("CREATE TABLE track (stream text PRIMARY KEY, lethal integer, blood integer)");
  const store = getPostgreSQLEventStore(url, { projections: projections.inline([track]) });
  await store.schema.migrate();
  return {
    create: () => undefined,
    send: (command) => sendTo(store, command),
    settle: async () =>
      assert.deepEqual((await client.query("SELECT DISTINCT lethal, blood FROM track")).rows, [
        { lethal: 1, blood: 10 },
      ]),
  };
};
