import { ELDEST, THINNEST } from "./character/generations.ts";
import { Condition, Kind } from "./character/profile.ts";
import { Damage, perDamage, perLevel } from "./character/track.ts";
import * as c from "./codec.ts";
import { LIMITS } from "./limits.ts";

export const Name = c.line(LIMITS.name);
const Amount = c.between(1, LIMITS.amount);
export const Figure = c.between(0, LIMITS.amount);
export const SessionNumber = c.between(0, LIMITS.session);
const EntryNumber = c.between(1, Number.MAX_SAFE_INTEGER);
const Label = c.text(LIMITS.name);
const Prose = c.text(LIMITS.note);

export const OUTCOMES = ["dismiss", "torpor", "death", "apply", "upgrade"] as const;
export const Outcome = c.oneOf(...OUTCOMES);
export type Outcome = c.TypeOf<typeof Outcome>;

const onAny = { id: Name, note: Prose, occurredAt: c.isoTime };
const onCharacter = { ...onAny, expectedEntry: c.between(0, Number.MAX_SAFE_INTEGER), forSession: SessionNumber };

const chronicleCommand = <const T extends string, O extends c.Fields>(type: T, optional: O) =>
  c.variant(type, { chronicle: Name }, { ...optional, ...onAny });

const characterCommand = <const T extends string, R extends c.Fields, O extends c.Fields>(
  type: T,
  required: R,
  optional: O,
) => c.variant(type, { chronicle: Name, character: Name, ...required }, { ...optional, ...onCharacter });

const turnFields = { turn: Label, spread: c.boolean, override: c.line(LIMITS.note) };

const profileFields = {
  kind: Kind,
  generation: c.between(ELDEST, THINNEST),
  bloodMax: Figure,
  bloodPerTurn: Figure,
  bloodReserve: Figure,
  npc: c.boolean,
  boxes: c.shape(
    {},
    perLevel(() => c.between(1, LIMITS.boxes)),
  ),
};

/** The damage, healing and blood commands stand twice: addressed to a character, and bare as a correction's `with`. */
const correctable = <const T extends string, R extends c.Fields, O extends c.Fields>(
  type: T,
  required: R,
  optional: O,
) => ({
  addressed: characterCommand(type, required, optional),
  bare: c.shape({ type: c.oneOf(type), ...required }, optional),
});

const damage = correctable("ApplyDamage", { damage: Damage, levels: Amount }, { source: Label, attacker: Label });
const heal = correctable("SpendBloodToHeal", { points: Amount }, turnFields);
const spend = correctable("SpendBlood", { points: Amount, purpose: Name }, turnFields);
const gain = correctable("GainBlood", { points: Amount }, { source: Label });
const recover = correctable(
  "GrantRecovery",
  { damage: Damage, levels: Amount, reason: c.line(LIMITS.note) },
  { blood: Figure },
);

export const Replacement = c.union(damage.bare, heal.bare, spend.bare, gain.bare, recover.bare);
export type Replacement = c.TypeOf<typeof Replacement>;

const chronicleCommands = [
  c.variant("CreateChronicle", { name: Name }, { chronicle: Name, ...onAny }),
  chronicleCommand("SetHouseRules", { aggravatedBloodCost: Figure, wakingBloodCost: Figure }),
  chronicleCommand("StartSession", { number: SessionNumber, title: Label }),
  chronicleCommand("EndSession", {}),
  chronicleCommand("StartNight", { nights: Amount, except: c.list(Name) }),
] as const;

const characterCommands = [
  c.variant(
    "RegisterCharacter",
    { chronicle: Name, name: Name },
    {
      character: Name,
      ...profileFields,
      blood: Figure,
      track: c.shape(
        {},
        perDamage(() => Figure),
      ),
      ...onCharacter,
    },
  ),
  characterCommand("ChangeCharacter", {}, { name: Name, ...profileFields, retired: c.boolean }),
  damage.addressed,
  heal.addressed,
  spend.addressed,
  gain.addressed,
  recover.addressed,
  characterCommand("RuleOnOverflow", { case: EntryNumber, outcome: Outcome }, { reason: Prose }),
  characterCommand("SetCondition", { condition: Condition }, { reason: Prose }),
  characterCommand("IgnorePain", { on: c.boolean }, { reason: Prose }),
  characterCommand("RevertEntry", {}, { entry: EntryNumber, reason: Prose }),
  characterCommand("CorrectEntry", { entry: EntryNumber, with: Replacement }, { reason: Prose }),
] as const;

/** These span streams: the ledger carries them out as character commands. */
const compoundCommands = [
  chronicleCommand("UndoLatest", { reason: Prose }),
  characterCommand("MoveHit", { to: Name }, { entry: EntryNumber, reason: Prose }),
] as const;

export const Command = c.named("Command", c.union(...chronicleCommands, ...characterCommands, ...compoundCommands));
export type Command = c.TypeOf<typeof Command>;

export type ChronicleCommand = c.TypeOf<(typeof chronicleCommands)[number]>;
export type CharacterCommand = c.TypeOf<(typeof characterCommands)[number]>;

export type CommandOf<T extends Command["type"]> = Extract<Command, { type: T }>;
export type ReplacementOf<T extends Replacement["type"]> = Extract<Replacement, { type: T }>;
