import { basename } from "node:path";
import { doorOf, type ImportOptions, type ImportReport, type Ledger, type LongWork } from "../../ledger/door.ts";

/** Imports a campaign log or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written. */
export const importFile = async (
  ledger: Ledger,
  chronicle: string,
  path: string,
  options: ImportOptions & LongWork = {},
): Promise<ImportReport> =>
  doorOf(ledger).import(
    chronicle,
    // The readers load only here, so that everything else starts quickly.
    { name: basename(path), read: async (...args) => (await import("./import/file.ts")).readFile(path, ...args) },
    options,
  );
