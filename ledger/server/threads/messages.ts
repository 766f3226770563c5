import type { MessagePort } from "node:worker_threads";
import type { Caller } from "../../access/caller.ts";
import type { Failure } from "../../failure.ts";
import type { Context } from "../../queries/scope.ts";

// What passes between the command thread and its workers.

/** A function stays behind, and is told over the port. A file to import is opened again by its path. */
export type Argument = { readonly value: unknown } | { readonly callback: true } | { readonly file: string };

export interface ProjectTask {
  readonly fromScratch: boolean;
  readonly port: MessagePort;
}

export interface WorkTask {
  /** Its place in `HEAVY`. */
  readonly work: number;
  readonly caller: Caller;
  readonly lang: Context["lang"];
  readonly args: readonly Argument[];
  /** Shared memory, since a busy worker reads no messages. Not zero once the client has gone. */
  readonly stopped: Int32Array;
  readonly port: MessagePort;
}

export type FromWorker =
  | { readonly type: "progress"; readonly seq: number }
  | { readonly type: "reset" }
  | { readonly type: "callback"; readonly at: number; readonly args: readonly unknown[] }
  /** Answered on the same port, with the outcome of catching up. */
  | { readonly type: "catchUp" };

/** An exception loses its class between threads, so it travels as the failure that it stands for. */
export type Outcome<A> = { readonly value: A } | { readonly failure: Failure } | { readonly bug: unknown };
