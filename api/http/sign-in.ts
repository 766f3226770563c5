import type { Request } from "express";
import { LRUCache } from "lru-cache";
import type { Caller } from "../../ledger/door.ts";
import { http } from "../../wording/http.ts";
import { HttpError } from "./problem.ts";

const MOST_FAILURES = 20;
const WINDOW_MS = 60_000;
const REMEMBERED = 10_000;

export type SignIn = (request: Request) => Promise<Caller>;

export const tokenOf = ({ headers }: Request): string | undefined =>
  /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];

/**
 * An address that has failed too often may try no new token for a minute. Tokens that have worked before still do,
 * so that one bad client cannot lock out a table that shares its address.
 */
export const signingIn = (authenticate: (token: string) => Promise<Caller | null>): SignIn => {
  const failures = new LRUCache<string, number>({ max: REMEMBERED, ttl: WINDOW_MS, noUpdateTTL: true });
  const proven = new LRUCache<string, true>({ max: REMEMBERED });

  const tryNew = async (token: string, address: string): Promise<Caller | null> => {
    const caller = await authenticate(token);
    // Counted after the answer, with no wait between, so that guesses sent all at once are capped too.
    const failed = failures.get(address) ?? 0;
    if (failed >= MOST_FAILURES) throw new HttpError("too-many-requests", http.tooManyFailures);
    if (caller) proven.set(token, true);
    else failures.set(address, failed + 1);
    return caller;
  };

  return async (request) => {
    const token = tokenOf(request);
    if (token === undefined) throw new HttpError("unauthenticated", http.noToken);
    const caller = await (proven.get(token) ? authenticate(token) : tryNew(token, request.ip ?? ""));
    if (!caller) throw new HttpError("unauthenticated", http.badToken);
    return caller;
  };
};
