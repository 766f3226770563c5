import type { CommandOf } from "../../domain/commands.ts";
import type { ChronicleSummary } from "../../projections/chronicles.ts";
import type { Outbox } from "../outbox/outbox.ts";

/** Only the Storyteller moves it. Each move is refused if the marker is not where this page had it. */
export interface Turn {
  /** Null outside a fight. */
  readonly number: number | null;
  /** Within the fight. Null ends it. */
  readonly set: (number: number | null) => void;
  readonly startFight: () => void;
}

/** The table's turn marker, or where this browser's outbox is about to put it. */
export const turnOf = ({ chronicle, turn }: ChronicleSummary, outbox: Outbox): Turn => {
  const queued = outbox.pending.value.map(({ command }) => command).findLast((command) => command.type === "SetTurn");
  const number = queued ? queued.turn : turn;
  const send = (move: Pick<CommandOf<"SetTurn">, "turn" | "sameFight">): void =>
    void outbox.send({ type: "SetTurn", chronicle, ...move, expectedTurn: number });
  return {
    number,
    set: (next) => send({ turn: next, ...(next === 1 && { sameFight: true }) }),
    startFight: () => send({ turn: 1 }),
  };
};
