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

/** An address that has failed too often is told to wait. A valid token works whatever others at its address have done. */
export const signingIn = (authenticate: (token: string) => Promise<Caller | null>): SignIn => {
  const failures = new LRUCache<string, number>({ max: REMEMBERED, ttl: WINDOW_MS, noUpdateTTL: true });

  return async (request) => {
    const token = tokenOf(request);
    if (token === undefined) throw new HttpError("unauthenticated", http.noToken);
    const caller = await authenticate(token);
    if (caller) return caller;
    const address = request.ip ?? "";
    const failed = failures.get(address) ?? 0;
    if (failed >= MOST_FAILURES) throw new HttpError("too-many-requests", http.tooManyFailures);
    failures.set(address, failed + 1);
    throw new HttpError("unauthenticated", http.badToken);
  };
};
