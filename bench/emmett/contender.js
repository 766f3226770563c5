import { CommandHandler, projections } from "@event-driven-io/emmett";
import { getSQLiteEventStore, sqliteConnection, sqliteProjection } from "@event-driven-io/emmett-sqlite";
import assert from "node:assert/strict";
import { join } from "node:path";

// The same fight on Emmett, with the least domain that plays it: no validation, hash chain or command ids.

const CHANGES = {
  CharacterRegistered: () => ({ lethal: 0, blood: 10 }),
  DamageApplied: ({ levels }) => ({ lethal: levels, blood: 0 }),
  BloodSpent: ({ points }) => ({ lethal: 0, blood: -points }),
  LevelsHealed: ({ levels }) => ({ lethal: -levels, blood: 0 }),
  BloodGained: ({ points }) => ({ lethal: 0, blood: points }),
};

const evolve = (state, { type, data }) => {
  const { lethal, blood } = CHANGES[type](data);
  return { lethal: state.lethal + lethal, blood: state.blood + blood };
};

const decide = ({ type, name, damage, levels, points, source, attacker }, state) => {
  const data = { name, damage, levels, points, source, attacker };
  if (type === "RegisterCharacter") return [{ type: "CharacterRegistered", data }];
  if (type === "ApplyDamage") return [{ type: "DamageApplied", data }];
  if (type === "GainBlood") return [{ type: "BloodGained", data }];
  assert(state.lethal >= data.points && state.blood >= data.points);
  return [
    { type: "BloodSpent", data },
    { type: "LevelsHealed", data: { levels: data.points } },
  ];
};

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
  const handle = CommandHandler({ evolve, initialState: () => ({ lethal: 0, blood: 0 }) });
  let queue = Promise.resolve();
  return {
    create: () => undefined,
    send: (command) =>
      (queue = queue.then(() =>
        handle(store, `character-${command.chronicle}-${command.character}`, (state) => decide(command, state)),
      )),
    settle: async () =>
      assert.deepEqual(await connection.query("SELECT DISTINCT lethal, blood FROM track"), [{ lethal: 1, blood: 10 }]),
  };
};
