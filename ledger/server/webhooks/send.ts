import { createHmac } from "node:crypto";
import { unescape } from "node:querystring";
import * as E from "fp-ts/lib/Either.js";
import { parse } from "fp-ts/lib/Json.js";
import { anyObject } from "../../../domain/codec.ts";
import { sha256 } from "../../../store/hash.ts";
import type { Settings } from "../../webhooks/files.ts";
import { FORMATS } from "./formats.ts";

const PATIENCE_MS = 15_000;

/** Of an answer: how much is read, and how much of that is kept as its reason. */
const READ_BYTES = 16_384;
const REASON_LENGTH = 200;

/** Discord's code for a message to a forum that names no thread. */
const NEEDS_THREAD = 220001;

/** The receiver did not take a message. The text never holds the address's path. */
export class Undelivered extends Error {
  /** Undefined if nothing answered. */
  readonly status: number | undefined;
  /** How long the receiver asked to be left alone. */
  readonly waitMs: number;

  constructor(message: string, status?: number, waitMs = 0) {
    super(message);
    this.status = status;
    this.waitMs = waitMs;
  }
}

/** The three headers of Standard Webhooks. */
const signed = (secret: string, id: string, body: string): Record<string, string> => {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
};

/** `fetch` says only "fetch failed", and keeps the reason one level down. */
const reasonOf = (error: unknown): string => {
  if (!(error instanceof Error)) return String(error);
  if (error.cause !== undefined) return reasonOf(error.cause);
  return "code" in error && typeof error.code === "string" ? error.code : error.message;
};

interface Reply {
  readonly response: Response;
  readonly text: string;
  /** Empty unless the text is a JSON object. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The status is the answer, so a body that breaks off only ends early. */
const replyOf = async (response: Response): Promise<Reply> => {
  let bytes = Buffer.alloc(0);
  const read = async (body: AsyncIterable<Uint8Array>): Promise<void> => {
    for await (const chunk of body) if ((bytes = Buffer.concat([bytes, chunk])).length >= READ_BYTES) break;
  };
  if (response.body) await read(response.body).catch(() => undefined);
  const text = bytes.subarray(0, READ_BYTES).toString();
  const parsed = E.getOrElseW(() => null)(parse(text));
  return { response, text, fields: anyObject.is(parsed) ? parsed : {} };
};

/** The receiver's own words, on one line. A server often repeats the path that it was asked for, which is left out. */
const wordsOf = ({ text, fields }: Reply, { pathname, searchParams }: URL): string => {
  const said = [fields.message, fields.detail, fields.error].find((each) => typeof each === "string") ?? text;
  const parts = [...pathname.split("/"), ...searchParams.values()].filter((part) => part.length >= 8);
  const secrets = [pathname, ...parts].filter((part) => part !== "/");
  return secrets
    .flatMap((part) => [part, unescape(part), encodeURIComponent(part)])
    .reduce((words, part) => words.replaceAll(part, "…"), said)
    .replace(/<(head|script|style)\b[^]*?(<\/\1>|$)|<[^<>]*>/gi, " ")
    .replace(/[\s\p{C}]+/gu, " ")
    .trim()
    .slice(0, REASON_LENGTH)
    .replace(/\p{Cs}$/u, "");
};

/** `Retry-After` holds seconds or a date, which is by the receiver's clock. */
const waitOf = ({ headers }: Response): number => {
  const asked = headers.get("retry-after") ?? "";
  const now = Date.parse(headers.get("date") ?? "") || Date.now();
  return (Number.isNaN(Number(asked)) ? Date.parse(asked) - now : 1000 * Number(asked)) || 0;
};

const post = async (url: URL, headers: Record<string, string>, body: string, stop: AbortSignal): Promise<Reply> => {
  const attempt = new AbortController();
  const giveUp = (): void => attempt.abort(new Error(`no answer in ${PATIENCE_MS / 1000} s`));
  const timer = setTimeout(giveUp, PATIENCE_MS);
  stop.addEventListener("abort", giveUp);
  try {
    return await replyOf(
      await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: attempt.signal }),
    );
  } catch (error) {
    throw new Undelivered(reasonOf(error));
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", giveUp);
  }
};

interface Sending {
  /** Names the message, so that a second sending has the same id as the first. */
  readonly place: string;
  readonly message: object;
  readonly thread: string | undefined;
}

/** One signed POST. A Discord forum takes messages only in a post, so the first opens one, and this gives its id. */
export const send = async (settings: Settings, sending: Sending, stop: AbortSignal): Promise<string | undefined> => {
  const { place, message, thread } = sending;
  const { query, userAgent } = FORMATS[settings.format];
  const url = new URL(settings.url);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  if (thread !== undefined) url.searchParams.set("thread_id", thread);
  const id = `msg_${sha256(`${settings.id} ${place}`).slice(0, 32)}`;
  const ask = (fields: object): Promise<Reply> => {
    const body = JSON.stringify(fields);
    const headers = { "content-type": "application/json", "user-agent": userAgent };
    return post(url, { ...headers, ...signed(settings.secret, id, body) }, body, stop);
  };

  const first = await ask(message);
  const isForum = settings.format === "discord" && first.fields.code === NEEDS_THREAD;
  const reply = isForum ? await ask({ ...message, thread_name: `Vitae: ${settings.chronicle}`.slice(0, 100) }) : first;
  const { response, fields } = reply;
  if (response.ok) return isForum && typeof fields.channel_id === "string" ? fields.channel_id : thread;
  const reason = [`HTTP ${response.status}`, wordsOf(reply, url)].filter(Boolean).join(": ");
  throw new Undelivered(reason, response.status, waitOf(response));
};
