import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { type Action, isPending } from "../outbox/outbox.ts";
import { useChronicle } from "./chronicle-context.ts";

export interface Sender {
  /** Does nothing while the last action is on its way. If that was refused, this one takes its place. */
  readonly send: (command: Command) => void;
  readonly busy: boolean;
  /** The form's latest action. */
  readonly action?: Action;
}

/**
 * A form's view of the outbox. `onAccepted` runs only if the form is still on screen: the action goes on without it.
 * It may follow an `adopted` action that was made elsewhere. A control that waits for nothing calls `outbox.send` itself.
 */
export const useSender = (onAccepted?: (answer: Accepted) => void, adopted?: Action): Sender => {
  const { outbox } = useChronicle();
  const [, redraw] = useState<string>();
  // Read at the moment of a tap, since two may come before the next drawing.
  const id = useRef<string | undefined>(undefined);
  if (adopted) id.current = adopted.id;
  const latest = (): Action | undefined => outbox.actions.value.find((each) => each.id === id.current);
  const action = latest();

  const answer = action?.status.state === "recorded" ? action.status.answer : undefined;
  useLayoutEffect(() => {
    if (answer) onAccepted?.(answer);
  }, [answer?.id]);

  return {
    action,
    busy: action !== undefined && isPending(action),
    send: (command) => {
      const last = latest();
      if (last && isPending(last)) return;
      if (last?.status.state === "refused") outbox.dismiss(last.id);
      redraw((id.current = outbox.send(command)));
    },
  };
};
