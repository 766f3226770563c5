import type { Response } from "express";
import { once } from "node:events";
import { STATUS_CODES } from "node:http";
import { PROBLEM_TYPE, problemOf, type Refusal } from "./problem.ts";
import type { Content, Reply, Write } from "./reply.ts";

/** Written without Express's help, which would parse the type again and look for a fresh cache. */
const sendWhole = (response: Response, type: string, body: string | Uint8Array): void => {
  response.setHeader("Content-Type", type).setHeader("Content-Length", Buffer.byteLength(body)).end(body);
};

export const sendProblem = (response: Response, refusal: Refusal, given?: number): void => {
  const problem = problemOf(refusal, given);
  const status = (response.statusCode = problem.status);
  response.locals.code = refusal.code;
  if (status === 401) response.setHeader("WWW-Authenticate", "Bearer");
  if ((status === 429 || status === 503) && !response.hasHeader("Retry-After"))
    response.setHeader("Retry-After", status === 429 ? 60 : 2);
  sendWhole(response, PROBLEM_TYPE, JSON.stringify({ ...problem, title: STATUS_CODES[status] ?? "" }));
};

const label = (response: Response, { type, saveAs, headers }: Content): void => {
  if (response.headersSent) return;
  if (saveAs !== undefined) response.attachment(saveAs);
  if (headers) response.set(headers);
  response.setHeader("Content-Type", type);
};

const writerTo = (response: Response, content: Content): Write => {
  const gone = new AbortController();
  // One listener for every wait: the compressor takes over `on`, and cannot let go of one.
  const room = new EventTarget();
  response.on("close", () => gone.abort()).on("drain", () => room.dispatchEvent(new Event("drain")));
  if (response.destroyed) gone.abort();
  return async (chunk, signal) => {
    gone.signal.throwIfAborted();
    label(response, content);
    if (response.write(chunk)) return;
    const drop = (): void => void response.destroy();
    signal?.addEventListener("abort", drop);
    await once(room, "drain", { signal: gone.signal }).finally(() => signal?.removeEventListener("abort", drop));
  };
};

export const send = async (response: Response, reply: Reply): Promise<void> => {
  if ("refusal" in reply) {
    sendProblem(response, reply.refusal, reply.status);
    return;
  }
  const { type, body } = reply;
  if (typeof body === "function") {
    const write = writerTo(response, reply);
    // An answer to HEAD ends at the first write, which is as soon as it is known to be no refusal.
    const endAtOnce: Write = (chunk) => write(chunk).then(() => Promise.reject(new Error("HEAD")));
    if (response.req.method !== "HEAD") await body(write);
    else
      await body(endAtOnce).catch((error: unknown) => {
        if (!response.headersSent) throw error;
      });
  }
  label(response, reply);
  if (typeof body === "function") response.end();
  else sendWhole(response, type, body);
};
