import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { sheetOf } from "../../domain/character/sheet.ts";
import { type Chronicle, completeNight } from "../../domain/chronicle/chronicle.ts";
import type { CommandOf } from "../../domain/commands.ts";
import { type ChronicleEvent, findEvent } from "../../domain/events.ts";
import { summaryOf } from "../../projections/chronicles.ts";
import { chargesOf, sleepersOf } from "../../projections/queries/past.ts";
import { characterAfter } from "../../projections/queries/sheets.ts";
import { chronicleStream } from "../../store/streams.ts";
import { memberOf } from "../queries/scope.ts";
import type { AnswerBody } from "./answer.ts";
import { enter, type Entered } from "./character.ts";
import { chronicleAfter, type ChronicleOutcome, orWarn, transactChronicle } from "./chronicle.ts";
import { attempt, inGroups, type Job, loadChronicle, partway, query, type Work } from "./handler.ts";
import { intentOf, transact } from "./transact.ts";

// A night spans streams, so it is a small process: NightStarted, a charge on each character, NightCompleted.
// Each character remembers the last night charged, so any StartNight may safely resume one that was interrupted.

type Night = NonNullable<Chronicle["unfinishedNight"]>;

const charge = (
  job: Job,
  chronicle: Chronicle,
  { night, due, except }: Night,
  occurredAt?: string,
): Work<Entered[]> => {
  const order = { type: "PayWakingCost", night, due, occurredAt } as const;
  const chargeOne = (id: string): Work<Entered[]> =>
    pipe(
      enter({ ...job, intent: intentOf(order, job.caller.name, job.intent.dryRun) }, chronicle, id, order),
      TE.map((entered) => [entered]),
      // `not-allowed` means that this character owes no waking cost.
      TE.orElse((failure) => (failure.code === "not-allowed" ? TE.right([]) : TE.left(failure))),
    );
  return pipe(
    query(job, (db, scope) => sleepersOf(db, scope, night).filter((id) => !except.includes(id))),
    TE.flatMap((ids) => inGroups(ids, chargeOne)),
    TE.map((charged) => charged.flat()),
  );
};

const complete = (job: Job, night: number): Work<ChronicleOutcome> => {
  const command = { type: "CompleteNight" };
  const intent = intentOf(command, job.caller.name, job.intent.dryRun);
  return attempt(() =>
    transact(job.core.chronicles, chronicleStream(job.chronicle), intent, command, (chronicle) =>
      E.right({ events: completeNight(night, chronicle), session: chronicle.session }),
    ),
  );
};

/** Read back, because an earlier, interrupted command may have made some of the charges. */
const recordedCharges = (job: Job, night: number): Work<Entered[]> =>
  query(job, (db, scope) =>
    chargesOf(db, scope, night).map(({ character, entry, events }) => ({
      events,
      sheet: sheetOf({ ...scope, character }, characterAfter(db, memberOf(db, scope, character).key, entry)),
    })),
  );

const chargesReport = (started: readonly ChronicleEvent[], charged: readonly Entered[]): Partial<AnswerBody> => ({
  events: [...started, ...charged.flatMap(({ events }) => events)],
  sheets: charged.map(({ sheet }) => sheet),
  charges: charged.flatMap(({ events, sheet: { character, name } }) => {
    const paid = findEvent(events, "WakingPaid");
    return paid ? { character, name, due: paid.due, paid: paid.points, short: paid.points < paid.due } : [];
  }),
});

const finish = (
  job: Job,
  { occurredAt }: CommandOf<"StartNight">,
  { events, repeated }: ChronicleOutcome,
  after: Chronicle,
): Work<AnswerBody> => {
  const { night } = after;
  const chargeIn = (chronicle: Chronicle): Work<Entered[]> =>
    chronicle.unfinishedNight?.night === night
      ? charge(job, chronicle, chronicle.unfinishedNight, occurredAt)
      : TE.right([]);
  const reportOn = (charged: Work<Entered[]>): Work<AnswerBody> =>
    pipe(
      orWarn(job, TE.map((all: Entered[]) => chargesReport(events, all))(charged)),
      TE.map((rest) => ({ events, chronicle: summaryOf(job.chronicle, after), ...rest })),
    );
  if (job.intent.dryRun && !repeated) return reportOn(chargeIn(after));
  return pipe(
    loadChronicle(job),
    TE.tap(chargeIn),
    TE.tap(() => complete(job, night)),
    partway(job),
    TE.flatMap(() => reportOn(recordedCharges(job, night))),
  );
};

export const startNight = (job: Job, command: CommandOf<"StartNight">): Work<AnswerBody> =>
  pipe(
    query(job, (db, scope) => command.except?.map((name) => memberOf(db, scope, name).id)),
    TE.flatMap((except) => transactChronicle(job, { ...command, except })),
    TE.flatMap((outcome) => TE.flatMap(chronicleAfter(job, outcome), (after) => finish(job, command, outcome, after))),
  );
