import { getPriority, setPriority } from "node:os";
import type { Checkpoint } from "../../../projections/engine/views.ts";
import type { EventLog, LogPart } from "../../../store/log.ts";
import { say } from "../../../wording/ledger.ts";
import { type Core, coreOn, type Ports } from "../../core.ts";
import { Halt } from "../../failure.ts";
import type { Source } from "../../import/source.ts";
import { HEAVY } from "./heavy.ts";
import type { FromWorker, Outcome, ProjectTask, WorkTask } from "./messages.ts";
import { outcomeOf, valueOf } from "./outcome.ts";

/** The task's own handle on the thread's log. Long work reads again and again, so this is where it is stopped. */
const borrowed = (log: EventLog, mustBeWanted: () => void): EventLog => {
  const stoppable = (part: LogPart): LogPart => ({
    readAll: async (...args) => (mustBeWanted(), part.readAll(...args)),
  });
  const { part } = log;
  return {
    ...log,
    ...stoppable(log),
    part: part && ((...args) => stoppable(part(...args))),
    readStream: async (...args) => (mustBeWanted(), log.readStream(...args)),
    close: () => Promise.resolve(),
  };
};

/** Heavy work gives way to the command thread when cores are short. Only on Linux has a thread a priority of its own. */
const giveWay = (): void => {
  if (process.platform === "linux") setPriority(Math.min(19, getPriority() + 5));
};

/** What a worker thread does for a ledger. `sourceAt` opens a file to import. */
export const workerFor = (open: () => Promise<Ports>, sourceAt: (path: string) => Source) => {
  let opening: Promise<Ports> | undefined;
  const shared = (): Promise<Ports> =>
    (opening ??= open().catch((error: unknown) => {
      opening = undefined;
      throw error;
    }));

  /** Kept from pass to pass, for the states that its fold remembers. */
  let projecting: Core | undefined;

  const project = async ({ fromScratch, port }: ProjectTask): Promise<Checkpoint> => {
    const { views } = (projecting ??= coreOn(await shared()));
    const tell = (message: FromWorker): void => port.postMessage(message);
    const onProgress = (seq: number): void => tell({ type: "progress", seq });
    const onReset = (): void => tell({ type: "reset" });
    views.on("progress", onProgress).on("reset", onReset);
    try {
      return await (fromScratch ? views.rebuild() : views.catchUp());
    } finally {
      views.off("progress", onProgress).off("reset", onReset);
    }
  };

  let hasWorked = false;

  const work = async ({ work, caller, lang, args, stopped, port }: WorkTask): Promise<unknown> => {
    const mustBeWanted = (): void => {
      if (Atomics.load(stopped, 0) !== 0) throw new Halt("unavailable", say.clientGone);
    };
    mustBeWanted();
    if (!hasWorked) giveWay();
    hasWorked = true;
    const tell = (message: FromWorker): void => port.postMessage(message);
    const ports = await shared();
    const core = coreOn({ ...ports, log: borrowed(ports.log, mustBeWanted) });
    core.views.elsewhere = () => () =>
      new Promise<Outcome<Checkpoint>>((resolve) => {
        port.once("message", resolve);
        tell({ type: "catchUp" });
      }).then(valueOf);

    const given = args.map((arg, at) => {
      if ("value" in arg) return arg.value;
      return "file" in arg ? sourceAt(arg.file) : (...args: unknown[]) => tell({ type: "callback", at, args });
    });
    try {
      // The command thread has checked these arguments against this very function.
      const listed: unknown = HEAVY[work];
      if (typeof listed !== "function") throw new RangeError(`There is no heavy work ${work}.`);
      return await listed.call(undefined, { core, caller, lang }, ...given);
    } finally {
      await core.close();
    }
  };

  return {
    project: (task: ProjectTask) => outcomeOf(() => project(task)),
    work: (task: WorkTask) => outcomeOf(() => work(task)),
  };
};
