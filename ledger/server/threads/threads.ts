import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Worker } from "node:worker_threads";
import type { Projector, Runner } from "../../../projections/engine/runner.ts";
import { type Checkpoint, readCheckpoint } from "../../../projections/engine/views.ts";
import type { Context } from "../../queries/scope.ts";
import { HEAVY } from "./heavy.ts";
import type { Argument, ProjectTask, WorkTask } from "./messages.ts";
import type { Offloader, Work } from "../../offload.ts";
import { outcomeOf } from "./outcome.ts";
import { Pool, WorkerDied } from "./pool.ts";

/** Below this many entries, no work takes as long as starting a thread. */
const SMALL_LEDGER = 1000;

/** Each costs about 60 MB. */
const READERS = 2;

/** Long work goes in slices, so the tasks of one thread take turns. */
const TASKS_A_READER = 8;

const argumentOf = (value: unknown): Argument => {
  if (typeof value === "function") return { callback: true };
  const isFile = typeof value === "object" && value !== null && "read" in value && "path" in value;
  return isFile && typeof value.path === "string" ? { file: value.path } : { value };
};

const canBeCopied = (args: readonly Argument[]): boolean => {
  try {
    structuredClone(args);
    return true;
  } catch {
    return false;
  }
};

/** A ledger's worker threads: one that projects, and a pool for heavy work. Each has connections of its own. */
export class Threads implements Offloader {
  readonly #views: Runner;
  readonly #projecting: Pool<ProjectTask>;
  readonly #reading: Pool<WorkTask>;
  #inUse: boolean;

  /**
   * Each thread is told the `place`. They are used once the ledger is no longer small, or `always`. Undefined where a
   * bundler has taken this code away from the file that threads start in.
   */
  static of(place: unknown, views: Runner, always: boolean): Threads | undefined {
    const start = URL.canParse(import.meta.url) ? fileURLToPath(new URL("thread.js", import.meta.url)) : "";
    return existsSync(start) ? new Threads(start, place, views, always) : undefined;
  }

  private constructor(filename: string, workerData: unknown, views: Runner, always: boolean) {
    this.#views = views;
    this.#inUse = always;
    const shared = { filename, workerData };
    this.#projecting = new Pool({ ...shared, name: "project", maxThreads: 1, concurrentTasksPerWorker: 1 });
    this.#reading = new Pool({
      ...shared,
      name: "work",
      maxThreads: READERS,
      concurrentTasksPerWorker: TASKS_A_READER,
    });
    views.elsewhere = () => (this.inUse ? this.#project : undefined);
  }

  get inUse(): boolean {
    return (this.#inUse ||= (this.#views.seq || (this.#views.peek(readCheckpoint)?.seq ?? 0)) >= SMALL_LEDGER);
  }

  isHeavy(work: Work): boolean {
    return HEAVY.includes(work);
  }

  async run<Args extends unknown[], Result>(
    { admit, ...context }: Context,
    work: Work<Args, Result>,
    given: Args,
    signal?: AbortSignal,
  ): Promise<Result> {
    const args = given.map(argumentOf);
    // What cannot be copied is bad input, which the work itself refuses.
    if (!this.inUse || !canBeCopied(args)) return work(context, ...given);

    const { caller, lang } = context;
    const stopped = new Int32Array(new SharedArrayBuffer(4));
    const stop = (): void => void Atomics.store(stopped, 0, 1);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    const thrown: unknown[] = [];
    const tell = (callback: unknown, told: readonly unknown[]): void => {
      try {
        if (typeof callback === "function") callback.call(undefined, ...told);
      } catch (error) {
        // As it would on this thread, a callback that throws ends the work.
        thrown.push(error);
        stop();
      }
    };
    return this.#reading
      .run<Result>(
        (port) => ({ work: HEAVY.indexOf(work), caller, lang, args, stopped, port }),
        (message, port) => {
          if (message.type === "callback") tell(given[message.at], message.args);
          else void outcomeOf(() => this.#views.catchUp()).then((outcome) => port.postMessage(outcome));
        },
      )
      .finally(() => {
        signal?.removeEventListener("abort", stop);
        if (thrown.length > 0) throw thrown[0];
      });
  }

  /** The threads that are running now. */
  async workers(): Promise<Worker[]> {
    return [...(await this.#projecting.threads()), ...(await this.#reading.threads())];
  }

  async close(): Promise<void> {
    await Promise.all([this.#projecting.close(), this.#reading.close()]);
  }

  /** Projecting resumes from the checkpoint, so a thread's death costs only a second try. */
  readonly #project: Projector = (fromScratch, { onProgress, onReset }) => {
    const attempt = (): Promise<Checkpoint> =>
      this.#projecting.run(
        (port) => ({ fromScratch, port }),
        (message) => (message.type === "progress" ? onProgress(message.seq) : onReset()),
      );
    return attempt().catch((error: unknown) => {
      if (error instanceof WorkerDied) return attempt();
      throw error;
    });
  };
}
