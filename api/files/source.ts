import type { Source } from "../../ledger/door.ts";

/** A file to import, wherever its bytes come from. They are asked for only when it is read. */
export const sourceOf = (name: string, bytes: () => Promise<Uint8Array>): Source => ({
  name,
  // The readers load only here, so that everything else starts quickly.
  read: async (...args) => (await import("./import/file.ts")).readFile(await bytes(), ...args),
});
