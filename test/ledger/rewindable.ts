import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { steadyDouble } from "../support/stores.ts";

/** `mark` remembers the log as it is, and `putBack` returns it to that. Each gives the ledger, opened anew. */
const rewinding = (options, remember) => {
  let [ledger, goBack] = [undefined, undefined];
  const reopen = async (between = () => undefined) => {
    await ledger?.close();
    between();
    return (ledger = await open(options));
  };
  return {
    options,
    open: reopen,
    mark: () => reopen(() => void (goBack = remember())),
    putBack: () => reopen(goBack),
  };
};

export const rewindable = [
  {
    name: "SQLite",
    create: async () => {
      const data = scratch();
      return rewinding({ data }, () => {
        const [events, older] = [join(data, "events.db"), join(scratch(), "older")];
        copyFileSync(events, older);
        return () => copyFileSync(older, events);
      });
    },
  },
  {
    name: "the EventStoreDB double",
    create: async () => {
      const { url, database } = await steadyDouble();
      return rewinding({ data: scratch(), esdb: url }, () => {
        const kept = database.records.length;
        return () => database.rollBackTo(kept);
      });
    },
  },
];
