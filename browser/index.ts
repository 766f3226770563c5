// `vitae-ledger/browser`: the library, kept in a browser. contract.ts has its types.

export { LedgerError } from "../ledger/failure.ts";
export { verifyProof } from "../ledger/proofs/check.ts";
export { openLedger } from "./open.ts";
