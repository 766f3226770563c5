import { named, shape, string, type TypeOf, union, variant } from "../../domain/codec.ts";
import { ACCESS_STREAM } from "../../store/streams.ts";
import type { Aggregate } from "../commands/repository.ts";
import { callerFields } from "./caller.ts";
import type { Rights } from "./withdrawals.ts";

export const grantFields = { id: string, ...callerFields, issuedAt: string };

/** A token as it is listed: everything but the secret. */
export const Grant = named("Grant", shape(grantFields));
export type Grant = TypeOf<typeof Grant>;

export const AccessEvent = union(
  // The secret is 256 random bits, so a plain SHA-256 of it cannot be guessed back.
  variant("TokenIssued", { grant: Grant, hash: string }),
  variant("TokenRevoked", { id: string }),
);
export type AccessEvent = TypeOf<typeof AccessEvent>;

/** The tokens in force, by the hash of their secret. */
export type Grants = ReadonlyMap<string, Grant>;

/** One copy for any number of events, so that loading costs no more than reading them. */
const evolve = (before: Grants, events: readonly AccessEvent[]): Grants => {
  const grants = new Map(before);
  const revoked = new Set<string>();
  for (const event of events) {
    if (event.type === "TokenIssued") grants.set(event.hash, event.grant);
    else revoked.add(event.id);
  }
  // An id is random and never issued again, so the order of issuing and revoking cannot matter.
  if (revoked.size > 0) for (const [hash, { id }] of grants) if (revoked.has(id)) grants.delete(hash);
  return grants;
};

export const access: Aggregate<Grants, AccessEvent> = {
  initial: new Map(),
  isEvent: AccessEvent.is,
  evolve,
  ignoresEntries: true,
  weigh: ({ size }) => size,
};

export const revoked = ({ id }: Grant): AccessEvent => ({ type: "TokenRevoked", id });

const nameOf = ({ id, issuedAt }: Grant): string => `token ${id} ${issuedAt}`;

export const tokenRights: Rights<Grants, AccessEvent> = {
  stream: ACCESS_STREAM,
  givenBy: (event) => (event.type === "TokenIssued" ? nameOf(event.grant) : undefined),
  inForce: (grants) => new Map([...grants.values()].map((grant) => [nameOf(grant), revoked(grant)])),
};
