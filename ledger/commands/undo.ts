import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { ownEvents } from "../../domain/character/reversal.ts";
import type { Chronicle } from "../../domain/chronicle/chronicle.ts";
import type { CommandOf } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { Db } from "../../projections/engine/sql.ts";
import { chargesOf, latestActionOf, type Past, revertedByCommand } from "../../projections/queries/past.ts";
import type { Scope } from "../../projections/scope.ts";
import { say } from "../../wording/ledger.ts";
import { explain } from "../../wording/rules.ts";
import { Halt } from "../failure.ts";
import type { AnswerBody } from "./answer.ts";
import { enter, type Entered } from "./character.ts";
import { inGroups, type Job, loadChronicle, partway, previewOf, query, type Work } from "./handler.ts";
import { hitAgain } from "./move.ts";
import type { Intent } from "./transact.ts";

type Undo = CommandOf<"UndoLatest">;

/** The entries of the latest action. A retry stays with the action that its id began on, and never goes further back. */
const actionToUndo = (db: Db, scope: Scope, intent: Intent): Past[] => {
  const begun = intent.mayBeRetry ? revertedByCommand(db, scope, intent.actor, intent.id) : [];
  const action = begun[0] ?? latestActionOf(db, scope);
  if (!action) throw new Halt("cannot-revert", explain({ code: "cannot-revert", reason: "nothingToRevert" }));
  if (action.entry === 1) throw new Halt("cannot-revert", say.undoRegistration(action.character));
  if (action.night === null) return [action];
  const ours = new Set(begun.map(({ character }) => character));
  return chargesOf(db, scope, action.night).filter(
    ({ revertedBy, character }) => revertedBy === null || ours.has(character),
  );
};

/** Undoing a move gives the hit back to whoever had it. */
const giveBack = (job: Job, chronicle: Chronicle, hit: Past): Work<Entered[]> => {
  const applied = findEvent(hit.events, "DamageApplied");
  const first = applied?.movedFrom?.character;
  if (!applied || first === undefined) return TE.right([]);
  const order = hitAgain(job, first, hit, applied);
  return TE.map((entered: Entered) => [entered])(enter(job, chronicle, first, order, { inherited: hit.session }));
};

const undo = (job: Job, chronicle: Chronicle, command: Undo, action: readonly Past[]): Work<AnswerBody> =>
  pipe(
    inGroups(action, (past) => {
      const { character, entry, events } = past;
      return pipe(
        TE.Do,
        TE.bind("reverted", () =>
          enter(job, chronicle, character, { ...command, type: "RevertEntry", character, entry }),
        ),
        TE.bind("returned", () => giveBack(job, chronicle, past)),
        TE.map(({ reverted, returned }) => ({
          entered: [reverted, ...returned],
          undone: { character, name: reverted.sheet.name, entry, events: ownEvents(events) },
        })),
      );
    }),
    TE.map((steps) => {
      const entered = steps.flatMap((step) => step.entered);
      return {
        events: entered.flatMap(({ events }) => events),
        sheet: steps.length === 1 ? entered[0]?.sheet : undefined,
        sheets: entered.map(({ sheet }) => sheet),
        undone: steps.map(({ undone }) => undone),
      };
    }),
  );

const spansStreams = (action: readonly Past[]): boolean =>
  action.length > 1 || action.some(({ events }) => findEvent(events, "DamageApplied")?.movedFrom);

export const undoLatest = (job: Job, command: Undo): Work<AnswerBody> =>
  pipe(
    TE.Do,
    TE.bind("chronicle", () => loadChronicle(job)),
    TE.bind("action", () => query(job, (db, scope) => actionToUndo(db, scope, job.intent))),
    TE.flatMap(({ chronicle, action }) => {
      const run = (as: Job): Work<AnswerBody> => undo(as, chronicle, command, action);
      // Work on several streams is all tried first, so that a refusal leaves everything standing.
      return spansStreams(action) ? TE.flatMap(run(previewOf(job)), () => partway(job)(run(job))) : run(job);
    }),
  );
