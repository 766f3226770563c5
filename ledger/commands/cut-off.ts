import * as E from "fp-ts/lib/Either.js";
import type { Command } from "../../domain/commands.ts";
import type { Stamp } from "../../store/envelope.ts";
import { say } from "../../wording/ledger.ts";
import { type Failure, failure } from "../failure.ts";
import type { Job } from "./job.ts";
import { markAuthor } from "./recall.ts";

/** An action that is younger is taken to be under way on another ledger, and two at once are both meant. */
const UNDER_WAY_MS = 2000;

/**
 * Whoever saw an action fail sends it again, often under a new id. If that command has just finished the first, it is
 * refused, or the table would get both. Any night repeats a night, and any other action is repeated only word for word.
 */
export const repeatsCutOff = (
  { intent }: Job,
  command: Command,
  finished: Stamp | undefined,
): E.Either<Failure, never> | undefined => {
  if (finished?.command.type !== command.type) return undefined;
  const isSame = finished.actor === intent.actor && finished.commandDigest === intent.digest;
  // A retry under its own id gets the first answer.
  if (finished.actor === intent.actor && finished.commandId === markAuthor(intent, command).id) return undefined;
  if (command.type === "StartNight") return E.left(failure("conflict", say.nightFinished));
  const onSameCharacter = finished.commandId.startsWith(markAuthor({ ...intent, id: "" }, command).id);
  const wasCutOff = Date.now() - Date.parse(finished.recordedAt) > UNDER_WAY_MS;
  return isSame && onSameCharacter && wasCutOff ? E.left(failure("conflict", say.actionFinished)) : undefined;
};
