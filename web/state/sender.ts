import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import type { Command } from "../../domain/commands.ts";
import { identified, send } from "../client/commands.ts";
import { type Problem, problemOf } from "../client/request.ts";
import { useChronicle } from "./chronicle-context.ts";

export interface Refusal {
  readonly problem: Problem;
  /** With the id that it was sent under. */
  readonly command: Command;
}

export interface Sender {
  /** Resolves to nothing when the command is refused. A command that has an id is sent again under it. */
  readonly send: (command: Command) => Promise<Accepted | undefined>;
  readonly busy: boolean;
  readonly refusal?: Refusal;
  readonly accepted?: Accepted;
  readonly clear: () => void;
}

/** Sends commands for one part of the page, and holds the last outcome for it to show. */
export const useSender = (onAccepted?: (answer: Accepted) => void): Sender => {
  const { take } = useChronicle();
  const [state, setState] = useState<Pick<Sender, "busy" | "refusal" | "accepted">>({ busy: false });
  return {
    ...state,
    clear: () => setState({ busy: false }),
    send: async (given) => {
      const command = given.id === undefined ? identified(given) : given;
      setState({ busy: true });
      try {
        const accepted = await send(command);
        take(accepted);
        setState({ busy: false, accepted });
        onAccepted?.(accepted);
        return accepted;
      } catch (error) {
        setState({ busy: false, refusal: { problem: problemOf(error), command } });
        return undefined;
      }
    },
  };
};

export const PageSenderContext = createContext<Sender | null>(null);

/** The sender for controls outside any form. Its outcomes show in the undo bar. */
export const usePageSender = (): Sender => {
  const sender = useContext(PageSenderContext);
  if (!sender) throw new Error("This control belongs inside a chronicle.");
  return sender;
};
