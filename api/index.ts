// `vitae-ledger`: the library. What stands here is public for good.

export { LedgerError, verifyProof } from "../ledger/door.ts";
export type * from "./types.ts";
export { importFile } from "./files/import-file.ts";
export { scriptAsTest } from "./files/script.ts";
export { type LedgerOptions, openLedger } from "./host/open.ts";
