import * as E from "fp-ts/lib/Either.js";
import { type Notice, noticesOf } from "../../domain/actions/notices.ts";
import { type ActionPlan, isOrdinary, planAction } from "../../domain/actions/plan.ts";
import type { Command } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { StoreError } from "../../store/log.ts";
import { chronicleStream } from "../../store/streams.ts";
import { type Failure, worded } from "../failure.ts";
import { address } from "./address.ts";
import type { AnswerBody } from "./answer.ts";
import { answerTo, type Done, doneAs } from "./answering.ts";
import { awaitItsLike, refusalOfRepeat } from "./cut-off.ts";
import { logSource } from "./facts.ts";
import type { Job } from "./job.ts";
import { loadChronicle } from "./load-chronicle.ts";
import { LoadedCharacters } from "./loaded-characters.ts";
import { idNotice, noticesFor } from "./notices.ts";
import type { PendingRegistration } from "./pending-registrations.ts";
import { recall } from "./recall.ts";
import { Stale, untilSettled } from "./transact.ts";
import { mustFit, write } from "./write.ts";

// The one runner of actions: read, plan, write, answer, and on a conflict all of it again.

type Outcome = E.Either<Failure, AnswerBody>;

const attempt = async (
  job: Job,
  cast: LoadedCharacters,
  sent: Command,
  pending?: () => PendingRegistration,
): Promise<Outcome | Stale> => {
  const addressed = await address(job, cast, sent);
  if (E.isLeft(addressed)) return addressed;
  const command = addressed.right;
  // An atomic log can test the chronicle's head in the append, which spares the first try a read.
  const unread = job.core.log.atomic && !cast.fresh;
  // The chronicle is read after the characters, so that no step of an open action is ever built on.
  const loaded = await loadChronicle(job, job.chronicle, {
    mayBeNew: sent.type === "CreateChronicle",
    unread,
    beforeFinishing: (open) => awaitItsLike(job, command, open),
  });
  if (loaded instanceof Stale || E.isLeft(loaded)) return loaded;
  const chronicle = loaded.right;
  const answer = async (done: Done, notices: readonly Notice[]): Promise<Outcome> =>
    E.right(await answerTo(job, command, chronicle.state, done, notices));
  // Where no append will test what was read, the store is asked.
  const ifCurrent = async (outcome: () => Outcome | Promise<Outcome>): Promise<Outcome | Stale> => {
    const isCurrent =
      (await cast.isCurrent()) &&
      ((isOrdinary(command) && !unread) ||
        (await job.core.chronicles.refresh(chronicleStream(job.chronicle), chronicle)) === chronicle);
    return isCurrent ? outcome() : new Stale("conflict");
  };

  const recalled = job.intent.mayBeRetry ? await recall(job, cast, chronicle, command) : E.right(undefined);
  if (E.isLeft(recalled)) return recalled;
  const first = recalled.right;
  const repeat = first && (() => answer(first, [{ code: "repeated" }]));
  if (repeat) return unread ? ifCurrent(repeat) : repeat();
  const twice = isOrdinary(command) ? undefined : await refusalOfRepeat(job, command, chronicle);
  if (twice) return E.left(twice);

  const { state } = chronicle;
  const source = logSource({ job, cast, chronicle: state, command, pending });
  /** A cached state may end at an entry that the log has since lost, and then its entries cannot be read. */
  const unlessStale = async (error: unknown): Promise<Stale> => {
    if (error instanceof StoreError && !(await cast.isCurrent())) return new Stale("conflict");
    throw error;
  };
  const planned = await cast
    .plan(source, (facts) =>
      E.map((plan: ActionPlan) => ({ plan, notices: noticesOf(plan, state, facts.cast) }))(planAction(command, facts)),
    )
    .catch(unlessStale);
  if (planned instanceof Stale) return planned;
  if (!planned) return new Stale("views-behind");
  if (E.isLeft(planned)) return ifCurrent(() => worded(planned));

  const { plan } = planned.right;
  const found = await noticesFor(job, cast, plan).catch(unlessStale);
  if (found instanceof Stale) return found;
  const notices = [...planned.right.notices, ...found, ...idNotice(sent, plan)];
  const decided = { job, command, chronicle, unread, cast, plan };
  if (job.intent.dryRun) return ifCurrent(() => mustFit(decided).then(() => answer(doneAs(plan, state), notices)));
  const done = await write(decided);
  return done instanceof Stale ? done : answer(done, notices);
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
