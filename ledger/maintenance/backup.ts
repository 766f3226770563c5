import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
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
import { writeWhole } from "./whole-file.ts";

export interface BackupOptions {
  readonly overwrite?: boolean;
  readonly onProgress?: OnProgress;
}

/** The chains are checked on the way, since an archive that restore would refuse is no backup. */
const writeArchive = async (core: Core, file: FileHandle, onProgress?: OnProgress): Promise<ArchiveSummary> => {
  const chains = new ChainCheck();
  const restores = new RestoreWatch();
  const hash = createHash("sha256");
  const write = (lines: string): Promise<void> => {
    const bytes = Buffer.from(lines);
    hash.update(bytes);
    return file.appendFile(bytes);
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
  const summary = summaryOf(chains, hash.digest("hex"));
  await file.appendFile(closingLine(summary.events, summary.digest));
  return summary;
};

/** Writes every chronicle to an archive, which appears under its name only when complete. Writers need not stop. */
export const backup = async (
  { core, caller }: Context,
  file: string,
  overwrite?: boolean,
  onProgress?: OnProgress,
): Promise<ArchiveSummary> => {
  mustBeOwner(caller);
  return writeWhole(core, file, { overwrite, mode: 0o600 }, (handle) => writeArchive(core, handle, onProgress)).catch(
    (error: unknown) => {
      throw error instanceof Flaw ? new Halt("unavailable", say.unreadable(error.message.replace(/\.$/, ""))) : error;
    },
  );
};
