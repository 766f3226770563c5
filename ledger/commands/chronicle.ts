import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { applyChronicleEntry, type Chronicle, decideChronicle, UNCREATED } from "../../domain/chronicle/chronicle.ts";
import type { ChronicleCommand } from "../../domain/commands.ts";
import { ChronicleEvent, findEvent } from "../../domain/events.ts";
import { findSession, summaryOf, unsealedHeads } from "../../projections/chronicles.ts";
import { tableAt } from "../../projections/queries/sheets.ts";
import { readEntries } from "../../store/read.ts";
import { chronicleStream } from "../../store/streams.ts";
import { say } from "../../wording/ledger.ts";
import { worded } from "../failure.ts";
import { within } from "../queries/scope.ts";
import type { AnswerBody } from "./answer.ts";
import { attempt, type Job, loadChronicle, query, type Work } from "./handler.ts";
import { NOTHING_TO_SEAL, sealingOf } from "./seal.ts";
import { transact, type Transacted } from "./transact.ts";

export type ChronicleOutcome = Transacted<Chronicle, ChronicleEvent>;

export const transactChronicle = (job: Job, command: ChronicleCommand): Work<ChronicleOutcome> =>
  attempt(() =>
    transact(job.core.chronicles, chronicleStream(job.chronicle), job.intent, command, async (chronicle) => {
      const seals = chronicle.session !== null && (command.type === "StartSession" || command.type === "EndSession");
      // One read of the views is one prefix of the log.
      const sealing = seals ? sealingOf(await within(job, job.chronicle, unsealedHeads)) : NOTHING_TO_SEAL;
      return pipe(
        worded(decideChronicle(command, chronicle, sealing)),
        E.map((events) => ({ events, session: findEvent(events, "SessionStarted")?.number ?? chronicle.session })),
      );
    }),
  );

/** The chronicle as a command left it. Only a retry has to fold the stream for that. */
export const chronicleAfter = (job: Job, outcome: ChronicleOutcome): Work<Chronicle> =>
  attempt(async () => {
    if (!outcome.repeated) return E.right(outcome.state);
    const entries = await readEntries(job.core.log, chronicleStream(job.chronicle), 0);
    return E.right(
      entries
        .slice(0, outcome.entry.stamp.entry)
        .reduce((chronicle, { events }) => applyChronicleEntry(chronicle, events.filter(ChronicleEvent.is)), UNCREATED),
    );
  });

/** What the Storyteller should not go home without knowing. */
const looseEnds = (job: Job, session: number): Work<Partial<AnswerBody>> =>
  query(job, (db, scope) => {
    const seq = findSession(db, scope, session)?.endedSeq ?? null;
    const sheets = tableAt(db, scope, seq === null ? null : { seq }, false);
    return {
      openCases: sheets.flatMap(({ character, name, openCases }) =>
        openCases.map(({ options, ...open }) => ({ character, name, ...open })),
      ),
      ignoringPain: sheets.filter((sheet) => sheet.ignoringPain).map(({ character, name }) => ({ character, name })),
    };
  });

/** The write is durable by now, so a failure of the views only shortens the answer. */
export const orWarn = (job: Job, rest: Work<Partial<AnswerBody>>): Work<Partial<AnswerBody>> =>
  pipe(
    rest,
    TE.orElse(() => TE.right<never, Partial<AnswerBody>>({ warning: say.partialAnswer[job.lang] })),
  );

const reportOn = (job: Job, outcome: ChronicleOutcome, after: Chronicle): Work<AnswerBody> => {
  const report = { events: outcome.events, chronicle: summaryOf(job.chronicle, after) };
  const ended = findEvent(outcome.events, "SessionEnded");
  if (!ended) return TE.right(report);
  const seal = outcome.entry?.stored[outcome.events.indexOf(ended)]?.hash;
  return pipe(
    orWarn(job, looseEnds(job, ended.number)),
    TE.map((rest) => ({ ...report, seal, ...rest })),
  );
};

export const handleChronicleCommand = (job: Job, command: ChronicleCommand): Work<AnswerBody> =>
  pipe(
    command.type === "CreateChronicle" ? TE.right(UNCREATED) : loadChronicle(job),
    TE.flatMap(() => transactChronicle(job, command)),
    TE.flatMap((outcome) => TE.flatMap(chronicleAfter(job, outcome), (after) => reportOn(job, outcome, after))),
  );
