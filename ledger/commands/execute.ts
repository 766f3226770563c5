import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { anyObject } from "../../domain/codec.ts";
import { Command } from "../../domain/commands.ts";
import { idOf } from "../../domain/ids.ts";
import { Meta } from "../../domain/meta.ts";
import { decode } from "../../domain/refusal.ts";
import { say } from "../../wording/ledger.ts";
import { authorise } from "../access/caller.ts";
import { keepRefusal } from "../debug/keep-refusal.ts";
import { type Failure, failure, failureOf, worded } from "../failure.ts";
import type { Context } from "../queries/scope.ts";
import type { Answer, AnswerBody, Refused } from "./answer.ts";
import { intentOf } from "./entry.ts";
import { run } from "./run.ts";

/** A copy, since the caller may reuse the object before the command's turn comes. */
const copyOf = (input: unknown, mayBeGroup = true): unknown => {
  if (!anyObject.is(input)) return input;
  const { commands, meta } = input;
  const copy = { ...input };
  if (Meta.is(meta)) copy.meta = JSON.parse(JSON.stringify(meta));
  if (mayBeGroup && Array.isArray(commands)) copy.commands = commands.map((each: unknown) => copyOf(each, false));
  return copy;
};

/** The command and its chronicle's id, if it is well formed and the caller's role allows it. */
const admit = ({ caller }: Context, input: unknown): E.Either<Failure, { command: Command; chronicle: string }> => {
  const decoded = worded(decode(Command, input));
  if (E.isLeft(decoded)) return decoded;
  const command = decoded.right;
  const named = command.type === "CreateChronicle" ? (command.chronicle ?? command.name) : command.chronicle;
  const chronicle = idOf(named);
  if (chronicle === "") return E.left(failure("invalid", say.noId(named, "chronicle")));
  const allowed = authorise(caller, command, chronicle);
  return E.isLeft(allowed) ? allowed : E.right({ command, chronicle });
};

/** The only command handler: decode, authorise, decide, append, answer. It rejects only for a bug. */
export const execute = async (context: Context, input: unknown, dryRun: boolean): Promise<Answer> => {
  const sent = copyOf(input);
  const refused = (cause: Failure): Refused => {
    if (!dryRun) keepRefusal(context, sent, cause);
    return { ok: false, ...cause, detail: cause.detail[context.lang] };
  };
  const admitted = admit(context, sent);
  if (E.isLeft(admitted)) return refused(admitted.left);

  const { command, chronicle } = admitted.right;
  const { core, caller, lang } = context;
  const intent = intentOf(command, caller.name, dryRun);
  const { id } = intent;
  return pipe(
    await run({ core, caller, lang, intent, chronicle }, command).catch((error: unknown) =>
      E.left<Failure, AnswerBody>(failureOf(error)),
    ),
    E.match(
      (refusal): Answer =>
        refusal.code === "outcome-unknown"
          ? { ...refused(failure(refusal.code, say.outcomeUnknown(id))), id }
          : refused(refusal),
      (report) => {
        if (!dryRun) core.backups.touch(chronicle, report.seal !== undefined);
        return { ok: true, id, ...report, ...(command.meta && { meta: command.meta }), ...(dryRun && { dryRun }) };
      },
    ),
  );
};
