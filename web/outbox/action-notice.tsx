import { useLayoutEffect } from "preact/hooks";
import type { Command } from "../../domain/commands.ts";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { forms } from "../../wording/web/forms.ts";
import { commandText, entriesText, outbox as words } from "../../wording/web/outbox.ts";
import { reasonOf } from "../dialogs/preview.tsx";
import { Button } from "../kit/button.tsx";
import { CopyButton } from "../kit/copy.tsx";
import { Actions, Fold } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { useAddressee, useChronicle } from "../state/chronicle-context.ts";
import { t, timeText } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import type { Sender } from "../state/sender.ts";
import { takenBackBy } from "../state/undo.ts";
import type { Action } from "./outbox.ts";
import { WayOut } from "./way-out.tsx";

/** That a command was sent twice is the outbox's own business. */
export const noticesOf = ({ notices = [], warning }: Accepted): string[] => [
  ...notices.filter(({ code }) => code !== "repeated").map(({ detail }) => detail),
  ...(warning === undefined ? [] : [warning]),
];

export const needsReading = ({ answer, tooLate = false }: { answer: Accepted; tooLate?: boolean }): boolean =>
  tooLate || answer.seal !== undefined || noticesOf(answer).length > 0;

const TakenBack = ({ answer }: { answer: Accepted }) => {
  const context = useChronicle();
  const { data } = useQuery(["taken back", context.chronicle, answer.action], () => takenBackBy(answer, context));
  return <>{data && t(entriesText(data, context.nameOf))}</>;
};

interface ActionNoticeProps {
  readonly action: Action;
  readonly sender?: Sender;
  /** Folds a refusal's ways out, each of which takes room and a dry run at every change. */
  readonly brief?: boolean;
}

/** What has become of an action, and what can be done about it: in the tray, or in the form that has its `sender`. */
export const ActionNotice = ({ action, sender, brief }: ActionNoticeProps) => {
  const { outbox, nameOf } = useChronicle();
  const { id, command, status } = action;
  const sheet = useAddressee(command);
  const what = t(commandText(command, nameOf));
  const dismiss = (): void => outbox.dismiss(id);
  const sendInstead = (other: Command): void => {
    dismiss();
    (sender ?? outbox).send(other);
  };

  switch (status.state) {
    case "sending": {
      // What is behind an action that got no answer waits with it.
      const waits = outbox.actions.value.some(({ status: other }) =>
        other.state === "sending" ? other.unanswered : other.state === "asking" || other.state === "cancelled",
      );
      return (
        <Notice tone="wait">
          <b>{t(waits ? words.waiting : words.sending)}</b> {what}
          {waits && (
            <Button once look="quiet" label={t(words.cancelIt(what))} onClick={() => outbox.cancel(id)}>
              {t(words.cancel)}
            </Button>
          )}
          {sender && waits && <p class="hint">{t(words.mayClose)}</p>}
        </Notice>
      );
    }
    case "cancelled":
      return (
        <Notice tone="wait">
          <b>{t(words.cancelled)}</b> <s>{what}</s>
        </Notice>
      );
    case "asking":
      return (
        <Notice tone="mind">
          <p>
            <b>{t(words.notSent)}</b> {what}
          </p>
          <p>{t(words.stillWanted(timeText(new Date(action.madeAt).toISOString())))}</p>
          <Actions>
            <Button onClick={() => outbox.sendAgain(id)}>{t(words.sendNow)}</Button>
            <Button onClick={dismiss}>{t(words.discard)}</Button>
          </Actions>
        </Notice>
      );
    case "refused": {
      const wayOut = <WayOut action={action} code={status.reason.code} send={sendInstead} />;
      return (
        <Notice tone="bad" onDismiss={sender ? undefined : dismiss}>
          <p>
            <b>{t(words.refused)}</b> {what}
          </p>
          <p>{reasonOf(status.reason, sheet)}</p>
          {brief && status.reason.code === "turn-limit" ? <Fold title={t(words.waysOut)}>{wayOut}</Fold> : wayOut}
        </Notice>
      );
    }
    case "recorded": {
      const { answer } = status;
      const notices = [...(status.tooLate ? [t(words.tooLate)] : []), ...noticesOf(answer)];
      const isUndo = command.type === "UndoLatest" || command.type === "RevertEntry";
      return (
        <Notice tone={notices.length > 0 ? "mind" : "good"} onDismiss={needsReading(status) ? dismiss : undefined}>
          <p>
            <b>{t(isUndo ? words.undone : words.recorded)}</b> {isUndo ? <TakenBack answer={answer} /> : what}
          </p>
          {notices.map((notice) => (
            <p>{notice}</p>
          ))}
          {answer.seal !== undefined && <CopyButton words={answer.seal}>{t(forms.copySeal)}</CopyButton>}
        </Notice>
      );
    }
  }
};

/** A form's own action, until it is recorded. The tray takes it over when the form closes. */
export const SenderNotice = ({ sender }: { sender: Sender }) => {
  const { shownInPlace } = useChronicle().outbox;
  const action = ["recorded", "cancelled"].includes(sender.action?.status.state ?? "") ? undefined : sender.action;
  useLayoutEffect(() => {
    if (!action) return undefined;
    shownInPlace.value = [...shownInPlace.peek(), action.id];
    return () => void (shownInPlace.value = shownInPlace.peek().filter((id) => id !== action.id));
  }, [action?.id]);
  return action ? <ActionNotice action={action} sender={sender} /> : null;
};
