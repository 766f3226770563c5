import { pino } from "pino";
import { onTestFinished } from "vitest";
import { serve } from "../../api/http/server.ts";
import { MADRID, open, play } from "./ledger.ts";

export const OWNER_TOKEN = "the-owner-s-own-token";
export const AT = "/v1/chronicles/madrid";

/** Requests to one server with one token, or with none for null. */
export const client = (url, token = OWNER_TOKEN) => {
  const send = async (method, path, body?, headers = {}) => {
    const response = await fetch(url + path, {
      method,
      headers: { ...(token !== null && { authorization: `Bearer ${token}` }), ...headers },
      body: typeof body === "object" && !(body instanceof Uint8Array) ? JSON.stringify(body) : body,
    });
    // Read as bytes, since text() drops a byte-order mark.
    const text = Buffer.from(await response.arrayBuffer()).toString();
    const isJson = /^application\/(problem\+)?json/.test(response.headers.get("content-type")) && method !== "HEAD";
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  };
  return {
    send,
    get: (path, headers?) => send("GET", path, undefined, headers),
    post: (path, body?, headers?) => send("POST", path, body, headers),
    command: (command, headers?) => send("POST", "/v1/commands", { chronicle: "madrid", ...command }, headers),
  };
};

/** A server on a ledger, for as long as the running test. `logged` fills with its log lines. */
export const serving = async (ledger, options = {}) => {
  const logged = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line)) });
  const settings = { host: "127.0.0.1", port: 0, log, ownerToken: OWNER_TOKEN, ...options };
  const server = await serve(ledger, settings);
  onTestFinished(() => server.close());
  return { ...server, ledger, logged, owner: client(server.url), as: (token) => client(server.url, token) };
};

export const servingMadrid = async (options = {}) => {
  const ledger = await open();
  await play(ledger, ...MADRID);
  return serving(ledger, options);
};

/** Opens Madrid's feed. `next()` gives the next message with its id, or null once the feed has ended. */
export const listen = async (url, token = OWNER_TOKEN, headers = {}, query = "") => {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetch(`${url}${AT}/feed${query}`, {
    headers: { authorization: `Bearer ${token}`, ...headers },
    signal: stop.signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  const block = async () => {
    while (!pending.includes("\n\n")) {
      const { done, value } = await reader.read().catch(() => ({ done: true }));
      if (done) return null;
      pending += value;
    }
    const end = pending.indexOf("\n\n");
    const whole = pending.slice(0, end);
    pending = pending.slice(end + 2);
    return whole;
  };
  const next = async () => {
    for (let lines = await block(); lines !== null; lines = await block()) {
      const data = /^data: (.*)$/m.exec(lines)?.[1];
      if (data) return { id: /^id: (.*)$/m.exec(lines)[1], ...JSON.parse(data) };
    }
    return null;
  };
  return { status: response.status, block, next, close: () => stop.abort() };
};
