import type { Response } from "express";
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

interface Share {
  running: number;
  readonly waiting: (() => void)[];
}

/** Each token's share of heavy reads. What it asks for beyond a few waits behind its own, never ahead of another's. */
export class Shares {
  readonly #limits: ReadLimits;
  readonly #shares = new Map<string, Share>();

  constructor(limits: ReadLimits) {
    this.#limits = limits;
  }

  /** For one request. A download reads page by page, and only its first can be refused. */
  admitting(token: string, response: Response): Admit {
    let admitted = false;
    return async (work) => {
      const share = this.#shares.get(token) ?? { running: 0, waiting: [] };
      if (!admitted && share.running + share.waiting.length >= this.#limits.perToken) {
        response.setHeader("Retry-After", RETRY_SECONDS);
        throw new HttpError("too-many-requests", http.tooManyReads(this.#limits.perToken));
      }
      admitted = true;
      this.#shares.set(token, share);
      if (share.running < this.#limits.running) share.running++;
      else await new Promise<void>((start) => share.waiting.push(start));

      const gone = new AbortController();
      const abort = (): void => gone.abort();
      if (response.destroyed) abort();
      response.on("close", abort);
      try {
        return await work(gone.signal);
      } finally {
        response.off("close", abort);
        const next = share.waiting.shift();
        if (next) next();
        else if (--share.running === 0) this.#shares.delete(token);
      }
    };
  }
}
