import * as E from "fp-ts/lib/Either.js";
import { definedIn } from "../../domain/actions/asked.ts";
import type { ChronicleInMemory } from "../../domain/actions/in-memory.ts";
import { keeping } from "../../domain/corrections.ts";
import { Command, Correction, StepCommand, type Supposed } from "../../domain/commands.ts";
import { type Decision, refuse } from "../../domain/refusal.ts";
import type { RecordedAction, RecordedEntry } from "../../projections/queries/recorded.ts";
import { decideAgain } from "./rerun.ts";

// Singles out the one command that a what-if changes, from an action that may hold many.

/** An action in three parts. `before` stays as it was recorded, and `after` is decided again. */
interface Parts {
  readonly before: readonly RecordedAction[];
  readonly target: RecordedAction;
  readonly after: readonly RecordedAction[];
}

/** Takes the course past the members of a group that come before an entry. How many entries each made, only its plan says. */
export const memberWith = (
  rerun: ChronicleInMemory,
  action: RecordedAction,
  entry: RecordedEntry,
): Omit<Parts, "before"> => {
  const group = action.command;
  if (group?.type !== "RecordTogether") return { target: action, after: [] };
  let left = action.entries;
  for (const [at, member] of group.commands.entries()) {
    const command = { ...member, chronicle: group.chronicle };
    const alone = { ...action, type: member.type, command, own: [], entries: left };
    const decision = decideAgain(rerun, alone);
    if (E.isLeft(decision)) break;
    const target = { ...alone, entries: left.slice(0, decision.right.steps.length) };
    left = left.slice(target.entries.length);
    if (target.entries.includes(entry)) {
      const commands = group.commands.slice(at + 1);
      const rest = { ...action, command: commands.length > 0 ? { ...group, commands } : undefined, entries: left };
      return { target, after: [rest] };
    }
    rerun.record(target);
  }
  return { target: { ...action, command: undefined, entries: left }, after: [] };
};

/** Each entry by itself, after whatever the action did to the chronicle. */
export const pieceWith = (action: RecordedAction, entry: RecordedEntry): Parts => {
  const piece = (...entries: RecordedEntry[]): RecordedAction => ({ ...action, command: undefined, own: [], entries });
  const at = action.entries.indexOf(entry);
  return {
    before: [{ ...piece(), own: action.own, entries: action.entries.slice(0, at) }],
    target: piece(entry),
    after: action.entries.slice(at + 1).map((later) => piece(later)),
  };
};

/** Whether a change to one entry is a change to the command that made it. One charge of a night is not the night. */
export const changesWhole = ({ command, own, entries }: RecordedAction, replacement?: Supposed): boolean =>
  command !== undefined &&
  own.flat().length === 0 &&
  (!replacement || entries.length === 1 || command.type === "CorrectEntry" || command.type === replacement.type);

/** The same command with other figures, or another in its place. What the replacement leaves unsaid is as it was. */
const replacedIn = (asked: Command | StepCommand, replacement: Supposed, entry: RecordedEntry): object => {
  // The taker's half of a transfer knows nothing of the harm. The command does.
  const kept = definedIn(
    replacement.type === "TransferBlood" || !Correction.is(replacement)
      ? replacement
      : { ...keeping(replacement, entry.events), attackerCharacter: undefined },
  );
  const over = (old: { type: string }): object => (old.type === replacement.type ? { ...old, ...kept } : kept);
  if (asked.type === "CorrectEntry") return { ...asked, with: over(asked.with), carried: undefined };
  const address = { character: entry.character, forSession: entry.order.forSession };
  return {
    ...address,
    ...("chronicle" in asked && { chronicle: asked.chronicle }),
    ...over(asked),
    carried: undefined,
  };
};

export const replaced = (
  target: RecordedAction,
  entry: RecordedEntry,
  replacement: Supposed,
): Decision<RecordedAction> => {
  const asked = replacedIn(target.command ?? entry.order, replacement, entry);
  if (target.command && Command.is(asked)) return E.right({ ...target, command: asked });
  if (!target.command && StepCommand.is(asked)) return E.right({ ...target, entries: [{ ...entry, order: asked }] });
  return refuse({ code: "invalid", reason: "cannotStandIn", type: replacement.type });
};
