import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { applyChronicleEntry, decideChronicle, NO_SEALING, seals } from "../chronicle/chronicle.ts";
import type { ChronicleCommand, Command, CommandOf, GroupMember } from "../commands.ts";
import type { ChronicleEvent } from "../events.ts";
import { idOf } from "../ids.ts";
import { demand, provided, refuse } from "../refusal.ts";
import { fact, type Facts, isNeed, type Planned } from "./facts.ts";
import type { Shared } from "./marks.ts";
import { correctEntry, reinstateEntry, revertEntry } from "./mend.ts";
import { moveHit } from "./move.ts";
import { chargeNight } from "./night.ts";
import { retcon } from "./retcon.ts";
import { type DecidedStep, Draft, type Step } from "./step.ts";
import { transferBlood } from "./transfer.ts";
import { takeBackLatest } from "./undo.ts";

/** Everything that one command does: an action. */
export interface ActionPlan {
  /** The chronicle's own. */
  readonly events: readonly ChronicleEvent[];
  readonly steps: readonly DecidedStep[];
  /** Given for an action that stands between two marks in the chronicle's stream. Any other is a single entry. */
  readonly shared?: Shared;
  /** The action that an undo or a redo takes back. */
  readonly reverses?: string;
  /** Whether the later entries were decided again, as in a retcon. */
  readonly isCarried?: true;
}

const stepsOf = (member: GroupMember, facts: Facts): Planned<readonly Step[]> => {
  switch (member.type) {
    case "RegisterCharacter":
      return E.right([{ order: { ...member, character: idOf(member.character ?? member.name) } }]);
    case "ApplyDamage": {
      const attackerCharacter = member.attacker === undefined ? undefined : facts.goesBy?.(member.attacker);
      return E.right([{ order: attackerCharacter === undefined ? member : { ...member, attackerCharacter } }]);
    }
    case "RevertEntry":
      return revertEntry(member, facts);
    case "CorrectEntry":
      return correctEntry(member, facts);
    case "ReinstateEntry":
      return reinstateEntry(member, facts);
    case "MoveHit":
      return moveHit(member, facts);
    case "TransferBlood":
      return transferBlood(member, facts);
    default:
      return E.right([{ order: member }]);
  }
};

/** Decides every step before any is written, so one refusal refuses them all. */
const decideAll = (steps: readonly Step[], shared: Shared, facts: Facts): Planned<DecidedStep[]> => {
  const draft = new Draft(facts, shared);
  return provided([draft.add(steps)], draft.steps);
};

const onCharacter = (member: GroupMember, facts: Facts): Planned<ActionPlan> => {
  const wanted = stepsOf(member, facts);
  const decided = E.isLeft(wanted) ? wanted : decideAll(wanted.right, {}, facts);
  if (E.isLeft(decided)) return decided;
  const steps = decided.right;
  return E.right({ events: [], steps, shared: steps.length > 1 || "to" in member ? {} : undefined });
};

const together = (
  { commands, note, secret, occurredAt }: CommandOf<"RecordTogether">,
  facts: Facts,
): Planned<ActionPlan> => {
  const shared = { note, secret, occurredAt };
  const draft = new Draft(facts, shared);
  let planned: Planned<unknown> = demand(commands.length > 0, { code: "invalid", reason: "groupSize" });
  for (const [at, member] of commands.entries()) {
    if (E.isLeft(planned)) break;
    planned = pipe(
      stepsOf(member, draft.facts),
      E.flatMap((steps) => draft.add(steps)),
      E.mapLeft((refusal) =>
        isNeed(refusal) ? refusal : { code: refusal.code, reason: "inGroup", place: at + 1, refusal },
      ),
    );
  }
  return E.as(planned, { events: [], steps: draft.steps, shared });
};

const undo = (command: CommandOf<"UndoLatest" | "RedoLatest">, facts: Facts): Planned<ActionPlan> => {
  const shared = { note: command.note, secret: command.secret, occurredAt: command.occurredAt, reason: command.reason };
  // What a player may undo is settled for the action as a whole.
  const draft = new Draft({ ...facts, mendsAny: true }, shared);
  return pipe(
    takeBackLatest(command, draft, facts.mendsAny),
    E.map((reverses) => ({ events: [], steps: draft.steps, shared, reverses })),
  );
};

const onChronicle = (command: ChronicleCommand, facts: Facts): Planned<ActionPlan> =>
  pipe(
    seals(command, facts.chronicle) ? fact(facts, "sealing") : E.right(NO_SEALING),
    E.flatMap((sealing) => decideChronicle(command, facts.chronicle, sealing)),
    E.flatMap((events): Planned<ActionPlan> => {
      const night = command.type === "StartNight" && applyChronicleEntry(facts.chronicle, events).unfinishedNight;
      if (!night) return E.right({ events, steps: [] });
      const shared = { occurredAt: command.occurredAt };
      return pipe(
        chargeNight(night, facts),
        E.flatMap((steps) => decideAll(steps, shared, facts)),
        E.map((steps) => ({ events, steps, shared })),
      );
    }),
  );

/** What a command would do, or why it cannot, or a fact that it needs first. Characters are named by their ids. */
export const planAction = (command: Command, facts: Facts): Planned<ActionPlan> => {
  if (facts.chronicle.closed && command.type !== "ReopenChronicle" && command.type !== "CreateChronicle")
    return refuse({ code: "not-allowed", reason: "closed" });
  switch (command.type) {
    case "CreateChronicle":
    case "CloseChronicle":
    case "ReopenChronicle":
    case "SetHouseRules":
    case "StartSession":
    case "EndSession":
    case "StartNight":
    case "SetTurn":
      return onChronicle(command, facts);
    case "UndoLatest":
    case "RedoLatest":
      return undo(command, facts);
    case "Retcon":
      return retcon(command, facts);
    case "RecordTogether":
      return together(command, facts);
    default: {
      const { chronicle, id, ...member } = command;
      return onCharacter(member, facts);
    }
  }
};

const MENDS = new Set<Command["type"]>(["RevertEntry", "CorrectEntry", "ReinstateEntry", "Retcon"]);

/** Whether a command's action is sure to be one entry on the character that it names, decided from that sheet alone. */
export const isOrdinary = (command: Command): boolean =>
  command.type === "RegisterCharacter" || ("character" in command && !("to" in command) && !MENDS.has(command.type));
