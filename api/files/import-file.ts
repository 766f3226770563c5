import type { ImportOptions, ImportReport } from "../../ledger/import/report.ts";
import { contextOf, type Ledger, rejecting } from "../../ledger/ledger.ts";
import type { OnProgress } from "../../ledger/maintenance/progress.ts";

/** Imports a campaign log or a Foundry actor. Bad rows give a report that is not `ok`, with nothing written. */
export const importFile = async (
  ledger: Ledger,
  chronicle: string,
  path: string,
  { onProgress, ...options }: ImportOptions & { readonly onProgress?: OnProgress } = {},
): Promise<ImportReport> => {
  const context = contextOf(ledger);
  const readers = await import("../../ledger/import/import.ts");
  return readers.importFile(context, chronicle, path, options, onProgress).catch(rejecting(context.lang));
};
