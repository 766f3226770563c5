import { startSha256 } from "../../store/hash.ts";
import { readPages } from "../../store/read.ts";
import { ownerOf } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { mustBeOwner } from "../access/caller.ts";
import type { Core } from "../core.ts";
import { Halt } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { type ArchiveSummary, closingLine, eventLine, HEADER_LINE, summaryOf } from "./archive.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";
import type { OnProgress } from "./progress.ts";
import { RestoreWatch } from "./restores.ts";

export interface BackupOptions {
  readonly overwrite?: boolean;
  readonly onProgress?: OnProgress;
}

export type AppendText = (text: string) => Promise<void>;

/** The chains are checked on the way, since an archive that restore would refuse is no backup. */
const writeArchive = async (core: Core, append: AppendText, onProgress?: OnProgress): Promise<ArchiveSummary> => {
  const chains = new ChainCheck();
  const restores = new RestoreWatch();
  const hash = startSha256();
  const write = (lines: string): Promise<void> => {
    hash.add(lines);
    return append(lines);
  };
  await write(HEADER_LINE);
  for await (const page of readPages(core.log)) {
    let lines = "";
    for (const stored of page) {
      if (ownerOf(stored.stream) === null) {
        restores.see(stored);
      } else {
        chains.check(stored);
        lines += eventLine(stored);
      }
    }
    await write(lines);
    onProgress?.({ step: "write", done: chains.events });
  }
  chains.end();
  restores.mustBeFinished();
  const summary = summaryOf(chains, hash.hex());
  await append(closingLine(summary.events, summary.digest));
  return summary;
};

/** Writes every chronicle as an archive, which is whole only if this resolves. Writers need not stop. */
export const backup = async (
  { core, caller }: Context,
  append: AppendText,
  onProgress?: OnProgress,
): Promise<ArchiveSummary> => {
  mustBeOwner(caller);
  return writeArchive(core, append, onProgress).catch((error: unknown) => {
    throw error instanceof Flaw ? new Halt("unavailable", say.unreadable(error.message.replace(/\.$/, ""))) : error;
  });
};
