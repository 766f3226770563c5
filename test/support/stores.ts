import { randomUUID } from "node:crypto";
import { openEsdbLog } from "../../store/esdb/esdb-log.ts";
import { folderAt } from "../../store/node/folder.ts";
import { openSqliteLog } from "../../store/sqlite/sqlite-log.ts";
import { startDouble } from "../esdb/double/cluster.ts";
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

const double = { name: "the EventStoreDB double", create: async () => esdbAt((await startDouble()).url) };

const server = (url) => ({ name: "EventStoreDB", create: async () => esdbAt(url, `test-${randomUUID()}/`) });

export const esdbStores = [double, ...(process.env.VITAE_TEST_ESDB ? [server(process.env.VITAE_TEST_ESDB)] : [])];

/**
 * The stores that the contract and scenario suites run on. `create` makes an empty log for the running test:
 * `connect()` opens one more connection to it, and `options()` gives `openLedger` options for one more ledger on it.
 */
export const stores = [sqlite, ...esdbStores];
