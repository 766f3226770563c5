import type { Folder } from "../../store/folder.ts";

// A `seq` is given out again after the log is put back, so a reader who holds one must be told.

/** The log had reached one `seq`, and kept only up to another. */
export interface Rewind {
  readonly kept: number;
  readonly reached: number;
}

const REWINDS = "rewinds.txt";

/** Oldest first. */
export const rewindsOf = async ({ documents }: Folder): Promise<Rewind[]> =>
  [...((await documents.read(REWINDS)) ?? "").matchAll(/^(\d+) (\d+)/gm)].map(([, kept, reached]) => ({
    kept: Number(kept),
    reached: Number(reached),
  }));

export const addRewind = async (folder: Folder, rewind: Rewind): Promise<void> => {
  const all = [...(await rewindsOf(folder)), rewind];
  await folder.documents.write(REWINDS, all.map(({ kept, reached }) => `${kept} ${reached}\n`).join(""));
};
