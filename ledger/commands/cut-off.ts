import pRetry from "p-retry";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { chronicleStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import { markAuthor } from "./entry.ts";
import type { Job } from "./job.ts";
import type { Loaded } from "./repository.ts";

// Whoever saw an action fail sends it again, often under a new id. Once the first has been finished for them, by any
// command or by a server that starts, the table would get both. So the repeat is refused, once.

/** Any night repeats a night. Any other action is repeated only word for word, by the same person. */
const repeats = async (job: Job, command: Command, { head }: Loaded<Chronicle>, action: number): Promise<boolean> => {
  const { core, chronicle, intent } = job;
  const [start] = await core.chronicles.since(chronicleStream(chronicle), head, action, action);
  if (start?.stamp.command.type !== command.type) return false;
  const { actor, commandId, commandDigest } = start.stamp;
  const isOwn = actor === intent.actor;
  if (isOwn && commandId === markAuthor(intent, command).id) return false;
  const onSameCharacter = commandId.startsWith(markAuthor({ ...intent, id: "" }, command).id);
  return command.type === "StartNight" || (isOwn && onSameCharacter && commandDigest === intent.digest);
};

const PATIENCE = { retries: 10, minTimeout: 100, factor: 1 };

/** Gives an open action a second to end by itself, since one that is under way on another ledger is a race, not a repeat. */
export const awaitItsLike = async (job: Job, command: Command, loaded: Loaded<Chronicle>): Promise<void> => {
  const action = loaded.state.openAction;
  if (action === undefined || !(await repeats(job, command, loaded, action))) return;
  const stillOpen = new Error();
  const mustHaveEnded = async (): Promise<void> => {
    if ((await job.core.chronicles.load(chronicleStream(job.chronicle))).state.openAction === action) throw stillOpen;
  };
  await pRetry(mustHaveEnded, { ...PATIENCE, shouldRetry: ({ error }) => error === stillOpen }).catch(
    (error: unknown) => {
      if (error !== stillOpen) throw error;
    },
  );
};

/** Holds the number of the chronicle's latest cut-off action whose end the table has been told of. */
const documentOf = ({ chronicle }: Job): string => `cut-off/of-${chronicle}.txt`;

export const noteTold = async (job: Job, action: number): Promise<void> => {
  if (!job.intent.dryRun) await job.core.documents.write(documentOf(job), String(action));
};

export const refusalOfRepeat = async (
  job: Job,
  command: Command,
  loaded: Loaded<Chronicle>,
): Promise<Failure | undefined> => {
  const action = loaded.state.cutOff;
  if (action === undefined || (await job.core.documents.read(documentOf(job))) === String(action)) return undefined;
  if (!(await repeats(job, command, loaded, action))) return undefined;
  await noteTold(job, action);
  return failure("conflict", command.type === "StartNight" ? say.nightFinished : say.actionFinished);
};
