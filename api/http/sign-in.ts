import type { Request } from "express";
import { LRUCache } from "lru-cache";
import { createHash } from "node:crypto";
import type { Caller } from "../../ledger/door.ts";
import { http } from "../../wording/http.ts";
import { HttpError } from "./problem.ts";

const MOST_FAILURES = 20;
const WINDOW_MS = 60_000;
const REMEMBERED = 10_000;

const ISSUED = /^vt_[\w-]{43}$/;

const digestOf = (token: string): string => createHash("sha256").update(token).digest("hex");

export type SignIn = (request: Request) => Promise<Caller>;

export const tokenOf = ({ headers }: Request): string | undefined =>
  /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];

/**
 * An address that has failed too often is told to wait. The ledger's own tokens cannot be guessed, so they work whatever
 * others at their address have done. A `chosen` one can be, so it does not.
 */
export const signingIn = (authenticate: (token: string) => Promise<Caller | null>, chosen?: string): SignIn => {
  const failures = new LRUCache<string, number>({ max: REMEMBERED, ttl: WINDOW_MS, noUpdateTTL: true });
  const chosenHash = chosen === undefined ? null : digestOf(chosen);

  return async (request) => {
    const token = tokenOf(request);
    if (token === undefined) throw new HttpError("unauthenticated", http.noToken);
    const isIssued = ISSUED.test(token);
    // Counted apart, so that a player's revoked link does not shut out an owner at the same address.
    const address = `${request.ip ?? ""} ${String(isIssued)}`;
    const mustNotWait = (): void => {
      if ((failures.get(address) ?? 0) >= MOST_FAILURES) throw new HttpError("too-many-requests", http.tooManyFailures);
    };
    // A guess is judged and counted in one step, so that a burst of them gains nothing.
    if (!isIssued) mustNotWait();
    const caller = isIssued || digestOf(token) === chosenHash ? await authenticate(token) : null;
    if (caller) return caller;
    mustNotWait();
    failures.set(address, (failures.get(address) ?? 0) + 1);
    throw new HttpError("unauthenticated", http.badToken);
  };
};
