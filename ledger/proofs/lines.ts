import * as t from "io-ts";
import * as c from "../../domain/codec.ts";

// A proof's format: a header, then the seals in order, then each character's chain. docs/proofs.md describes it.

export const PROOF = { proof: "vitae-ledger", format: 1 } as const;

export const SessionSeal = c.shape({ session: c.integer, seal: c.string });
export type SessionSeal = c.TypeOf<typeof SessionSeal>;

/** All that follows it, so that a missing line can be named. `uncovered` has the seals of earlier formats. */
export const Header = c.shape({
  proof: c.oneOf(PROOF.proof),
  format: c.integer,
  chronicle: c.string,
  uncovered: c.list(SessionSeal),
  sessions: c.list(c.integer),
  characters: c.list(c.shape({ character: c.string, entries: c.integer })),
});
export type Header = c.TypeOf<typeof Header>;

export const eventFields = {
  stream: c.string,
  revision: c.integer,
  type: c.string,
  data: c.anyObject,
  envelope: c.anyObject,
  hash: c.string,
};

export const textsField = { texts: new c.Codec({ type: "array" }, t.UnknownArray.is) };

export const EventLine = c.shape(eventFields, textsField);
export type EventLine = c.TypeOf<typeof EventLine>;

/** A `SessionEnded`, the hash before it, and every head that it covers. Only those in the reader's sight are named. */
export const SealLine = c.shape({
  ...eventFields,
  previous: c.string,
  heads: c.list(c.shape({ hash: c.string }, { character: c.string, revision: c.integer })),
});
export type SealLine = c.TypeOf<typeof SealLine>;

/** Stands for the start of a chain, up to an event of an earlier format that the reader may not see whole. */
export const GapLine = c.shape({ stream: c.string, revision: c.integer, hash: c.string, leftOut: c.integer });
export type GapLine = c.TypeOf<typeof GapLine>;

/** A seal is copied from a recap or a chat, often with the marks around it. Null if this is none. */
export const sealTyped = (typed: string): string | null => {
  const seal = typed.replace(/^[\s`\p{P}]+|[\s`\p{P}]+$/gu, "").toLowerCase();
  return /^[0-9a-f]{64}$/.test(seal) ? seal : null;
};
