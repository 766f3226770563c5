import * as E from "fp-ts/lib/Either.js";
import { type Notice, noticesOf } from "../../domain/actions/notices.ts";
import { type ActionPlan, isOrdinary, planAction } from "../../domain/actions/plan.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { Command } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { chronicleStream, RESTORE_STREAM } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, Halt, worded } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";
import { address } from "./address.ts";
import type { AnswerBody } from "./answer.ts";
import { answerTo, type Done, doneAs } from "./answering.ts";
import { LoadedCharacters } from "./loaded-characters.ts";
import { logSource } from "./facts.ts";
import { finishAction } from "./finish.ts";
import type { Job } from "./job.ts";
import { idNotice, noticesFor } from "./notices.ts";
import type { PendingRegistration } from "./pending-registrations.ts";
import { recall } from "./recall.ts";
import type { Loaded } from "./repository.ts";
import { untilSettled } from "./transact.ts";
import { write } from "./write.ts";

// The one runner of actions: read, plan, write, answer, and on a conflict all of it again.

type Outcome = E.Either<Failure, AnswerBody>;

/** The chronicle as the log has it. Null if an action was open on it: that is finished now, so read again. */
export const loadChronicle = async (
  context: Context,
  id: string,
  mayBeNew = false,
): Promise<Loaded<Chronicle> | null> => {
  const { core } = context;
  const stream = chronicleStream(id);
  if (!core.chronicles.cached(stream) && (await core.restores.load(RESTORE_STREAM)).state.has(id)) {
    throw new Halt("unavailable", say.restoring(id));
  }
  const loaded = await core.chronicles.loadShared(stream);
  if (loaded.state.openAction !== undefined) await finishAction(core, id);
  // The views refuse with the nearest name, unless it was created in this very moment.
  else if (loaded.state.entry === 0 && !mayBeNew) await within(context, id, () => null);
  else return loaded;
  return null;
};

/** Null if something that it read has changed since. */
const attempt = async (
  job: Job,
  cast: LoadedCharacters,
  sent: Command,
  pending?: () => PendingRegistration,
): Promise<Outcome | null> => {
  const addressed = await address(job, cast, sent);
  if (E.isLeft(addressed)) return addressed;
  const command = addressed.right;
  // The chronicle is read after the characters, so that no step of an open action is ever built on.
  const chronicle = await loadChronicle(job, job.chronicle, sent.type === "CreateChronicle");
  if (!chronicle) return null;
  const answer = async (done: Done, notices: readonly Notice[]): Promise<Outcome> =>
    E.right(await answerTo(job, command, done, notices));

  const recalled = job.intent.mayBeRetry ? await recall(job, cast, chronicle, command) : E.right(undefined);
  if (E.isLeft(recalled)) return recalled;
  if (recalled.right) return answer(recalled.right, [{ code: "repeated" }]);

  const { state } = chronicle;
  const source = logSource({ job, cast, chronicle: state, redo: command.type === "RedoLatest", pending });
  const planned = await cast.plan(source, (facts) =>
    E.map((plan: ActionPlan) => ({ plan, notices: noticesOf(plan, state, facts.cast) }))(planAction(command, facts)),
  );
  if (!planned) return null;
  const notices = E.isLeft(planned)
    ? []
    : [
        ...planned.right.notices,
        ...(await noticesFor(job, cast, planned.right.plan)),
        ...idNotice(sent, planned.right.plan),
      ];

  if (E.isRight(planned) && !job.intent.dryRun) {
    const done = await write({ job, command, chronicle, cast, plan: planned.right.plan });
    return done && answer(done, notices);
  }

  // No append will test what was read, so the store is asked.
  if (!(await cast.isCurrent())) return null;
  const stream = chronicleStream(job.chronicle);
  if (!isOrdinary(command) && (await job.core.chronicles.refresh(stream, chronicle)) !== chronicle) return null;
  return E.isLeft(planned) ? worded(planned) : answer(doneAs(planned.right.plan, state), notices);
};

export const run = (job: Job, command: Command): Promise<Outcome> => {
  const { core, chronicle } = job;
  const settle = (fresh: boolean, pending?: () => PendingRegistration): Promise<Outcome> =>
    untilSettled(chronicle, (tries) =>
      attempt(job, new LoadedCharacters(core, chronicle, fresh || tries > 0), command, pending),
    );
  if (!isOrdinary(command)) return core.lock.take(chronicle, true, () => settle(true));

  let registration: PendingRegistration | undefined;
  const pending = (): PendingRegistration => (registration ??= core.pendingRegistrations.join(chronicle));
  const name =
    ("character" in command ? command.character : undefined) ?? ("name" in command ? command.name : undefined);
  return core.lock.take(chronicle, false, () =>
    core.characters.queue
      .take(`${chronicle}/${idOf(name ?? "")}`, () => settle(false, pending))
      .finally(() => registration?.leave()),
  );
};
