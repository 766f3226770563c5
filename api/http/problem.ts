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

export type Refusal = Pick<Problem, "code" | "detail" | "id" | "report">;

export const PROBLEM_TYPE = "application/problem+json; charset=utf-8";

/** A server gives it the status's own title. */
export const problemOf = (refusal: Refusal, status = STATUS[refusal.code]): Problem => ({
  type: "about:blank",
  title: "",
  status,
  ok: false,
  ...refusal,
});
