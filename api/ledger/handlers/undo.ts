import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import type { CommandOf } from "../../../domain/commands.ts";
import { ownEvents } from "../../../domain/reversal.ts";
import { chargesOf, latestActionOf, type Past, revertedByCommand } from "../../../projections/queries/past.ts";
import type { Scope } from "../../../projections/scope.ts";
import type { Db } from "../../../projections/sql.ts";
import { say } from "../../../wording/ledger.ts";
import { explain } from "../../../wording/rules.ts";
import type { Report } from "../answer.ts";
import { Halt } from "../failure.ts";
import type { Intent } from "../transact.ts";
import { enter } from "./character.ts";
import { inGroups, type Job, loadChronicle, partway, previewOf, query, type Work } from "./handler.ts";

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

export const undoLatest = (job: Job, command: CommandOf<"UndoLatest">): Work<Report> =>
  pipe(
    TE.Do,
    TE.bind("chronicle", () => loadChronicle(job)),
    TE.bind("action", () => query(job, (db, scope) => actionToUndo(db, scope, job.intent))),
    TE.flatMap(({ chronicle, action }) => {
      const revertAll = (as: Job) =>
        inGroups(action, ({ character, entry, events }) =>
          pipe(
            enter(as, chronicle, character, { ...command, type: "RevertEntry", character, entry }),
            TE.map((done) => ({
              ...done,
              undone: { character, name: done.sheet.name, entry, events: ownEvents(events) },
            })),
          ),
        );
      // A night's charges are all tried first, so that a refusal leaves every one standing.
      return action.length === 1
        ? revertAll(job)
        : TE.flatMap(revertAll(previewOf(job)), () => partway(job)(revertAll(job)));
    }),
    TE.map((reverted) => ({
      events: reverted.flatMap(({ events }) => events),
      sheet: reverted.length === 1 ? reverted[0]?.sheet : undefined,
      sheets: reverted.map(({ sheet }) => sheet),
      undone: reverted.map(({ undone }) => undone),
    })),
  );
