import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";

/** Makes the new name durable. Windows cannot open a folder, and needs no such step. */
const syncFolder = async (folder: string): Promise<void> => {
  if (process.platform === "win32") return;
  const handle = await open(folder, "r");
  await handle.sync().finally(() => handle.close());
};

export const draftOf = (file: string): string => `${file}.${crypto.randomUUID().slice(0, 8)}.partial`;

/** The file appears under its name only when it is whole and on disk. */
export const replaceFile = async <A>(
  file: string,
  mode: number | undefined,
  write: (handle: FileHandle) => Promise<A>,
): Promise<A> => {
  const draft = draftOf(file);
  try {
    const handle = await open(draft, "wx", mode);
    const result = await write(handle)
      .then((written) => handle.sync().then(() => written))
      .finally(() => handle.close());
    await rename(draft, file);
    await syncFolder(dirname(file));
    return result;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error;
  }
};
