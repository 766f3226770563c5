import { createReadStream, existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Shelf } from "../shelf.ts";
import { replaceFile } from "./replace-file.ts";

/** A folder, which is made when it is first written to. Only its owner may read the files. */
export const shelfAt = (folder: string): Shelf => ({
  pathOf: (name = "") => join(folder, name),
  list: async () => (existsSync(folder) ? readdir(folder) : []),
  read: (name) => createReadStream(join(folder, name), { highWaterMark: 512 * 1024 }),
  write: async (name, fill) => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return replaceFile(join(folder, name), 0o600, (handle) => fill((text) => handle.appendFile(text)));
  },
  remove: (name) => rm(join(folder, name), { force: true }),
});
