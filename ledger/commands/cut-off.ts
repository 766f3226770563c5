import pRetry from "p-retry";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Stamp } from "../../store/envelope.ts";
import { chronicleStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import type { Job } from "./job.ts";
import { markAuthor } from "./recall.ts";
import type { Loaded } from "./repository.ts";

/** An open action gets this long to end by itself, since one that is under way on another ledger is a race, not a repeat. */
const PATIENCE = { retries: 10, minTimeout: 100, factor: 1 };

/** Any night repeats a night. Any other action is repeated only word for word, by the same person. */
const repeats = ({ intent }: Job, command: Command, open: Stamp): boolean => {
  const isOwn = open.actor === intent.actor;
  if (open.command.type !== command.type || (isOwn && open.commandId === markAuthor(intent, command).id)) return false;
  const onSameCharacter = open.commandId.startsWith(markAuthor({ ...intent, id: "" }, command).id);
  return command.type === "StartNight" || (isOwn && onSameCharacter && open.commandDigest === intent.digest);
};

/**
 * Whoever saw an action fail sends it again, often under a new id. If that command is the one to finish the first, it is
 * refused, or the table would get both. One of these lasts through all of a command's attempts.
 */
export class CutOffWatch {
  readonly #job: Job;
  readonly #stream: string;
  /** The chronicle's entry that began an action which was cut off, and which this command repeats. */
  #repeated: number | undefined;

  constructor(job: Job) {
    this.#job = job;
    this.#stream = chronicleStream(job.chronicle);
  }

  /** Shown a chronicle with an open action, before that is finished. */
  async see(command: Command, { head, state }: Loaded<Chronicle>): Promise<void> {
    const { chronicles } = this.#job.core;
    const action = state.openAction;
    const [start] = action === undefined ? [] : await chronicles.since(this.#stream, head, action);
    if (!start || !repeats(this.#job, command, start.stamp)) return;
    const stillOpen = new Error();
    const mustHaveEnded = async (): Promise<void> => {
      if ((await chronicles.load(this.#stream)).state.openAction === action) throw stillOpen;
    };
    await pRetry(mustHaveEnded, { ...PATIENCE, shouldRetry: ({ error }) => error === stillOpen }).catch(
      (error: unknown) => {
        if (error !== stillOpen) throw error;
        this.#repeated = action;
      },
    );
  }

  /** Asked once no action is open. There is none if the first was abandoned. */
  async refusal({ type }: Command): Promise<Failure | undefined> {
    if (this.#repeated === undefined) return undefined;
    const { entry } = await this.#job.core.chronicles.at(this.#stream, this.#repeated + 1);
    if (findEvent(entry.events, "ActionEnded")?.outcome !== "done") return undefined;
    return failure("conflict", type === "StartNight" ? say.nightFinished : say.actionFinished);
  }
}
