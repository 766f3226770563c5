import { createHash, randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { readPages } from "../../../store/read.ts";
import { ownerOf } from "../../../store/streams.ts";
import { custody } from "../../../wording/custody.ts";
import { say } from "../../../wording/ledger.ts";
import { mustBeOwner } from "../caller.ts";
import type { Core } from "../core.ts";
import { Halt } from "../failure.ts";
import type { Context } from "../scope.ts";
import { type ArchiveSummary, closingLine, eventLine, HEADER_LINE, summaryOf } from "./archive.ts";
import { ChainCheck, Flaw } from "./chain-check.ts";
import type { OnProgress } from "./progress.ts";
import { RestoreWatch } from "./restores.ts";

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
  await file.sync();
  return summary;
};

/** Makes the new name durable. Windows cannot open a folder, and needs no such step. */
const syncFolder = async (folder: string): Promise<void> => {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
};

/** By real paths, since a link to the data folder is the data folder. */
const isOwnFile = ({ data }: Core, folder: string, name: string): boolean =>
  /^(events|views)\.db(-wal|-shm|-journal)?$/i.test(name) &&
  existsSync(folder) &&
  realpathSync(folder) === realpathSync(data);

/** Writes every chronicle to an archive, which appears under its name only when complete. Writers need not stop. */
export const backup = async (
  { core, caller }: Context,
  file: string,
  options: BackupOptions = {},
): Promise<ArchiveSummary> => {
  mustBeOwner(caller);
  const folder = dirname(resolve(file));
  if (isOwnFile(core, folder, basename(file))) throw new Halt("invalid", custody.ownFile(file));
  if (!options.overwrite && existsSync(file)) throw new Halt("already-exists", custody.fileExists(file));

  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    const handle = await open(partial, "wx", 0o600);
    const summary = await writeArchive(core, handle, options.onProgress).finally(() => handle.close());
    await rename(partial, file);
    await syncFolder(folder);
    return summary;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof Flaw) throw new Halt("unavailable", say.unreadable(error.message.replace(/\.$/, "")));
    // The log fails with a StoreError, so a failed system call is about the archive.
    if (error instanceof Error && "syscall" in error)
      throw new Halt("unavailable", custody.cannotWrite(file, error.message.replace(/, \w+ '.*$/s, "")));
    throw error;
  }
};
