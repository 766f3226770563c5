import { createHmac } from "node:crypto";
import { sha256 } from "../../../store/hash.ts";
import type { Settings } from "../../webhooks/files.ts";
import { FORMATS } from "./formats.ts";

const PATIENCE_MS = 15_000;

/** The receiver did not take a message. The text never holds the address's path. */
export class Undelivered extends Error {
  /** How long the receiver asked to be left alone. */
  readonly waitMs: number;

  constructor(message: string, waitMs = 0) {
    super(message);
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

/** One signed POST. `place` names the message, so that a second sending has the same id as the first. */
export const send = async (settings: Settings, place: string, message: object, stop: AbortSignal): Promise<void> => {
  const url = new URL(settings.url);
  for (const [name, value] of Object.entries(FORMATS[settings.format].query)) url.searchParams.set(name, value);
  const body = JSON.stringify(message);
  const id = `msg_${sha256(`${settings.id} ${place}`).slice(0, 32)}`;

  const attempt = new AbortController();
  const giveUp = (): void => attempt.abort(new Error(`no answer in ${PATIENCE_MS / 1000} s`));
  const timer = setTimeout(giveUp, PATIENCE_MS);
  stop.addEventListener("abort", giveUp);
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "vitae-ledger", ...signed(settings.secret, id, body) },
    body,
    redirect: "manual",
    signal: attempt.signal,
  })
    .catch((error: unknown) => Promise.reject(new Undelivered(reasonOf(error))))
    .finally(() => {
      clearTimeout(timer);
      stop.removeEventListener("abort", giveUp);
    });
  await response.body?.cancel().catch(() => undefined);
  if (!response.ok)
    throw new Undelivered(`HTTP ${response.status}`, 1000 * (Number(response.headers.get("retry-after")) || 0));
};
