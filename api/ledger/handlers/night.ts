import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { type Chronicle, completeNight } from "../../../domain/chronicle.ts";
import type { CommandOf } from "../../../domain/commands.ts";
import { type ChronicleEvent, findEvent } from "../../../domain/events.ts";
import { sheetOf } from "../../../domain/sheet.ts";
import { summaryOf } from "../../../projections/chronicles.ts";
import { chargesOf, sleepersOf } from "../../../projections/queries/past.ts";
import { characterAfter } from "../../../projections/queries/sheets.ts";
import { chronicleStream } from "../../../store/streams.ts";
import type { Report } from "../answer.ts";
import { memberOf } from "../scope.ts";
import { type Intent, intentOf, transact } from "../transact.ts";
import { enter, type Entered } from "./character.ts";
import { chronicleAfter, type ChronicleOutcome, orWarn, transactChronicle } from "./chronicle.ts";
import { attempt, inGroups, type Job, loadChronicle, partway, query, type Work } from "./handler.ts";

// A night spans streams, so it is a small process: NightStarted, a charge on each character, NightCompleted.
// Each character remembers the last night charged, so any StartNight may safely finish one that was interrupted.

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
      // The aggregate's word that this one owes nothing.
      TE.orElse((failure) => (failure.code === "not-allowed" ? TE.right([]) : TE.left(failure))),
    );
  return pipe(
    query(job, (db, scope) => sleepersOf(db, scope, night).filter((id) => !except.includes(id))),
    TE.flatMap((ids) => inGroups(ids, chargeOne)),
    TE.map((charged) => charged.flat()),
  );
};

/** A caller's id is recorded even if another has just completed the night, or its retry would start the next one. */
const complete = (job: Job, intent: Intent, night: number): Work<ChronicleOutcome> =>
  attempt(() =>
    transact(job.core.chronicles, chronicleStream(job.chronicle), intent, { type: "CompleteNight" }, (chronicle) => {
      const beaten = intent.mayBeRetry && chronicle.unfinishedNight === null && chronicle.night === night;
      const events: ChronicleEvent[] = beaten ? [{ type: "NightCompleted", night }] : completeNight(night, chronicle);
      return E.right({ events, session: chronicle.session });
    }),
  );

/** Read back, because an earlier, interrupted command may have made some of the charges. */
const recordedCharges = (job: Job, night: number): Work<Entered[]> =>
  query(job, (db, scope) =>
    chargesOf(db, scope, night).map(({ character, entry, events }) => ({
      events,
      sheet: sheetOf({ ...scope, character }, characterAfter(db, memberOf(db, scope, character).key, entry)),
    })),
  );

const chargesReport = (started: readonly ChronicleEvent[], charged: readonly Entered[]): Partial<Report> => ({
  events: [...started, ...charged.flatMap(({ events }) => events)],
  sheets: charged.map(({ sheet }) => sheet),
  charges: charged.flatMap(({ events, sheet: { character, name } }) => {
    const paid = findEvent(events, "WakingPaid");
    return paid ? { character, name, due: paid.due, paid: paid.points, short: paid.points < paid.due } : [];
  }),
});

/** The command's id goes on NightStarted or, where it started none, on the NightCompleted of the night that it finishes. */
const finish = (
  job: Job,
  command: CommandOf<"StartNight">,
  outcome: ChronicleOutcome,
  after: Chronicle,
): Work<Report> => {
  const night = after.unfinishedNight;
  const started = outcome.events.filter(({ type }) => type === "NightStarted");
  const report = { events: started, chronicle: summaryOf(job.chronicle, after) };
  const reportOn = (charged: Work<Entered[]>): Work<Report> =>
    pipe(
      orWarn(job, TE.map((all: Entered[]) => chargesReport(started, all))(charged)),
      TE.map((rest) => ({ ...report, ...rest })),
    );
  if (night === null) return reportOn(recordedCharges(job, after.night));
  if (job.intent.dryRun && !outcome.repeated) return reportOn(charge(job, after, night));
  const closing = outcome.entry ? intentOf({ type: "CompleteNight" }, job.caller.name, job.intent.dryRun) : job.intent;
  return pipe(
    loadChronicle(job),
    TE.tap((now) =>
      now.unfinishedNight?.night === night.night ? charge(job, now, night, command.occurredAt) : TE.right([]),
    ),
    TE.tap(() => complete(job, closing, night.night)),
    partway(job),
    TE.flatMap(() => reportOn(recordedCharges(job, night.night))),
  );
};

export const startNight = (job: Job, command: CommandOf<"StartNight">): Work<Report> =>
  pipe(
    query(job, (db, scope) => command.except?.map((name) => memberOf(db, scope, name).id)),
    TE.flatMap((except) => transactChronicle(job, { ...command, except })),
    TE.flatMap((outcome) => TE.flatMap(chronicleAfter(job, outcome), (after) => finish(job, command, outcome, after))),
  );
