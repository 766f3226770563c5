import { canonical, sha256 } from "./hash.ts";

/** It names no character, so a proof can show it to anyone, and it covers the seal before, so that needs no other event. */
export const sealDigest = (hashes: readonly string[], previous: string | null): string =>
  sha256(canonical({ heads: hashes.toSorted(), previous }));
