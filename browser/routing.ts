import { playDemo } from "../api/demo/demo.ts";
import { CHRONICLE as SAMPLE } from "../api/demo/script.ts";
import { parseJson, REQUEST_KIB } from "../api/files/json.ts";
import { sourceOf } from "../api/files/source.ts";
import { FEED_LIMITS, Feeds } from "../api/http/feeds.ts";
import type { AnyDoor, Host } from "../api/http/host.ts";
import { HttpError, PROBLEM_TYPE, problemOf } from "../api/http/problem.ts";
import type { Content, Reply } from "../api/http/reply.ts";
import { jsonRoute } from "../api/http/route.ts";
import { ROUTES } from "../api/http/routes/index.ts";
import { boolean, shape, string } from "../domain/codec.ts";
import { failureOf } from "../ledger/door.ts";
import { inBrowser } from "../wording/browser.ts";
import { http } from "../wording/http.ts";
import { type Lang, langOf } from "../wording/text.ts";
import { archiveIn } from "./archive.ts";
import type { Caller } from "./keeper.ts";
import { hasRoom } from "./storage.ts";

// The server's routes, answered in a worker for the standalone app.

export interface PageRequest {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  /** By their names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Blob | string;
}

export interface Head {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
}

/** An answer that is not streamed is the call's result. A streamed one is told, each part with the head. */
export interface Part extends Head {
  readonly body: string | Uint8Array;
}

const OWN_ROUTES = [
  jsonRoute(
    { operation: "sample", method: "post", path: "/sample", summary: "Add the sample chronicle", gives: string },
    async ({ ledger }) => {
      if (!(await ledger.chronicles()).some(({ chronicle }) => chronicle === SAMPLE)) await playDemo(ledger);
      return SAMPLE;
    },
  ),
  jsonRoute(
    { operation: "room", path: "/room", summary: "Whether the browser has room", gives: shape({ room: boolean }) },
    async () => ({ room: await hasRoom() }),
  ),
];

const PATTERNS = [...ROUTES, ...OWN_ROUTES].map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`),
}));

const feeds = new Feeds({ ...FEED_LIMITS, perToken: FEED_LIMITS.perChronicle });

const hostOf = ({ headers, body = "" }: PageRequest, onClose: Host["onClose"]): Host => ({
  token: "",
  header: (name) => headers[name],
  upload: async ({ name, mostBytes, tooLarge }, read) => {
    const file = new Blob([body]);
    if (file.size > mostBytes) throw new HttpError("invalid", tooLarge, 413);
    return read({
      ...archiveIn(file, name),
      source: sourceOf(name, async () => new Uint8Array(await file.arrayBuffer())),
    });
  },
  onClose,
  signInAgain: () => Promise.resolve(),
  feeds,
  addresses: () => ({ url: "", addresses: [], linkUrl: "" }),
  noteCommand: () => undefined,
  server: () => {
    throw new HttpError("not-allowed", inBrowser.needsServer, 501);
  },
});

const jsonIn = (body: PageRequest["body"]): unknown => {
  const bytes = new TextEncoder().encode(typeof body === "string" ? body : "{}");
  if (bytes.length > REQUEST_KIB * 1024) throw new HttpError("invalid", http.tooLarge(REQUEST_KIB), 413);
  return parseJson(bytes);
};

const replyTo = async (door: AnyDoor, request: PageRequest, lang: Lang, onClose: Host["onClose"]): Promise<Reply> => {
  const { pathname, searchParams } = new URL(request.path, location.origin);
  const method = request.method.toLowerCase();
  const found = PATTERNS.find(({ route, pattern }) => route.method === method && pattern.test(pathname));
  if (!found) throw new HttpError("not-found", http.noRoute(pathname));
  const given = Object.entries(found.pattern.exec(pathname)?.groups ?? {});
  const path = Object.fromEntries(given.map(([name, value]) => [name, decodeURIComponent(value)]));
  searchParams.delete("lang");
  return found.route.handle({
    ledger: door.as(door.caller, { lang }),
    host: hostOf(request, onClose),
    path: { chronicle: "", character: "", token: "", id: "", ...path },
    query: Object.fromEntries(searchParams),
    body: typeof found.route.takes === "object" ? jsonIn(request.body) : undefined,
  });
};

const refusalPart = ({ refusal, status }: Exclude<Reply, Content>): Part => {
  const problem = problemOf(refusal, status);
  return { status: problem.status, headers: { "Content-Type": PROBLEM_TYPE }, body: JSON.stringify(problem) };
};

export const answerRequest = async (door: AnyDoor, request: PageRequest, caller: Caller<Part>): Promise<Part> => {
  const lang = langOf(request.headers["accept-language"] ?? "");
  const closing: (() => void)[] = [];
  const close = (): void => closing.splice(0).forEach((listener) => listener());
  caller.signal.addEventListener("abort", close);
  const sent = { any: false };
  try {
    const reply = await replyTo(door, request, lang, (listener) => void closing.push(listener));
    if ("refusal" in reply) return refusalPart(reply);
    const head = { status: 200, headers: { ...reply.headers, "Content-Type": reply.type } };
    if (typeof reply.body !== "function") return { ...head, body: reply.body };
    if (reply.type.startsWith("text/event-stream")) caller.lasts();
    await reply.body((body) => ((sent.any = true), caller.tell({ ...head, body })));
    return { ...head, body: "" };
  } catch (error) {
    // A download that fails half-way is cut off, so that it is not taken for a whole one.
    if (sent.any) throw error;
    const { code, detail } = error instanceof HttpError ? error : failureOf(error);
    const status = error instanceof HttpError ? error.status : undefined;
    return refusalPart({ refusal: { code, detail: detail[lang] }, status });
  } finally {
    close();
  }
};
