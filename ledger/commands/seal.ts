import type { Sealing } from "../../domain/chronicle/chronicle.ts";
import { canonical, sha256 } from "../../store/hash.ts";

export interface WholeHead {
  readonly character: string;
  readonly revision: number;
  readonly hash: string;
}

const SHOWN_DIGITS = 8;

/** Whole hashes for a full chronicle would pass the size of one append, so one digest stands for them all. */
export const sealingOf = (heads: readonly WholeHead[]): Sealing => ({
  heads: heads.map(({ character, revision, hash }) => ({ character, revision, hash: hash.slice(0, SHOWN_DIGITS) })),
  digest: sha256(canonical(heads)),
});
