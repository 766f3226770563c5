import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import * as TE from "fp-ts/lib/TaskEither.js";
import { anyObject } from "../../domain/codec.ts";
import { Command } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { decode } from "../../domain/refusal.ts";
import { say } from "../../wording/ledger.ts";
import { authorise } from "../access/caller.ts";
import { type Failure, failure, worded } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import type { Answer, Refused, AnswerBody } from "./answer.ts";
import { handleCharacterCommand } from "./character.ts";
import { handleChronicleCommand } from "./chronicle.ts";
import type { Job, Work } from "./handler.ts";
import { moveHit } from "./move.ts";
import { startNight } from "./night.ts";
import { intentOf } from "./transact.ts";
import { undoLatest } from "./undo.ts";

const idFrom = (name: string, field: string): E.Either<Failure, string> => {
  const id = idOf(name);
  return id === "" ? E.left(failure("invalid", say.noId(name, field))) : E.right(id);
};

const route = (job: Job, command: Command): Work<AnswerBody> => {
  switch (command.type) {
    case "CreateChronicle":
    case "SetHouseRules":
    case "StartSession":
    case "EndSession":
      return handleChronicleCommand(job, command);
    case "StartNight":
      return startNight(job, command);
    case "UndoLatest":
      return undoLatest(job, command);
    case "MoveHit":
      return moveHit(job, command);
    default:
      return pipe(
        idFrom(
          command.type === "RegisterCharacter" ? (command.character ?? command.name) : command.character,
          "character",
        ),
        TE.fromEither,
        TE.flatMap((id) => handleCharacterCommand(job, id, command)),
      );
  }
};

const refused = ({ code, detail }: Failure, { lang }: Context): Refused => ({ ok: false, code, detail: detail[lang] });

/** The only command handler: decode, authorise, decide, append, answer. It rejects only for a bug. */
export const execute = async (context: Context, input: unknown, dryRun: boolean): Promise<Answer> => {
  const admitted = pipe(
    // A copy, since the caller may reuse the object before the command's turn comes.
    worded(decode(Command, anyObject.is(input) ? { ...input } : input)),
    E.flatMap((command) =>
      pipe(
        idFrom(
          command.type === "CreateChronicle" ? (command.chronicle ?? command.name) : command.chronicle,
          "chronicle",
        ),
        E.tap((chronicle) => authorise(context.caller, command, chronicle)),
        E.map((chronicle) => ({ command, chronicle })),
      ),
    ),
  );
  if (E.isLeft(admitted)) return refused(admitted.left, context);

  const { command, chronicle } = admitted.right;
  const { core, caller, lang } = context;
  const intent = intentOf(command, caller.name, dryRun);
  const { id } = intent;
  return pipe(
    await route({ core, caller, lang, intent, chronicle }, command)(),
    E.match(
      (refusal): Answer =>
        refusal.code === "outcome-unknown"
          ? { ...refused(failure(refusal.code, say.outcomeUnknown(id)), context), id }
          : refused(refusal, context),
      (report) => ({ ok: true, id, ...report, ...(dryRun && { dryRun }) }),
    ),
  );
};
