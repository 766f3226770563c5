import { KeeperGone, type Link, linkTo } from "./link.ts";
import type { PageRequest, Part } from "./routing.ts";

const NAME = "app";

const utf8 = new TextEncoder();

const isPart = (result: unknown): result is Part => typeof result === "object" && result !== null && "body" in result;

const fetchOver = (link: Link<PageRequest, Part>, request: PageRequest, signal?: AbortSignal | null) =>
  new Promise<Response>((resolve, reject) => {
    let writer: WritableStreamDefaultWriter<Uint8Array> | undefined;
    const hear = ({ body, ...head }: Part): Promise<void> => {
      if (!writer) {
        const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
        writer = writable.getWriter();
        resolve(new Response(readable, head));
      }
      return writer.write(typeof body === "string" ? utf8.encode(body) : body);
    };
    const cut = (error: unknown): void => {
      writer?.abort(error).catch(() => undefined);
      reject(error instanceof Error ? error : new Error(String(error)));
    };
    signal?.addEventListener("abort", () => cut(signal.reason));
    link
      .call(request, { hear, signal })
      .then(async (last) => {
        if (!isPart(last) || signal?.aborted) cut(signal?.reason);
        else if (writer) await writer.close();
        else resolve(new Response(typeof last.body === "string" ? last.body : last.body.slice(), last));
      })
      .catch(cut);
  });

/** A `fetch` whose requests are answered by a ledger in this browser. Rejects if that cannot be opened. */
export const openFetch = async (memory: boolean) => {
  const link = await linkTo<PageRequest, Part>(
    { name: memory ? crypto.randomUUID() : NAME, memory },
    () => new Worker(new URL("./app-worker.ts", import.meta.url), { type: "module" }),
  );
  try {
    await link.call({ method: "GET", path: "/healthz", headers: {} }).catch((error: unknown) => {
      if (!(error instanceof KeeperGone)) throw error;
    });
  } catch (error) {
    await link.close();
    throw error;
  }
  return (path: string, { method = "GET", headers, body, signal }: RequestInit): Promise<Response> => {
    const sent = body instanceof Blob || typeof body === "string" ? body : undefined;
    return fetchOver(link, { method, path, headers: Object.fromEntries(new Headers(headers)), body: sent }, signal);
  };
};
