import { type Ledger, LedgerError, openLedger, type Sheet, verifyProof } from "vitae-ledger/browser";

// A page of someone else's. .ci/package compiles it, and test/browser/library.test.ts bundles and runs it.

const hit = async (ledger: Ledger): Promise<Sheet> => {
  const command = {
    type: "ApplyDamage",
    chronicle: "madrid",
    character: "irena",
    levels: 1,
    damage: "lethal",
  } as const;
  const answer = await ledger.execute(command);
  if (!answer.ok) throw new LedgerError(answer.code, answer.detail);
  return answer.sheet;
};

Object.assign(globalThis, { hit, LedgerError, openLedger, verifyProof });
