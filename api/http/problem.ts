import type { Response } from "express";
import { STATUS_CODES } from "node:http";
import * as c from "../../domain/codec.ts";
import { Code, particulars } from "../../ledger/door.ts";
import type { Text } from "../../wording/text.ts";

const HttpCode = c.either(Code, c.oneOf("unauthenticated", "too-many-requests", "internal"));
type HttpCode = c.TypeOf<typeof HttpCode>;

/** RFC 9457. It is also the library's refusal, so `ok` tells any answer from any other. */
export const Problem = c.named(
  "Problem",
  c.shape(
    { type: c.string, title: c.string, status: c.integer, ok: c.oneOf(false), code: HttpCode, detail: c.string },
    { id: c.string, report: c.anyObject, ...particulars },
  ),
);
type Problem = c.TypeOf<typeof Problem>;

const STATUS: Readonly<Record<HttpCode, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  "already-exists": 409,
  conflict: 409,
  "id-reused": 422,
  "not-enough-blood": 422,
  "turn-limit": 422,
  "nothing-to-heal": 422,
  "character-dead": 422,
  "cannot-revert": 422,
  "not-allowed": 422,
  "too-many-requests": 429,
  internal: 500,
  unavailable: 503,
  "outcome-unknown": 503,
};

/** A refusal that only HTTP knows: one with a code or a status of its own. */
export class HttpError extends Error {
  readonly code: HttpCode;
  readonly detail: Text;
  readonly status: number;

  constructor(code: HttpCode, detail: Text, status = STATUS[code]) {
    super(detail.en);
    this.code = code;
    this.detail = detail;
    this.status = status;
  }
}

/** Written without Express's help, which would parse the type again and look for a fresh cache. */
export const sendJsonText = (response: Response, json: string | Uint8Array, type = "application/json"): void => {
  response.setHeader("Content-Type", `${type}; charset=utf-8`);
  response.setHeader("Content-Length", Buffer.byteLength(json)).end(json);
};

export const sendJson = (response: Response, status: number, body: unknown, type?: string): void => {
  response.statusCode = status;
  sendJsonText(response, JSON.stringify(body), type);
};

export const sendProblem = (
  response: Response,
  refusal: Pick<Problem, "code" | "detail" | "id" | "report">,
  status = STATUS[refusal.code],
): void => {
  response.locals.code = refusal.code;
  if (status === 401) response.setHeader("WWW-Authenticate", "Bearer");
  if ((status === 429 || status === 503) && !response.hasHeader("Retry-After"))
    response.setHeader("Retry-After", status === 429 ? 60 : 2);
  const problem: Problem = { type: "about:blank", title: STATUS_CODES[status] ?? "", status, ok: false, ...refusal };
  sendJson(response, status, problem, "application/problem+json");
};
