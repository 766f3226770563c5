import { basename } from "node:path";
import { type ImportOptions, type ImportReport, type Ledger, type LongWork, type Source } from "../../ledger/door.ts";
import { doorOf } from "../host/open.ts";

export const sourceAt = (path: string): Source => ({
  name: basename(path),
  path,
  // The readers load only here, so that everything else starts quickly.
  read: async (...args) => (await import("./import/file.ts")).readFile(path, ...args),
});

/** Imports a campaign log or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written. */
export const importFile = async (
  ledger: Ledger,
  chronicle: string,
  path: string,
  options: ImportOptions & LongWork = {},
): Promise<ImportReport> => doorOf(ledger).import(chronicle, sourceAt(path), options);
