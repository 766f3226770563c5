import { anyObject, boolean, oneOf, shape } from "../domain/codec.ts";
import { Name } from "../domain/commands.ts";
import { type Caller, OWNER } from "../ledger/access/caller.ts";
import { frozen, narrow } from "../ledger/access/narrow.ts";
import { decoded, errorIn, failureOf, Halt, orHalt } from "../ledger/failure.ts";
import type { Answer } from "../ledger/commands/answer.ts";
import { inBrowser } from "../wording/browser.ts";
import { type Lang, LANGS } from "../wording/text.ts";
import type * as contract from "./contract.ts";
import type { Ledger, LedgerOptions } from "./contract.ts";
import { CallFailed, KeeperGone, type Link, linkTo, type Listener } from "./link.ts";
import type { MethodCall } from "./methods.ts";

const Options = shape({}, { name: Name, memory: boolean, lang: oneOf(...LANGS), actor: Name });

type Ask = (method: string, args: readonly unknown[], listener?: Listener<unknown>) => Promise<unknown>;

const AsOptions = shape({}, { lang: oneOf(...LANGS) });

const inLang =
  (lang: Lang) =>
  (error: unknown): never => {
    throw error instanceof CallFailed ? errorIn(lang, error.failure) : error;
  };

/** For what counts once however often it is asked. */
const untilAnswered = (ask: () => Promise<unknown>): Promise<unknown> =>
  ask().catch((error: unknown) => {
    if (error instanceof KeeperGone) return untilAnswered(ask);
    throw error;
  });

/** What a call is told first, and the rest at the reader's pace. */
const streamOf = async (lang: Lang, start: (listener: Listener<unknown>) => Promise<unknown>, signal?: AbortSignal) => {
  const { readable, writable } = new TransformStream<unknown, unknown>();
  const [reader, writer, ending] = [readable.getReader(), writable.getWriter(), new AbortController()];
  const end = (): void => ending.abort();
  signal?.addEventListener("abort", end, { signal: ending.signal });
  start({ hear: (told) => writer.write(told), signal: ending.signal })
    .catch(inLang(lang))
    .then(
      () => writer.close(),
      (error: unknown) => writer.abort(error),
    )
    .catch(() => undefined);
  const { value: head } = await reader.read();
  async function* rest(): AsyncGenerator {
    try {
      for (let read = await reader.read(); !read.done && !signal?.aborted; read = await reader.read()) yield read.value;
    } finally {
      end();
    }
  }
  return { head: anyObject.is(head) ? head : {}, rest: rest() };
};

/** The methods whose arguments or results are more than data. */
const specialMethods = (ask: Ask, lang: Lang) => {
  const paged =
    (method: string) =>
    async (...args: unknown[]) => {
      const { head, rest } = await streamOf(lang, (listener) => ask(method, args, listener));
      return { ...head, pages: rest };
    };
  return {
    execute: (command: unknown, options?: unknown) => {
      const once = anyObject.is(command) ? { ...command, id: command.id ?? crypto.randomUUID() } : command;
      return untilAnswered(() => ask("execute", [once, options])).catch((error: unknown): Answer => {
        const { code, detail } = error instanceof CallFailed ? error.failure : failureOf(error);
        return { ok: false, code, detail: detail[lang] };
      });
    },
    proof: async (chronicle: string) => (await paged("proof")(chronicle)).pages,
    export: paged("export"),
    lostEntries: paged("lostEntries"),
    feed: async (chronicle: string, { signal, ...options }: NonNullable<Parameters<Ledger["feed"]>[1]> = {}) => {
      let reached: object | undefined;
      // Another keeper takes the feed up where this one left it, and says again where that is.
      const follow = (listener: Listener<unknown>): Promise<unknown> =>
        untilAnswered(() => {
          let isRepeat = reached !== undefined;
          const hear = (told: unknown): unknown => {
            if (anyObject.is(told)) reached = { after: told.seq };
            return isRepeat ? (isRepeat = false) : listener.hear?.(told);
          };
          return ask("feed", [chronicle, { ...options, ...reached }], { ...listener, hear });
        });
      const { head, rest } = await streamOf(lang, follow, signal);
      return { ...head, [Symbol.asyncIterator]: () => rest };
    },
    subscribe: (name: string, handle: (batch: unknown) => unknown, given: Parameters<Ledger["subscribe"]>[2] = {}) => {
      const { signal, ...options } = given;
      const hear = async (batch: unknown): Promise<void> => {
        await handle(batch);
        if (options.checkpoint !== undefined && anyObject.is(batch)) options.checkpoint = String(batch.checkpoint);
      };
      return untilAnswered(() => ask("subscribe", [name, options], { hear, signal })).catch(inLang(lang));
    },
  };
};

interface Opened {
  readonly link: Link<MethodCall, unknown>;
  readonly methods: readonly string[];
  /** The calls that `close` waits for. */
  readonly underWay: Set<Promise<unknown>>;
  /** Aborted by `close`, which ends feeds and subscriptions. */
  readonly closing: AbortSignal;
}

const ledgerOn = (opened: Opened, caller: Caller, lang: Lang, close = () => Promise.resolve()): Ledger => {
  const { link, methods, underWay, closing } = opened;
  const send = (call: Pick<MethodCall, "method" | "args" | "progress">, listener?: Listener<unknown>) => {
    if (closing.aborted) return Promise.reject(new CallFailed({ code: "unavailable", detail: inBrowser.closed }));
    const lasts = listener !== undefined && !call.progress;
    const signal = lasts ? AbortSignal.any([closing, ...(listener.signal ? [listener.signal] : [])]) : undefined;
    const answer = link.call({ ...call, caller, lang }, { ...listener, signal });
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  };
  const plain =
    (method: string) =>
    (...args: unknown[]): Promise<unknown> => {
      const last = args.at(-1);
      if (!anyObject.is(last) || typeof last.onProgress !== "function")
        return send({ method, args }).catch(inLang(lang));
      const { onProgress, ...options } = last;
      const hear = (told: unknown): unknown => Reflect.apply(onProgress, undefined, [told]);
      return send({ method, args: args.with(-1, options), progress: true }, { hear }).catch(inLang(lang));
    };
  const ledger: unknown = {
    ...Object.fromEntries(methods.map((method) => [method, plain(method)])),
    ...specialMethods((method, args, listener) => send({ method, args }, listener), lang),
    caller,
    as: (wanted: unknown, options: unknown = {}) => {
      try {
        return ledgerOn(opened, orHalt(narrow(caller, wanted)), decoded(AsOptions, options).lang ?? lang);
      } catch (error) {
        throw errorIn(lang, failureOf(error));
      }
    },
    close,
  };
  // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- Each method is the worker's own, which has these types.
  return ledger as Ledger;
};

const open = async ({ name, memory = false, lang = "en", actor = OWNER.name }: LedgerOptions): Promise<Ledger> => {
  if (memory && name !== undefined) throw new Halt("invalid", inBrowser.memoryAlone);
  // The prefix keeps these apart from the standalone app's, and the encoding makes any name a folder's.
  const place = { name: `library-${memory ? String(Math.random()) : encodeURIComponent(name ?? "ledger")}`, memory };
  const link = await linkTo<MethodCall, unknown>(
    place,
    () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
  );
  const caller = frozen({ ...OWNER, name: actor });
  const methods = await untilAnswered(() => link.call({ caller, lang, method: null, args: [] })).catch(
    async (error: unknown) => {
      await link.close();
      throw error;
    },
  );
  const [closing, underWay] = [new AbortController(), new Set<Promise<unknown>>()];
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing.abort();
    return (closed ??= Promise.allSettled(underWay).then(link.close));
  };
  const names = Array.isArray(methods) ? methods.map(String) : [];
  return ledgerOn({ link, methods: names, underWay, closing: closing.signal }, caller, lang, close);
};

export const openLedger: typeof contract.openLedger = async (options = {}) => {
  try {
    return await open(decoded(Options, options));
  } catch (error) {
    throw errorIn(options.lang === "es" ? "es" : "en", error instanceof CallFailed ? error.failure : failureOf(error));
  }
};
