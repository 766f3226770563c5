// `vitae-ledger/domain`: the pure rules. What stands here is public for good.

import type { DecisionContext } from "./character/context.ts";
import { characterDecider } from "./character/decider.ts";
import type { Character } from "./character/state.ts";
import { type Chronicle, chronicleDecider, NO_SEALING } from "./chronicle/chronicle.ts";
import { CharacterCommand, ChronicleCommand, Command, isOfKind } from "./commands.ts";
import type { CharacterEvent, ChronicleEvent } from "./events.ts";
import { type Decision, decode, refuse } from "./refusal.ts";

export const decodeCommand = (input: unknown): Decision<Command> => decode(Command, input);

const needsPlan = ({ type }: Command): Decision<never> => refuse({ code: "invalid", reason: "needsPlan", type });

/** The events of one entry on one character. The aggregate reads no address. */
export const decide = (command: Command, character: Character, context: DecisionContext): Decision<CharacterEvent[]> =>
  isOfKind(CharacterCommand, command)
    ? characterDecider.decide({ ...command, character: "" }, character, context)
    : needsPlan(command);

/** The events of one entry on the chronicle. */
export const decideChronicle = (
  command: Command,
  chronicle: Chronicle,
  sealing = NO_SEALING,
): Decision<ChronicleEvent[]> =>
  isOfKind(ChronicleCommand, command) ? chronicleDecider.decide(command, chronicle, sealing) : needsPlan(command);

export { planOn } from "./actions/fact-source.ts";
export { ChronicleInMemory } from "./actions/in-memory.ts";
export { type ActionPlan, planAction } from "./actions/plan.ts";
export { effectsOf } from "./history/effects.ts";
export { type EntryStatus, evolveLineage, statusesInMemory, statusOf } from "./history/lineage.ts";
export { applyEntry, type Character, evolve, UNREGISTERED } from "./character/state.ts";
export { applyChronicleEntry, type Chronicle, DEFAULT_HOUSE_RULES, UNCREATED } from "./chronicle/chronicle.ts";
export type { CharacterCommand, ChronicleCommand, Command } from "./commands.ts";
export type { CharacterEvent, ChronicleEvent, HouseRules } from "./events.ts";
export { idOf } from "./ids.ts";
export type { Decision, Refusal } from "./refusal.ts";
export { type Sheet, sheetOf } from "./character/sheet.ts";
export type { PastEntry, DecisionContext } from "./character/context.ts";
export { type DicePool, dicePool, exchange, type Worksheet } from "./table-aids.ts";
export type { Damage, Level } from "./character/track.ts";
