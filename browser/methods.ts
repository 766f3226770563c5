import type { AnyDoor } from "../api/http/host.ts";
import { anyObject } from "../domain/codec.ts";
import { type Caller as Role, Halt } from "../ledger/door.ts";
import { inBrowser } from "../wording/browser.ts";
import type { Lang } from "../wording/text.ts";
import { archiveIn } from "./archive.ts";
import type { Caller } from "./keeper.ts";

// The library's methods, answered in a worker for `vitae-ledger/browser`.

export interface MethodCall {
  readonly caller: Role;
  readonly lang: Lang;
  /** Null asks for the names of them all. */
  readonly method: string | null;
  /** Without the functions and the signal among them, which cannot be sent. */
  readonly args: readonly unknown[];
  /** Whether the last argument had an `onProgress`. */
  readonly progress?: boolean;
}

const isIterable = (value: unknown): value is AsyncIterable<unknown> | Iterable<unknown> =>
  typeof value === "object" && value !== null && (Symbol.asyncIterator in value || Symbol.iterator in value);

const methodsOf = (door: AnyDoor, { signal, tell, lasts }: Caller<unknown>): Readonly<Record<string, unknown>> => ({
  ...door,
  feed: async (chronicle: string, options?: object) => {
    const feed = await door.feed(chronicle, { ...options, signal });
    lasts();
    await tell({ seq: feed.seq });
    for await (const message of feed) await tell(message);
  },
  proof: async (chronicle: string) => ({ pages: await door.proof(chronicle) }),
  subscribe: (name: string, options?: object) => (lasts(), door.subscribe(name, tell, { ...options, signal })),
  backup: async (options?: object) => {
    const parts: Blob[] = [];
    const summary = await door.writeArchive((text) => Promise.resolve(void parts.push(new Blob([text]))), options);
    return { ...summary, file: new Blob(parts, { type: "application/x-ndjson" }) };
  },
  restore: (file: unknown, options?: object) => {
    if (!(file instanceof Blob)) throw new Halt("invalid", inBrowser.notABlob);
    return door.restoreArchive(archiveIn(file, file instanceof File ? file.name : "archive"), options);
  },
});

/** Rows that come in pages are told: first all else about them, and then each page. */
export const answerMethod = async (door: AnyDoor, call: MethodCall, caller: Caller<unknown>): Promise<unknown> => {
  const methods = methodsOf(door.as(call.caller, { lang: call.lang }), caller);
  if (call.method === null) return Object.keys(methods).filter((name) => typeof methods[name] === "function");
  const method = methods[call.method];
  if (typeof method !== "function") throw new TypeError(`There is no method ${call.method}.`);
  const onProgress = (progress: unknown): void => void caller.tell(progress).catch(() => undefined);
  const last = call.args.at(-1);
  const args = call.progress && anyObject.is(last) ? call.args.with(-1, { ...last, onProgress }) : call.args;
  const result: unknown = await Reflect.apply(method, undefined, args);
  if (!anyObject.is(result) || !isIterable(result.pages)) return result;
  const { pages, ...head } = result;
  caller.lasts();
  await caller.tell(head);
  for await (const page of pages) await caller.tell(page);
  return undefined;
};
