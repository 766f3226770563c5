import type { Code } from "../../ledger/failure.ts";
import { withLabels } from "../../wording/web/labels.ts";
import { shell } from "../../wording/web/shell.ts";
import { token, turnAway } from "../state/credentials.ts";
import { language, t } from "../state/language.ts";
import { type Query, queryString } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";

const PATIENCE_MS = 15_000;

/** A refusal, or `offline` when no answer came. Its message is for the reader. */
export class Problem extends Error {
  readonly code: Code | "unauthenticated" | "too-many-requests" | "offline";
  /** The whole problem document, as sent. */
  readonly body: string;

  constructor(code: Problem["code"], detail: string, body = "{}") {
    super(detail);
    this.code = code;
    this.body = body;
  }
}

export const problemOf = (error: unknown): Problem =>
  error instanceof Problem ? error : new Problem("offline", t(shell.unreachable));

/** Whether what was asked for may or may not have been done. */
export const isUnanswered = ({ code }: Problem): boolean => code === "offline" || code === "outcome-unknown";

/** Whether asking again a little later may be answered. */
export const isTemporary = (problem: Problem): boolean => isUnanswered(problem) || problem.code === "too-many-requests";

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

// eslint-disable-next-line @typescript-eslint/no-unsafe-return, @typescript-eslint/no-unnecessary-type-parameters -- The server that sent this page encodes its answers from the same codecs that give these types.
export const parsed = <T>(json: string): T => JSON.parse(json);

export interface Options {
  readonly method?: "POST" | "DELETE";
  readonly query?: Query;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  /** Null waits for as long as the work takes. */
  readonly signal?: AbortSignal | null;
}

/** Rejects with a `Problem` for a refusal. An error page from a proxy counts as no answer. */
export const request = async (path: string, options: Options = {}): Promise<Response> => {
  const { method, query = {}, body, headers, signal = AbortSignal.timeout(PATIENCE_MS) } = options;
  const secret = token.value;
  const response = await (standalone.value?.fetch ?? fetch)(path + queryString(query), {
    method,
    signal,
    body: body instanceof Blob ? body : JSON.stringify(body),
    headers: {
      "Accept-Language": language.value,
      ...(secret !== null && { Authorization: `Bearer ${secret}` }),
      ...(body && { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" }),
      ...headers,
    },
  });
  if (response.ok) return response;
  if (response.status === 401) turnAway(secret);
  const document = await response.text();
  const { code, detail } = parsed<{ code?: Problem["code"]; detail?: string }>(document);
  throw code && detail
    ? new Problem(code, code === "invalid" ? withLabels(detail, language.value) : detail, document)
    : problemOf(null);
};

export const json = async <T>(path: string, options?: Options): Promise<T> =>
  parsed<T>(await (await request(path, options)).text());
