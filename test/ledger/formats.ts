import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { open } from "../support/ledger.ts";
import { scratch } from "../support/scratch.ts";
import { stores } from "../support/stores.ts";

/** A format's frozen files, and each way to open a ledger from them. */
export const filesOf = (format) => {
  const fixture = (name) => join(import.meta.dirname, `../fixtures/format-${format}`, name);

  const fromDatabase = () => {
    const data = scratch();
    copyFileSync(fixture("events.db"), join(data, "events.db"));
    return open({ data });
  };

  const fromArchive = (store) => async () => {
    const ledger = await open((await store.create()).options());
    await ledger.restore(fixture("archive.jsonl"));
    return ledger;
  };

  const openings = [
    ["events.db", fromDatabase],
    ...stores.map((store) => [`the archive, on ${store.name}`, fromArchive(store)]),
  ];
  return { fixture, fromDatabase, openings };
};
