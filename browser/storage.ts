import type { SAHPoolUtil, Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import pRetry from "p-retry";
import { Halt } from "../ledger/door.ts";
import { inBrowser } from "../wording/browser.ts";

// The browser's private file system, as SQLite's pool of open files needs it.

declare global {
  interface FileSystemFileHandle {
    createSyncAccessHandle(): Promise<{ truncate(size: number): void; getSize(): number; close(): void }>;
  }
  interface FileSystemDirectoryHandle {
    values(): AsyncIterable<FileSystemHandle>;
  }
}

/** Where the pool keeps its files. */
const POOL_FOLDER = ".opaque";

/** A file cannot be made while SQLite waits, so there are spares: for four databases, their logs, and a copy or two. */
const SPARE_FILES = 4;
const LEAST_FILES = 12;

/** Room for an evening's play and more. */
const ROOM_BYTES = 8 * 2 ** 20;

const isNamed = (error: unknown, ...names: string[]): boolean => error instanceof Error && names.includes(error.name);

const folderAt = async (...path: string[]): Promise<FileSystemDirectoryHandle> => {
  let folder = await navigator.storage.getDirectory();
  for (const name of path) folder = await folder.getDirectoryHandle(name, { create: true });
  return folder;
};

/** A tab that has died may lose its lock a moment before it loses its files. */
const untilFree = (folder: FileSystemDirectoryHandle): Promise<void> =>
  pRetry(
    async () => {
      for await (const file of folder.values()) {
        if (file instanceof FileSystemFileHandle) (await file.createSyncAccessHandle()).close();
      }
    },
    {
      retries: 200,
      minTimeout: 50,
      factor: 1,
      shouldRetry: ({ error }) => isNamed(error, "NoModificationAllowedError", "InvalidStateError"),
    },
  );

/** A pool that fails to start, as on a full disk, deletes its folder. This worker never deletes a folder. */
const forbidDeletingFolders = (): void => {
  const { prototype } = FileSystemDirectoryHandle;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its own `this` below.
  const { removeEntry } = prototype;
  prototype.removeEntry = function (name) {
    return removeEntry.call(this, name);
  };
};

const refusal = (error: unknown): never => {
  const cause = error instanceof Error ? error.message : String(error);
  throw new Halt("unavailable", isNamed(error, "QuotaExceededError") ? inBrowser.full : inBrowser.noStorage(cause));
};

/** Takes the files of one ledger, until `pauseVfs`. The caller must hold that ledger's lock. */
export const openPool = async (sqlite: Sqlite3Static, name: string): Promise<SAHPoolUtil> => {
  try {
    await untilFree(await folderAt("vitae-ledger", name, POOL_FOLDER));
    forbidDeletingFolders();
    const pool = await sqlite.installOpfsSAHPoolVfs({
      directory: `vitae-ledger/${name}`,
      initialCapacity: LEAST_FILES,
    });
    await pool.unpauseVfs();
    // A full browser must still open what it holds.
    await pool.reserveMinimumCapacity(Math.max(LEAST_FILES, pool.getFileCount() + SPARE_FILES)).catch(() => 0);
    return pool;
  } catch (error) {
    return refusal(error);
  }
};

/** By taking the room and giving it back, since browsers blur the figures that they report. */
export const hasRoom = (): Promise<boolean> =>
  navigator.locks.request("vitae-ledger/room", async () => {
    try {
      const file = await (await folderAt("vitae-ledger")).getFileHandle(".room", { create: true });
      const handle = await file.createSyncAccessHandle();
      try {
        handle.truncate(ROOM_BYTES);
        return handle.getSize() === ROOM_BYTES;
      } finally {
        handle.truncate(0);
        handle.close();
      }
    } catch {
      return false;
    }
  });
