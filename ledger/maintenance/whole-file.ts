import { randomBytes } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { maintenance } from "../../wording/maintenance.ts";
import type { Core } from "../core.ts";
import { Halt } from "../failure.ts";

/** Makes the new name durable. Windows cannot open a folder, and needs no such step. */
const syncFolder = async (folder: string): Promise<void> => {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
};

/** By real paths, since a link to the data folder is the data folder. */
const isOwnFile = ({ data }: Core, folder: string, name: string): boolean =>
  /^(events|views|refusals)\.db(-wal|-shm|-journal)?$/i.test(name) &&
  existsSync(folder) &&
  existsSync(data) &&
  realpathSync(folder) === realpathSync(data);

/** The file appears under its name only when it is whole and on disk, and never in place of one of the ledger's own. */
export const writeWhole = async <A>(
  core: Core,
  file: string,
  { overwrite, mode }: { readonly overwrite?: boolean; readonly mode?: number },
  write: (handle: FileHandle) => Promise<A>,
): Promise<A> => {
  const folder = dirname(resolve(file));
  if (isOwnFile(core, folder, basename(file))) throw new Halt("invalid", maintenance.ownFile(file));
  if (!overwrite && existsSync(file)) throw new Halt("already-exists", maintenance.fileExists(file));
  const partial = `${file}.${randomBytes(4).toString("hex")}.partial`;
  try {
    const handle = await open(partial, "wx", mode);
    const result = await write(handle)
      .then((written) => handle.sync().then(() => written))
      .finally(() => handle.close());
    await rename(partial, file);
    await syncFolder(folder);
    return result;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    // The log fails with a StoreError, so a failed system call is about this file.
    if (error instanceof Error && "syscall" in error)
      throw new Halt("unavailable", maintenance.cannotWrite(file, error.message.replace(/, \w+ '.*$/s, "")));
    throw error;
  }
};
