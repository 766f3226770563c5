import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import type { Piscina } from "piscina";
import { say } from "../../../wording/ledger.ts";
import { Halt } from "../../failure.ts";
import type { FromWorker, Outcome } from "./messages.ts";
import { valueOf } from "./outcome.ts";

/** A thread that has had nothing to do for this long gives its memory back. */
const IDLE_MS = 60_000;

/** Far above any need. V8 collects sooner under a lower ceiling, and by default each thread would hold some 50 MB more. */
const HEAP = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 768 };

interface PoolOptions {
  readonly filename: string;
  /** Which export of that file takes the tasks. */
  readonly name: string;
  readonly workerData: unknown;
  readonly maxThreads: number;
  readonly concurrentTasksPerWorker: number;
}

export class WorkerDied extends Halt {
  constructor(cause: unknown) {
    super("unavailable", say.workerDied(cause instanceof Error ? cause.message : String(cause)));
  }
}

/** Threads that start with the first task, keep no idle program alive, and are replaced when they die. */
export class Pool<Task extends { readonly port: MessagePort }> {
  readonly #options: PoolOptions;
  /** Only the caller of `run` knows what its task gives. */
  #started: Promise<Piscina<Task, Outcome<never>>> | undefined;

  constructor(options: PoolOptions) {
    this.#options = options;
  }

  /** `hear` gets every message of the task's before its result. */
  async run<Result>(
    taskWith: (port: MessagePort) => Task,
    hear: (message: FromWorker, port: MessagePort) => void,
  ): Promise<Result> {
    const pool = await (this.#started ??= this.#start());
    const { port1: near, port2: far } = new MessageChannel();
    near.on("message", (message: FromWorker) => hear(message, near));
    try {
      const outcome = await pool.run(taskWith(far), { transferList: [far] }).catch((error: unknown) => {
        throw new WorkerDied(error);
      });
      for (let late; (late = receiveMessageOnPort(near));) near.emit("message", late.message);
      return valueOf<Result>(outcome);
    } finally {
      near.close();
    }
  }

  async threads(): Promise<Piscina["threads"]> {
    return (await this.#started)?.threads ?? [];
  }

  async close(): Promise<void> {
    await (await this.#started)?.destroy();
  }

  async #start(): Promise<Piscina<Task, Outcome<never>>> {
    const { Piscina } = await import("piscina");
    const pool = new Piscina<Task, Outcome<never>>({
      ...this.#options,
      minThreads: 0,
      idleTimeout: IDLE_MS,
      resourceLimits: HEAP,
      // A worker's own timers and connections must run between tasks.
      atomics: "disabled",
      // The program's flags, such as --eval or --import, are not meant for these threads.
      execArgv: [],
      recordTiming: false,
    });
    // A thread that fails with no task in hand costs nobody anything: the next task starts another.
    return pool.on("error", () => undefined);
  }
}
