import Database from "better-sqlite3";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { isBusy } from "../busy.ts";
import type { Documents } from "../folder.ts";
import { setUp } from "../sql.ts";
import { replaceFile } from "./replace-file.ts";

/** Each document is a file that only its owner may read. */
export const documentsIn = (root: string): Documents => {
  const withFolder = async (name: string): Promise<string> => {
    await mkdir(dirname(join(root, name)), { recursive: true, mode: 0o700 });
    return join(root, name);
  };
  return {
    list: async (folder) => (existsSync(join(root, folder)) ? readdir(join(root, folder)) : []),
    read: (name) =>
      readFile(join(root, name), "utf8").catch((error: unknown) => {
        if (error instanceof Error && "code" in error && error.code === "ENOENT") return null;
        throw error;
      }),
    write: async (name, text) => replaceFile(await withFolder(name), 0o600, (handle) => handle.writeFile(text)),
    remove: (name) => rm(join(root, name), { force: true }),
    // SQLite is used for its file lock alone, which the system frees when a process dies.
    lock: async (name) => {
      try {
        return setUp(new Database(await withFolder(name), { timeout: 0 }), (db) => db.exec("BEGIN EXCLUSIVE"));
      } catch (error) {
        if (isBusy(error)) return null;
        throw error;
      }
    },
  };
};
