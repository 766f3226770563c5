import { named, shape, string, type TypeOf, union, variant } from "../../domain/codec.ts";
import type { Aggregate } from "../commands/repository.ts";
import { callerFields } from "./caller.ts";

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

const evolve = (grants: Grants, event: AccessEvent): Grants =>
  event.type === "TokenIssued"
    ? new Map(grants).set(event.hash, event.grant)
    : new Map([...grants].filter(([, { id }]) => id !== event.id));

export const access: Aggregate<Grants, AccessEvent> = {
  initial: new Map(),
  isEvent: AccessEvent.is,
  evolve: (grants, events) => events.reduce(evolve, grants),
  weigh: ({ size }) => size,
};
