import { randomUUID } from "node:crypto";
import { openEsdbLog } from "../../store/esdb/esdb-log.ts";
import { folderAt } from "../../store/node/folder.ts";
import { postgresAt } from "../../store/postgres/postgres-log.ts";
import { openSqliteLog } from "../../store/sqlite/sqlite-log.ts";
import { startDouble } from "../esdb/double/cluster.ts";
import { shortcutTo } from "../esdb/double/shortcut.ts";
import { scratch } from "./scratch.ts";

const sqlite = {
  name: "SQLite",
  create: async () => {
    const data = scratch();
    return { connect: () => openSqliteLog(folderAt(data)), options: () => ({ data }) };
  },
};

/** Each ledger on an EventStoreDB has a data folder of its own, for its views. */
const esdbAt = (esdb, namespace) => ({
  connect: () => openEsdbLog(esdb, { namespace }),
  options: () => ({ data: scratch(), esdb, namespace }),
});

/** A double that never fails. The quick suite reaches it by a shortcut, unless the test asks for the `wire`. */
export const steadyDouble = async ({ wire = !process.env.VITAE_TEST_SHORTCUT } = {}) => {
  const cluster = await startDouble();
  if (!wire) shortcutTo(cluster.leader);
  return cluster;
};

const double = { name: "the EventStoreDB double", create: async (how?) => esdbAt((await steadyDouble(how)).url) };

const server = (url) => ({ name: "EventStoreDB", create: async () => esdbAt(url, `test-${randomUUID()}/`) });

export const esdbStores = [double, ...(process.env.VITAE_TEST_ESDB ? [server(process.env.VITAE_TEST_ESDB)] : [])];

/** Each test has a schema of its own. test/postgres/log/vitest.config.ts starts a server and sets the variable. */
export const postgres = {
  name: "PostgreSQL",
  create: async () => {
    const [postgresLog, namespace] = [process.env.VITAE_TEST_POSTGRES, randomUUID()];
    return {
      connect: async () => postgresAt(postgresLog, { namespace }).log,
      options: () => ({ data: scratch(), postgresLog, namespace }),
    };
  },
};

/**
 * The stores that the contract and scenario suites run on. `create` makes an empty log for the running test:
 * `connect()` opens one more connection to it, and `options()` gives `openLedger` options for one more ledger on it.
 */
export const stores = [sqlite, ...esdbStores, ...(process.env.VITAE_TEST_POSTGRES ? [postgres] : [])];
