import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { Button } from "../kit/button.tsx";
import { Form } from "../kit/form.tsx";
import { SenderNotice } from "../outbox/action-notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useSender } from "../state/sender.ts";
import { Preview } from "./preview.tsx";

/** These are never meant twice in a row, so a form that is opened again shows the one that is on its way. */
const ONE_AT_A_TIME: readonly Command["type"][] = ["StartNight", "StartSession", "EndSession"];

interface CommandFormProps {
  /** Null while the form lacks something. */
  readonly command: Command | null;
  readonly submit: string;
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
        {submit}
      </Button>
    </Form>
  );
};
