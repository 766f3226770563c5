import type { ArchiveFile } from "../ledger/door.ts";

const CHUNK_BYTES = 512 * 1024;

/** In slices, since Safari cannot iterate a stream. */
export const archiveIn = (file: Blob, name: string): ArchiveFile => ({
  name,
  read: async function* () {
    for (let at = 0; at < file.size; at += CHUNK_BYTES) {
      yield new Uint8Array(await file.slice(at, at + CHUNK_BYTES).arrayBuffer());
    }
  },
});
