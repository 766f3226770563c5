import type { Failure } from "../ledger/failure.ts";
import { inBrowser } from "../wording/browser.ts";
import { channelOf, liveAs, type Place, type Report, type ToKeeper, type ToTabs, whenGone } from "./messages.ts";

/** How long a hidden tab keeps the ledger after a call that it made while hidden. */
const LINGER_MS = 1000;

export class CallFailed extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.detail.en);
    this.failure = failure;
  }
}

/** The tab that kept the ledger went before the call had ended. */
export class KeeperGone extends CallFailed {
  constructor() {
    super({ code: "outcome-unknown", detail: inBrowser.keeperGone });
  }
}

export interface Listener<Told> {
  /** The keeper waits for this. If it throws, so does the call. */
  readonly hear?: (told: Told) => unknown;
  /** Asks the keeper to end the call. */
  readonly signal?: AbortSignal | null;
}

/** A tab's way to the ledger, whichever tab keeps it. */
export interface Link<Request, Told> {
  readonly call: (request: Request, listener?: Listener<Told>) => Promise<unknown>;
  /** Resolves once this tab's worker has let go of the ledger. */
  readonly close: () => Promise<void>;
}

interface Pending<Request, Told> {
  readonly request: Request;
  readonly hear: Listener<Told>["hear"];
  readonly resolve: (result: unknown) => void;
  readonly reject: (error: unknown) => void;
  /** Whom it was sent to. */
  keeper?: string;
  begun?: true;
}

const unavailable = (detail: Failure["detail"]): CallFailed => new CallFailed({ code: "unavailable", detail });

export const linkTo = async <Request, Told>(place: Place, start: () => Worker): Promise<Link<Request, Told>> => {
  if (!isSecureContext) throw unavailable(inBrowser.insecure);
  if (!("locks" in navigator && "WebAssembly" in globalThis)) throw unavailable(inBrowser.tooOld);
  const [tab, life] = [crypto.randomUUID(), new AbortController()];
  // A browser that blocks a site's data refuses its locks too.
  await liveAs(tab, life.signal).catch((error: unknown) =>
    Promise.reject(unavailable(inBrowser.noStorage(String(error)))),
  );
  const [worker, channel] = [start(), new BroadcastChannel(channelOf(place))];
  const post = (message: ToKeeper<Request>): void => (life.signal.aborted ? undefined : channel.postMessage(message));
  const pending = new Map<number, Pending<Request, Told>>();
  let [calls, callsWhenShown, willing] = [0, 0, false];
  let keeper: string | undefined;
  let broken: CallFailed | undefined;
  let linger: ReturnType<typeof setTimeout> | undefined;

  /** A phone freezes a hidden tab, which would leave the others waiting. So it keeps the ledger only while it uses it. */
  const stand = (): void => {
    const now = !life.signal.aborted && (place.memory || !document.hidden || pending.size > 0);
    if (now !== willing) worker.postMessage({ place, willing: (willing = now) });
  };

  const end = (call: number, settle: (ended: Pending<Request, Told>) => void): void => {
    const ended = pending.get(call);
    pending.delete(call);
    if (ended) settle(ended);
    clearTimeout(linger);
    if (call <= callsWhenShown) stand();
    else linger = setTimeout(stand, LINGER_MS);
  };
  const fail = (call: number, error: unknown): void => end(call, ({ reject }) => reject(error));
  const failAll = (error: CallFailed): void => pending.forEach((_, call) => fail(call, error));

  const send = (waiting: Pending<Request, Told>, call: number): void => {
    if (keeper === undefined || waiting.keeper !== undefined) return;
    post({ is: "call", tab, call, keeper, request: waiting.request });
    waiting.keeper = keeper;
  };

  const greet = (next: string): void => {
    if (next === keeper) return;
    keeper = next;
    void whenGone(next).then(() => keeper === next && (keeper = undefined));
    pending.forEach((each, call) => ((each.keeper ?? next) === next ? send(each, call) : fail(call, new KeeperGone())));
  };

  const part = (last: string): void => {
    if (keeper === last) keeper = undefined;
    pending.forEach((each, call) => {
      if (each.keeper !== last) return;
      if (each.begun) fail(call, new KeeperGone());
      else each.keeper = undefined;
    });
  };

  const hear = async (call: number, told: Told): Promise<void> => {
    const listener = pending.get(call);
    if (!listener) return;
    listener.begun = true;
    try {
      await listener.hear?.(told);
      post({ is: "heard", tab, call });
    } catch (error) {
      post({ is: "abort", tab, call });
      fail(call, error);
    }
  };

  channel.onmessage = ({ data }: MessageEvent<ToTabs<Told> | ToKeeper<Request>>) => {
    if (data.is === "hello") greet(data.keeper);
    if (data.is === "goodbye") part(data.keeper);
    if (!("tab" in data) || data.tab !== tab) return;
    if (data.is === "told") void hear(data.call, data.told);
    if (data.is === "done") end(data.call, ({ resolve }) => resolve(data.result));
    if (data.is === "failed") fail(data.call, new CallFailed(data.failure));
  };

  let rested = (): void => undefined;
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    if (data.is === "resting") {
      rested();
      return;
    }
    // The next call makes the worker try again.
    willing = false;
    failAll(new CallFailed(data.failure));
  };
  worker.onerror = ({ message }) => {
    failAll((broken = unavailable(inBrowser.notStarted(message || "worker"))));
    rested();
  };
  const onShownOrHidden = (): void => {
    callsWhenShown = calls;
    stand();
  };
  document.addEventListener("visibilitychange", onShownOrHidden, { signal: life.signal });
  stand();
  post({ is: "who" });

  return {
    call: (request, { hear, signal } = {}) => {
      if (broken) return Promise.reject(broken);
      const call = ++calls;
      const abort = (): void => {
        if (pending.get(call)?.keeper === undefined) end(call, ({ resolve }) => resolve(undefined));
        else post({ is: "abort", tab, call });
      };
      return new Promise((resolve, reject) => {
        const waiting = { request, hear, resolve, reject };
        // A request that cannot be copied fails here, and not later among others.
        if (keeper === undefined) structuredClone(request);
        send(waiting, call);
        pending.set(call, waiting);
        stand();
        if (signal?.aborted) abort();
        signal?.addEventListener("abort", abort);
      }).finally(() => signal?.removeEventListener("abort", abort));
    },

    close: async () => {
      const wasRunning = broken === undefined;
      failAll((broken = unavailable(inBrowser.closed)));
      life.abort();
      channel.close();
      if (wasRunning) {
        await new Promise<void>((resolve) => {
          rested = resolve;
          worker.postMessage({ place, willing: (willing = false) });
        });
      }
      worker.terminate();
    },
  };
};
