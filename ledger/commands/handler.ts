import * as E from "fp-ts/lib/Either.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import { chronicleStream } from "../../store/streams.ts";
import { type Failure, failureOf } from "../failure.ts";
import { type Context, within } from "../queries/scope.ts";
import type { Intent } from "./transact.ts";

export type Work<A> = TE.TaskEither<Failure, A>;

/** One command on its way through the ledger. */
export interface Job extends Context {
  readonly intent: Intent;
  readonly chronicle: string;
}

/** Lifts plain code, whose failures are thrown. */
export const attempt =
  <A>(run: () => Promise<E.Either<Failure, A>>): Work<A> =>
  () =>
    run().catch((error: unknown) => E.left(failureOf(error)));

export const query = <A>(job: Job, read: Parameters<typeof within<A>>[2]): Work<A> =>
  attempt(() => within(job, job.chronicle, read).then(E.right));

/** The session and the house rules apply as they are read here: nothing is atomic across streams. */
export const loadChronicle = (job: Job): Work<Chronicle> =>
  attempt(async () => {
    const { state } = await job.core.chronicles.loadShared(chronicleStream(job.chronicle));
    if (state.entry > 0) return E.right(state);
    // The views refuse with the nearest name, unless it was created in this very moment.
    await within(job, job.chronicle, () => null);
    return E.right((await job.core.chronicles.load(chronicleStream(job.chronicle))).state);
  });

export const previewOf = (job: Job): Job => ({ ...job, intent: { ...job.intent, dryRun: true } });

const GROUP = 64;

/** Work on many streams: enough at once to share commits, and never thousands. */
export const inGroups =
  <A, B>(items: readonly A[], work: (item: A) => Work<B>): Work<B[]> =>
  async () => {
    const results: B[] = [];
    for (let start = 0; start < items.length; start += GROUP) {
      for (const result of await Promise.all(items.slice(start, start + GROUP).map((item) => work(item)()))) {
        if (E.isLeft(result)) return result;
        results.push(result.right);
      }
    }
    return E.right(results);
  };

/** Past its first write, a command that spans streams can no longer say that nothing was written. */
export const partway = (job: Job): (<A>(work: Work<A>) => Work<A>) =>
  TE.mapLeft((failure) =>
    failure.code === "unavailable" && !job.intent.dryRun ? { ...failure, code: "outcome-unknown" } : failure,
  );
