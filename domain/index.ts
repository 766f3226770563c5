// `vitae-ledger/domain`: the pure rules. What stands here is public for good.

import { Command } from "./commands.ts";
import { type Decision, decode } from "./refusal.ts";

export const decodeCommand = (input: unknown): Decision<Command> => decode(Command, input);

export { applyEntry, type Character, evolve, UNREGISTERED } from "./character/state.ts";
export {
  applyChronicleEntry,
  type Chronicle,
  decideChronicle,
  DEFAULT_HOUSE_RULES,
  UNCREATED,
} from "./chronicle/chronicle.ts";
export type { CharacterCommand, ChronicleCommand, Command } from "./commands.ts";
export type { CharacterEvent, ChronicleEvent, HouseRules } from "./events.ts";
export { decide } from "./character/decider.ts";
export { idOf } from "./ids.ts";
export type { Decision, Refusal } from "./refusal.ts";
export { type Sheet, sheetOf } from "./character/sheet.ts";
export type { PastEntry, DecisionContext } from "./character/context.ts";
export { type DicePool, dicePool, exchange, type Worksheet } from "./table-aids.ts";
export type { Damage, Level } from "./character/track.ts";
