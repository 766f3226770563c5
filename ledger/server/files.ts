import Database from "better-sqlite3";
import { createReadStream, existsSync, realpathSync } from "node:fs";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { replaceFile } from "../../store/node/replace-file.ts";
import { archives } from "../../wording/archives.ts";
import { maintenance } from "../../wording/maintenance.ts";
import { mustBeOwner } from "../access/caller.ts";
import { Halt } from "../failure.ts";
import type { ArchiveFile, ArchiveSummary } from "../maintenance/archive.ts";
import { backup, type BackupOptions } from "../maintenance/backup.ts";
import { findLosses } from "../maintenance/losses.ts";
import type { OnProgress } from "../maintenance/progress.ts";
import type { Context } from "../queries/scope.ts";
import { fillSqlite } from "../queries/sqlite-export.ts";
import { offload } from "../offload.ts";

// The ledger's work on files that are named by a path.

/** By real paths, since a link to the data folder is the data folder. */
const isOwnFile = (data: string, folder: string, name: string): boolean =>
  /^(events|views|refusals)\.db(-wal|-shm|-journal)?$/i.test(name) &&
  existsSync(folder) &&
  existsSync(data) &&
  realpathSync(folder) === realpathSync(data);

/** Writes a file whole or not at all, and never over one of the ledger's own. */
export const writeFile = async <A>(
  { core, caller }: Context,
  file: string,
  { overwrite, mode }: { readonly overwrite?: boolean; readonly mode?: number },
  write: (handle: FileHandle) => Promise<A>,
): Promise<A> => {
  mustBeOwner(caller);
  if (isOwnFile(core.folder.pathOf(), dirname(resolve(file)), basename(file)))
    throw new Halt("invalid", maintenance.ownFile(file));
  if (!overwrite && existsSync(file)) throw new Halt("already-exists", maintenance.fileExists(file));
  return replaceFile(file, mode, write).catch((error: unknown) => {
    // The log fails with a StoreError, so a failed system call is about this file.
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new Halt("unavailable", maintenance.cannotWrite(file, error.message.replace(/, \w+ '.*$/s, "")));
  });
};

export const backupToFile = (
  context: Context,
  file: string,
  { chronicle, overwrite }: BackupOptions,
  onProgress?: OnProgress,
): Promise<ArchiveSummary> =>
  writeFile(context, file, { overwrite, mode: 0o600 }, async (handle) => {
    const summary = await backup(context, (text) => handle.appendFile(text), { chronicle, onProgress });
    if (existsSync(file) && (summary.events === 0 || (await findLosses(context.core)).length > 0))
      throw new Halt("not-allowed", archives.notOverGood(file));
    return summary;
  });

export const archiveAt = (file: string): ArchiveFile => ({
  name: file,
  read: () => createReadStream(file, { highWaterMark: 512 * 1024 }),
  beside: (name) => {
    const other = join(dirname(file), basename(name));
    return existsSync(other) ? archiveAt(other) : undefined;
  },
});

export const fillSqliteFile = (context: Context, chronicle: string, file: string): Promise<number> => {
  const copy = new Database(file);
  return fillSqlite(context, chronicle, copy).finally(() => copy.close());
};

/** A chronicle as the bytes of an SQLite file. It is made in the system's temporary folder, and has no name there by the time it is read. */
export const exportSqlite = async (context: Context, chronicle: string): Promise<{ rows: number; bytes: Readable }> => {
  const file = join(tmpdir(), `vitae-export-${crypto.randomUUID()}.db`);
  const handle = await open(file, "wx+", 0o600);
  try {
    return { rows: await offload(context, fillSqliteFile, chronicle, file), bytes: handle.createReadStream() };
  } catch (error) {
    await handle.close();
    throw error;
  } finally {
    await rm(file);
  }
};
