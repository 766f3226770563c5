import { Command } from "../../domain/commands.ts";
import { findEvent } from "../../domain/events.ts";
import type { RecordedAction, RecordedEntry } from "../../projections/queries/recorded.ts";

/** A command to send, and the recorded entries that it should make again. Some entries have none. */
interface ScriptLine {
  readonly seq: number;
  readonly command: Command | undefined;
  readonly entries: readonly RecordedEntry[];
}

/** A script names none, but a command must. */
const chronicle = "any";

const FIELDS = new Map(Command.schema.oneOf?.map(({ title, properties = {} }) => [title, properties]));

/** One entry of a larger action, as the nearest command that can be sent by itself. */
const sendable = ({ order, events }: RecordedEntry): Command | undefined => {
  const paid = findEvent(events, "WakingPaid") ?? (order.type === "TransferBlood" && findEvent(events, "BloodLost"));
  const fields = Object.entries(order).filter(([field]) => field in (FIELDS.get(order.type) ?? {}));
  const asked: unknown =
    paid && order.type !== "ReinstateEntry"
      ? { type: "LoseBlood", chronicle, character: order.character, points: paid.points, reason: order.type }
      : { ...Object.fromEntries(fields), chronicle };
  return Command.is(asked) ? asked : undefined;
};

/** An action that no command could make again goes entry by entry, and so does whatever takes it back. */
export function* linesOf(actions: readonly RecordedAction[], endedSeq: number | null): Generator<ScriptLine> {
  const inPieces = new Set<string | undefined>();
  for (const { seq, action, command, reverses, own, entries } of actions) {
    if (command && !inPieces.has(reverses) && !findEvent(own.flat(), "NightResumed")) {
      // The start of the next session may be what ended this one.
      const isNext = seq === endedSeq && command.type !== "EndSession";
      yield { seq, command: isNext ? { type: "EndSession", chronicle } : command, entries };
    } else {
      inPieces.add(action);
      for (const entry of entries) yield { seq, command: sendable(entry), entries: [entry] };
    }
  }
}
