import type { AnyDoor } from "../api/http/host.ts";
import { type Failure, failure, failureOf } from "../ledger/failure.ts";
import { inBrowser } from "../wording/browser.ts";
import { openDoor } from "./door.ts";
import {
  aborted,
  channelOf,
  liveAs,
  type Place,
  type Report,
  type Standing,
  type ToKeeper,
  type ToTabs,
  whenGone,
} from "./messages.ts";

/** One call from a tab, as its answerer sees it. */
export interface Caller<Told> {
  /** Aborted once the tab has gone, or has lost interest. */
  readonly signal: AbortSignal;
  /** Resolves once the tab has taken it. */
  readonly tell: (told: Told) => Promise<void>;
  /** Says that this call has no end of its own, as a feed has none. It is cut off when the ledger changes hands. */
  readonly lasts: () => void;
}

type Answerer<Request, Told> = (door: AnyDoor, request: Request, caller: Caller<Told>) => Promise<unknown>;

interface OpenCall {
  readonly tab: string;
  readonly ending: AbortController;
  /** What waits for the tab to have heard, in order. */
  readonly waiting: (() => void)[];
  /** Until it has ended, or is known to last. */
  finishing?: Promise<unknown>;
}

const anyFailure = (error: unknown): Failure => {
  try {
    return failureOf(error);
  } catch {
    console.error(error);
    return failure("outcome-unknown", inBrowser.failed(String(error)));
  }
};

/** Answers every tab's calls until `stop`, and then until none that has an end is under way. */
const keep = async <Request, Told>(place: Place, answer: Answerer<Request, Told>, stop: AbortSignal): Promise<void> => {
  const door = await openDoor(place);
  const [keeper, life] = [crypto.randomUUID(), new AbortController()];
  await liveAs(keeper, life.signal);
  const channel = new BroadcastChannel(channelOf(place));
  const post = (message: ToTabs<Told>): void => (life.signal.aborted ? undefined : channel.postMessage(message));
  const calls = new Map<string, OpenCall>();
  const tabs = new Set<string>();

  const begin = (key: string, tab: string, call: number, request: Request): void => {
    const open: OpenCall = { tab, ending: new AbortController(), waiting: [] };
    const { signal } = open.ending;
    signal.addEventListener("abort", () => open.waiting.splice(0).forEach((wake) => wake()));
    const tell = async (told: Told): Promise<void> => {
      if (!signal.aborted) {
        await new Promise<void>((heard) => {
          open.waiting.push(heard);
          post({ is: "told", tab, call, told });
        });
      }
      signal.throwIfAborted();
    };
    calls.set(key, open);
    open.finishing = new Promise<void>((lasts) => {
      answer(door, request, { signal, tell, lasts })
        .then((result) => post({ is: "done", tab, call, result }))
        .catch((error: unknown) =>
          post(
            signal.aborted && error === signal.reason
              ? { is: "done", tab, call, result: undefined }
              : { is: "failed", tab, call, failure: anyFailure(error) },
          ),
        )
        .finally(() => {
          calls.delete(key);
          lasts();
        });
    }).then(() => (open.finishing = undefined));

    if (tabs.has(tab)) return;
    tabs.add(tab);
    void whenGone(tab).then(() => calls.forEach((each) => each.tab === tab && each.ending.abort()));
  };

  channel.onmessage = ({ data }: MessageEvent<ToKeeper<Request> | ToTabs<Told>>) => {
    if (data.is === "who") post({ is: "hello", keeper });
    if (!("call" in data)) return;
    const key = `${data.tab} ${data.call}`;
    if (data.is === "call" && data.keeper === keeper) begin(key, data.tab, data.call, data.request);
    if (data.is === "heard") calls.get(key)?.waiting.shift()?.();
    if (data.is === "abort") calls.get(key)?.ending.abort();
  };
  post({ is: "hello", keeper });

  await aborted(stop);
  const unfinished = (): Promise<unknown>[] => [...calls.values()].flatMap(({ finishing }) => finishing ?? []);
  while (unfinished().length > 0) await Promise.all(unfinished());
  post({ is: "goodbye", keeper });
  life.abort();
  channel.close();
  for (const { ending } of calls.values()) ending.abort();
  await door.close();
};

/** Makes this worker the ledger's keeper whenever its tab is willing and no other is. */
export const standAsKeeper = <Request, Told>(answer: Answerer<Request, Told>): void => {
  const report = (message: Report): void => postMessage(message);
  let standing: AbortController | undefined;
  let turn: Promise<unknown> = Promise.resolve();
  addEventListener("message", ({ data: { place, willing } }: MessageEvent<Standing>) => {
    standing?.abort();
    const { signal } = (standing = new AbortController());
    turn = turn
      .then(() =>
        willing
          ? navigator.locks.request(channelOf(place), { signal }, () => keep(place, answer, signal))
          : report({ is: "resting" }),
      )
      .catch((error: unknown) => signal.aborted || report({ is: "failed", failure: anyFailure(error) }));
  });
};
