import { join } from "node:path";
import { openSqliteLog } from "../../store/sqlite/sqlite-log.ts";
import { scratch } from "./scratch.ts";

/**
 * The stores that the contract and scenario suites run on. `create` makes an empty log for the running test:
 * `connect()` opens one more connection to it, and `options()` gives `openLedger` options for one more ledger on it.
 */
export const stores = [
  {
    name: "SQLite",
    create: async () => {
      const data = scratch();
      return { connect: () => openSqliteLog(join(data, "events.db")), options: () => ({ data }) };
    },
  },
];
