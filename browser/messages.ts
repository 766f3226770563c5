import type { Failure } from "../ledger/failure.ts";

// Every tab has a worker, and one worker at a time, the keeper, has the ledger open. All tabs call it over one channel.

export interface Place {
  readonly name: string;
  readonly memory: boolean;
}

/** From a tab to its own worker: whether it should be the keeper when it can. */
export interface Standing {
  readonly place: Place;
  readonly willing: boolean;
}

/** From a worker to its own tab. */
export type Report = { readonly is: "failed"; readonly failure: Failure } | { readonly is: "resting" };

interface OfCall {
  readonly tab: string;
  readonly call: number;
}

export type ToKeeper<Request> =
  | { readonly is: "who" }
  | ({ readonly is: "call"; readonly keeper: string; readonly request: Request } & OfCall)
  /** The tab has taken what it was last told, and can take more. */
  | ({ readonly is: "heard" | "abort" } & OfCall);

export type ToTabs<Told> =
  /** A keeper that says goodbye has finished every call that it began, but for those that last. */
  | { readonly is: "hello" | "goodbye"; readonly keeper: string }
  | ({ readonly is: "told"; readonly told: Told } & OfCall)
  | ({ readonly is: "done"; readonly result: unknown } & OfCall)
  | ({ readonly is: "failed"; readonly failure: Failure } & OfCall);

export const channelOf = ({ name }: Place): string => `vitae-ledger/ledger/${name}`;

/** Holds a lock named `id` until the signal or the end of this tab or worker, so that others can tell when it is gone. */
export const liveAs = (id: string, until: AbortSignal): Promise<void> =>
  new Promise((held, failed) => {
    navigator.locks.request(id, () => (held(), aborted(until))).catch(failed);
  });

export const whenGone = (id: string): Promise<void> => navigator.locks.request(id, { mode: "shared" }, () => undefined);

export const aborted = (signal: AbortSignal): Promise<void> =>
  new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
