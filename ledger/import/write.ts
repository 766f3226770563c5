import * as E from "fp-ts/lib/Either.js";
import { headAfter, NO_HEAD } from "../../store/entry.ts";
import { StoreError } from "../../store/log.ts";
import { characterStream } from "../../store/streams.ts";
import { importing } from "../../wording/import.ts";
import { goesBy } from "../commands/address.ts";
import { entryOf, intentOf } from "../commands/entry.ts";
import { loadChronicle } from "../commands/load-chronicle.ts";
import { run } from "../commands/run.ts";
import { untilSettled } from "../commands/transact.ts";
import { type Refusable, refused, worded } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import { inMemory } from "./baseline.ts";
import type { ImportPlan, ImportStep, SheetCommand } from "./plan.ts";

// An import appends in the file's order, many entries to a commit, which separate commands on one character cannot share.

/** A commit holds the log's one write lock, and every table's commands wait for that. */
const ENTRIES_PER_COMMIT = 100;

type Outcome = Refusable<unknown>;

const OVERTAKEN: Outcome = refused("conflict", importing.overtaken);

/** The commands on characters in batches, each with the start or end of a session that follows it. */
function* batchesOf(steps: Iterable<ImportStep>) {
  const batch: SheetCommand[] = [];
  for (const { command } of steps) {
    if (!("character" in command)) yield { batch: batch.splice(0), edge: command };
    else if (batch.push(command) === ENTRIES_PER_COMMIT) yield { batch: batch.splice(0) };
  }
  if (batch.length > 0) yield { batch };
}

const write = async (context: Context, { baseline, steps }: ImportPlan, onWritten: (done: number) => void) => {
  const { core, caller } = context;
  const { id } = baseline;
  const characters = new Map(baseline.characters);
  let { session } = baseline.chronicle;
  let done = 0;

  /** Decides on the chronicle as the log has it now, and on the characters as this import has left them. */
  const commit = async (batch: readonly SheetCommand[]): Promise<Outcome> => {
    const loaded = await untilSettled(id, () => loadChronicle(context, id));
    if (E.isLeft(loaded)) return refused(loaded.left.code, loaded.left.detail);
    const chronicle = loaded.right.state;
    if (chronicle.session !== session) return OVERTAKEN;
    const memory = inMemory({ ...baseline, chronicle, characters });
    const attackers = new Map<string, string | undefined>();
    const written = [];
    for (const command of batch) {
      const intent = intentOf(command, caller.name, false);
      const meantBy = (name: string) => {
        if (!attackers.has(name)) attackers.set(name, goesBy({ ...context, chronicle: id, intent }, name));
        return attackers.get(name);
      };
      const plan = worded(memory.play(command, { actor: caller.name, goesBy: meantBy }));
      if (E.isLeft(plan)) return refused(plan.left.code, importing.stopped(plan.left.detail));
      for (const step of plan.right.steps) {
        const { character } = step.order;
        const head = characters.get(character)?.head ?? NO_HEAD;
        const end = { stream: characterStream(id, character), head };
        const entry = entryOf(core.characters, end, intent, step.order, step);
        characters.set(character, { head: headAfter(entry), state: step.after });
        written.push({ entry, batch: entry.stored, follows: head.hash });
      }
    }
    if (written.length === 0) return E.right(null);
    if ((await core.log.append(written).finally(core.views.wake)) === "conflict") return OVERTAKEN;
    // A cached character would otherwise catch up later by reading all that was imported.
    for (const { entry, follows } of written) {
      const cached = core.characters.cached(entry.last.stream);
      if (cached?.head.hash === follows) core.characters.advance(cached, entry);
    }
    onWritten((done += written.length));
    return E.right(null);
  };

  for (const { batch, edge } of batchesOf(steps())) {
    const committed = await core.lock.take(id, false, () => commit(batch));
    if (E.isLeft(committed)) return committed;
    if (!edge) continue;
    const answer = await run({ ...context, chronicle: id, intent: intentOf(edge, caller.name, false) }, edge);
    if (E.isLeft(answer)) return refused(answer.left.code, importing.stopped(answer.left.detail));
    session = answer.right.chronicle?.session ?? null;
  }
  return E.right(null);
};

/**
 * Writes the steps that have passed a dry run. Each entry follows the hash that the baseline saw or that this import
 * made, so whatever stops it, another writer included, leaves the first of the steps in the log and no others.
 */
export const writeSteps = (...args: Parameters<typeof write>): Promise<Outcome> =>
  write(...args).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
    // The store's own "nothing was written" speaks of one commit, and earlier ones stand.
    return refused("unavailable", importing.storeFailed(error.message));
  });
