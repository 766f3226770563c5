import { findEvent } from "../../domain/events.ts";
import type { Accepted, Answer, AuditRow } from "../../ledger/door.ts";
import { param } from "../../verbs/params.ts";
import type { Draft } from "../../verbs/verb.ts";
import { toggle } from "../../verbs/words.ts";
import { FLAG } from "../../wording/help.ts";
import { drawAnswer, entriesOf } from "./draw/answer.ts";
import { drawDue } from "./draw/sheet.ts";
import type { InChronicle, Shell } from "./shell.ts";
import { complain, jsonLine, print } from "./terminal.ts";

export const DRY_RUN = { dryRun: param("--dry-run", toggle, FLAG.dryRun) };

/** The entries that an undo took back. It is recorded by now, so views that fail only shorten what is said. */
const takenBack = async ({ ledger, chronicle }: InChronicle, answer: Accepted): Promise<AuditRow[]> => {
  const reads = entriesOf(answer).map(async ({ character, events }) => {
    const entry = findEvent(events, "EntryReverted")?.entry;
    return entry === undefined ? [] : (await ledger.audit(chronicle, { character, entry })).rows;
  });
  return (await Promise.all(reads).catch(() => [])).flat();
};

export const tell = async ({ settings, lang }: Shell, answer: Answer, undone: AuditRow[] = []): Promise<void> => {
  if (!answer.ok) process.exitCode = 1;
  if (settings.json) await print(jsonLine(answer));
  else if (answer.ok) await print(...drawAnswer(answer, undone, lang));
  else complain(answer.detail);
};

export const record = async (shell: InChronicle, draft: Draft, dryRun?: boolean): Promise<void> => {
  const answer = await shell.ledger.execute({ chronicle: shell.chronicle, ...draft }, { dryRun });
  const isUndo = draft.type === "UndoLatest" || draft.type === "RevertEntry";
  const isRead = answer.ok && !shell.settings.json;
  await tell(shell, answer, isRead && isUndo ? await takenBack(shell, answer) : []);
  if (isRead && !dryRun && (draft.type === "SetTurn" || draft.type === "StartNight")) {
    const scene = await shell.ledger.scene(shell.chronicle).catch(() => undefined);
    for (const line of scene ? drawDue(scene, shell.lang) : []) await print(line);
  }
};
