import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { sight } from "../../wording/sight.ts";
import { forms } from "../../wording/web/forms.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { TextField } from "../kit/fields.tsx";
import { type Bound, Fold, Form, given, useForm } from "../kit/form.tsx";
import { SenderNotice } from "../outbox/action-notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useSender } from "../state/sender.ts";
import { SheetLine } from "../table/vitals.tsx";
import { Preview } from "./preview.tsx";

/** These are never meant twice in a row, so a form that is opened again shows the one that is on its way. */
const ONE_AT_A_TIME: readonly Command["type"][] = ["StartNight", "StartSession", "EndSession"];

interface CommandFormProps {
  /** Null while the form lacks something. */
  readonly command: Command | null;
  /** By default "Record". */
  readonly submit?: string;
  readonly previewed?: boolean;
  readonly onAccepted?: (answer: Accepted) => void;
  readonly children?: ComponentChildren;
}

/** A form that sends one command. A refusal shows in place, for as long as the form still says what was refused. */
export const CommandForm = ({ command, submit, previewed, onAccepted, children }: CommandFormProps) => {
  const { outbox } = useChronicle();
  const twin = outbox.pending.value.find(
    ({ command: { type } }) => type === command?.type && ONE_AT_A_TIME.includes(type),
  );
  const sender = useSender(onAccepted, twin);
  const submitted = useRef("");
  const isRefused = sender.action?.status.state === "refused" && submitted.current === JSON.stringify(command);
  const send = (): void => {
    if (!command || sender.busy) return;
    submitted.current = JSON.stringify(command);
    sender.send(command);
  };
  return (
    <Form onSubmit={send}>
      {children}
      {isRefused || sender.busy ? <SenderNotice sender={sender} /> : previewed && <Preview command={command} />}
      <Button once look="primary" disabled={sender.busy}>
        {submit ?? t(forms.record)}
      </Button>
    </Form>
  );
};

export const SecretField = (bound: Bound<string>) => (
  <TextField label={t(sight.secret)} placeholder={t(sight.secretHint)} {...bound} />
);

/** A dialog that is one such form, and closes once it is accepted. Given a `sheet`, it shows that and what would become of it. */
export const CommandDialog = ({
  title,
  sheet,
  command,
  children,
  ...form
}: CommandFormProps & { title: string; sheet?: Sheet }) => {
  const { close, runsTheGame } = useChronicle();
  const [{ secret }, bind] = useForm({ secret: "" });
  return (
    <Dialog title={title} onClose={close}>
      {sheet && <SheetLine sheet={sheet} />}
      <CommandForm
        previewed={sheet !== undefined}
        onAccepted={close}
        command={command && { ...command, secret: given(secret) }}
        {...form}
      >
        {children}
        {runsTheGame && (
          <Fold title={t(sight.secret)}>
            <SecretField {...bind("secret")} />
          </Fold>
        )}
      </CommandForm>
    </Dialog>
  );
};

/** An optional reason, which says so if players will read it. */
export const ReasonField = ({ sheet, ...bound }: Bound<string> & { sheet: Sheet }) => (
  <TextField label={t(forms.reason)} placeholder={t(sheet.npc ? forms.optional : forms.optionalPublic)} {...bound} />
);
