import type { Response } from "express";
import pLimit, { type LimitFunction } from "p-limit";
import type { Admit } from "../../ledger/door.ts";
import { http } from "../../wording/http.ts";
import { HttpError } from "./problem.ts";

export const READ_LIMITS = {
  running: 2,
  /** With those that wait their turn. A dashboard asks for all its panels at once. */
  perToken: 32,
};
export type ReadLimits = typeof READ_LIMITS;

const RETRY_SECONDS = 2;

const whileWanted = <A>(response: Response, work: (gone: AbortSignal) => Promise<A>): Promise<A> => {
  const gone = new AbortController();
  const abort = (): void => gone.abort();
  if (response.destroyed) abort();
  response.on("close", abort);
  return work(gone.signal).finally(() => response.off("close", abort));
};

/** Each token's share of heavy reads. What it asks for beyond a few waits behind its own, never ahead of another's. */
export class Shares {
  readonly #limits: ReadLimits;
  readonly #shares = new Map<string, LimitFunction>();

  constructor(limits: ReadLimits) {
    this.#limits = limits;
  }

  /** For one request. A download reads page by page, and only its first can be refused. */
  admitting(token: string, response: Response): Admit {
    let admitted = false;
    return async (work) => {
      const share = this.#shares.get(token) ?? pLimit(this.#limits.running);
      const asked = (): number => share.activeCount + share.pendingCount;
      if (!admitted && asked() >= this.#limits.perToken) {
        response.setHeader("Retry-After", RETRY_SECONDS);
        throw new HttpError("too-many-requests", http.tooManyReads(this.#limits.perToken));
      }
      admitted = true;
      this.#shares.set(token, share);
      return share(() => whileWanted(response, work)).finally(() => {
        if (asked() === 0 && this.#shares.get(token) === share) this.#shares.delete(token);
      });
    };
  }
}
