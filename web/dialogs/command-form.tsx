import type { ComponentChildren } from "preact";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { Button } from "../kit/button.tsx";
import { Form } from "../kit/form.tsx";
import { useSender } from "../state/sender.ts";
import { Preview } from "./preview.tsx";
import { RefusalNotice } from "./refusal.tsx";

interface CommandFormProps {
  /** Null while the form lacks something. */
  readonly command: Command | null;
  readonly submit: string;
  readonly previewed?: boolean;
  readonly onAccepted?: (answer: Accepted) => void;
  readonly children?: ComponentChildren;
}

/** A form that sends one command, and shows its refusal in place. */
export const CommandForm = ({ command, submit, previewed, onAccepted, children }: CommandFormProps) => {
  const sender = useSender(onAccepted);
  return (
    <Form onSubmit={() => void (command && sender.send(command))}>
      {children}
      {previewed && !sender.refusal && <Preview command={command} />}
      <RefusalNotice sender={sender} />
      <Button look="primary" disabled={sender.busy}>
        {submit}
      </Button>
    </Form>
  );
};
