import { openLedger } from "../../api/index.ts";
import { commandLine } from "./cli.ts";
import { MADRID, play } from "./ledger.ts";

/** The command line on Madrid, after these commands. They go through the library, which spares a process for each. */
export const inMadrid = async (...commands) => {
  const vitae = commandLine();
  const ledger = await openLedger({ data: vitae.data });
  await play(ledger, ...MADRID, ...commands).finally(ledger.close);
  return vitae;
};
