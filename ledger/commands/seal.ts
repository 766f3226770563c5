import type { Sealing } from "../../domain/chronicle/chronicle.ts";
import { sealDigest } from "../../store/seal.ts";

export interface WholeHead {
  readonly character: string;
  readonly revision: number;
  readonly hash: string;
}

const SHOWN_DIGITS = 8;

/** Whole hashes for a full chronicle would pass the size of one append, so one digest stands for them all. */
export const sealingOf = (heads: readonly WholeHead[], previousSeal: string | null): Sealing => ({
  heads: heads.map(({ character, revision, hash }) => ({ character, revision, hash: hash.slice(0, SHOWN_DIGITS) })),
  digest: sealDigest(
    heads.map(({ hash }) => hash),
    previousSeal,
  ),
});
