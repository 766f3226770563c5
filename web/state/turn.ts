import type { ChronicleSummary } from "../../projections/chronicles.ts";
import type { Outbox } from "../outbox/outbox.ts";

export interface Turn {
  readonly number: number;
  /** What a blood spend carries, so that everyone's spends in one turn add up together. */
  readonly label: string;
  /** The Storyteller's alone. Null ends the fight, and the next begins at turn 1. */
  readonly set: (number: number | null) => void;
}

/** The table's turn marker, or where this browser's outbox is about to put it, since later spends arrive after that. */
export const turnOf = ({ chronicle, turn }: ChronicleSummary, outbox: Outbox): Turn => {
  const queued = outbox.pending.value.map(({ command }) => command).findLast((command) => command.type === "SetTurn");
  const number = (queued ? queued.turn : turn) ?? 1;
  return { number, label: String(number), set: (next) => void outbox.send({ type: "SetTurn", chronicle, turn: next }) };
};
