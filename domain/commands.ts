import { ELDEST, THINNEST } from "./character/generations.ts";
import { Condition, Kind } from "./character/profile.ts";
import { Damage, perDamage, perLevel } from "./character/track.ts";
import * as c from "./codec.ts";
import { CharacterEvent, EntryRef, Outcome } from "./events.ts";
import { LIMITS } from "./limits.ts";
import { Meta } from "./meta.ts";

export const Name = c.line(LIMITS.name);
const Amount = c.between(1, LIMITS.amount);
export const Figure = c.between(0, LIMITS.amount);
export const SessionNumber = c.between(0, LIMITS.session);
const EntryNumber = c.between(1, Number.MAX_SAFE_INTEGER);
const Label = c.secret("text", c.text(LIMITS.name));
const Prose = c.secret("text", c.text(LIMITS.note));
const typedLine = (maxLength: number) => c.secret("text", c.line(maxLength));
/** A character other than the one whose entry it is. */
const Other = c.secret("character", Name);

export { EntryRef, Outcome, OUTCOMES } from "./events.ts";

/** Which half of a transfer an order is: each names the entry that the other makes. */
const halfFields = { givenTo: EntryRef, takenFrom: EntryRef };
export type Half = Partial<Record<keyof typeof halfFields, EntryRef>>;

const remarks = { note: Prose, secret: c.secret("private", Prose), occurredAt: c.isoTime, meta: Meta };
const onCharacter = { ...remarks, expectedEntry: c.between(0, Number.MAX_SAFE_INTEGER), forSession: SessionNumber };

/** An entry to stand just after: a character's or, without one, the chronicle's own. */
export const Anchor = c.shape({ entry: c.integer }, { character: c.characterId });
export type Anchor = c.TypeOf<typeof Anchor>;

/** A retcon's step is not decided on today's sheet. It brings the events that its command gives at its place in the past. */
const carried = { carried: c.shape({ events: c.list(CharacterEvent) }, { after: Anchor }) };

const chronicleCommand = <const T extends string, O extends c.Fields>(type: T, optional: O) =>
  c.variant(type, { chronicle: Name }, { ...optional, id: Name, ...remarks });

/**
 * A command on a character, in each of its forms: `sent` by itself, a `member` of a group, `bare` as a correction's
 * `with`, and an `order` as the aggregate gets it, with the `internal` fields that only a plan may add.
 */
const characterCommand = <const T extends string, R extends c.Fields, O extends c.Fields, I extends c.Fields>(
  type: T,
  required: R,
  optional: O,
  internal: I,
) => {
  const tag = { type: c.oneOf(type) };
  return {
    sent: c.variant(type, { chronicle: Name, character: Name, ...required }, { ...optional, id: Name, ...onCharacter }),
    member: c.shape({ ...tag, character: Other, ...required }, { ...optional, ...onCharacter }),
    bare: c.shape({ ...tag, ...required }, optional),
    order: c.shape({ ...tag, character: Name, ...required }, { ...optional, ...onCharacter, ...carried, ...internal }),
  };
};

const turnFields = { turn: Label, spread: c.boolean, override: typedLine(LIMITS.note) };

const profileFields = {
  kind: Kind,
  generation: c.between(ELDEST, THINNEST),
  bloodMax: Figure,
  bloodPerTurn: Figure,
  bloodReserve: Figure,
  npc: c.boolean,
  /** Whether players have rough sight of an NPC. */
  seen: c.boolean,
  /** Null for none. */
  willpower: c.nullable(c.between(1, LIMITS.willpower)),
  boxes: c.shape(
    {},
    perLevel((level) => c.between(level === "incapacitated" ? 1 : 0, LIMITS.boxes)),
  ),
};

const openingFields = {
  ...profileFields,
  blood: Figure,
  track: c.shape(
    {},
    perDamage(() => Figure),
  ),
};
const registerFields = { ...openingFields, ...onCharacter };

/** The one command that may leave its character's id to be made from a name. */
const register = {
  sent: c.variant(
    "RegisterCharacter",
    { chronicle: Name, name: Name },
    { character: Name, id: Name, ...registerFields },
  ),
  member: c.shape({ type: c.oneOf("RegisterCharacter"), name: Name }, { character: Other, ...registerFields }),
  order: c.shape({ type: c.oneOf("RegisterCharacter"), name: Name, character: Name }, registerFields),
  bare: c.shape({ type: c.oneOf("RegisterCharacter") }, { name: Name, ...openingFields }),
};

const correctable = [
  characterCommand(
    "ApplyDamage",
    { damage: Damage, levels: Amount },
    { source: Label, attacker: Label, turn: Label },
    { movedFrom: EntryRef, attackerCharacter: Other },
  ),
  characterCommand("SpendBloodToHeal", { points: Amount }, turnFields, {}),
  characterCommand("SpendBlood", { points: Amount, purpose: typedLine(LIMITS.name) }, turnFields, {}),
  characterCommand("GainBlood", { points: Amount }, { source: Label }, {}),
  characterCommand(
    "GrantRecovery",
    { damage: Damage, levels: Amount, reason: typedLine(LIMITS.note) },
    { blood: Figure },
    {},
  ),
  characterCommand("LoseBlood", { points: Amount, reason: typedLine(LIMITS.note) }, {}, {}),
  characterCommand("SpendWillpower", { points: Amount }, { purpose: Label }, {}),
  characterCommand("RegainWillpower", { points: Amount }, { purpose: Label }, {}),
] as const;

const transferFields = { harm: Figure, source: Label };
const transfer = {
  ...characterCommand("TransferBlood", { to: Other, points: Amount }, transferFields, {}),
  bare: characterCommand("TransferBlood", { points: Amount }, { to: Other, ...transferFields }, {}).bare,
  order: characterCommand("TransferBlood", { points: Amount }, transferFields, halfFields).order,
};

/** What a correction may put in an entry's place. A transfer may leave out its `to`, which a correction cannot change. */
export const Correction = c.union(...[...correctable, transfer].map(({ bare }) => bare));
export type Correction = c.TypeOf<typeof Correction>;

/** Those that need only a character to be a whole command. */
export type Replacement = Exclude<Correction, { type: "TransferBlood" }>;

/** Each of these is one entry on one character, and mends none. */
const deeds = [
  register,
  characterCommand("ChangeCharacter", {}, { name: Name, ...profileFields, retired: c.boolean, spill: c.boolean }, {}),
  ...correctable,
  {
    ...characterCommand("RuleOnOverflow", { case: EntryNumber, outcome: Outcome }, { reason: Prose }, {}),
    bare: characterCommand("RuleOnOverflow", { outcome: Outcome }, { case: EntryNumber, reason: Prose }, {}).bare,
  },
  characterCommand("SetCondition", { condition: Condition }, { reason: Prose }, {}),
  characterCommand("IgnorePain", { on: c.boolean }, { reason: Prose }, {}),
  characterCommand(
    "SetStatus",
    { status: typedLine(LIMITS.status), on: c.boolean },
    { turns: Amount, reason: Prose },
    {},
  ),
] as const;

/** What a what-if may put in an entry's place, or after it. What it leaves unsaid is that entry's. */
export const Supposed = c.named("Supposed", c.union(...[...deeds, transfer].map(({ bare }) => bare)));
export type Supposed = c.TypeOf<typeof Supposed>;

const waking = characterCommand("PayWakingCost", { night: c.integer, due: c.integer }, { hunting: c.boolean }, {});

/** What any entry that stands was asked to do. */
export const Asked = c.union(...[...deeds, transfer, waking].map(({ bare }) => bare));
export type Asked = c.TypeOf<typeof Asked>;

const correctionFields = { reason: Prose, keep: c.boolean };

/** Each of these is one entry on one character. */
const onOne = [
  ...deeds,
  characterCommand("RevertEntry", {}, { entry: EntryNumber, reason: Prose }, { movedTo: Other, returned: c.boolean }),
  {
    ...characterCommand("CorrectEntry", { entry: EntryNumber, with: Correction }, correctionFields, {}),
    order: characterCommand("CorrectEntry", { entry: EntryNumber, with: Asked }, correctionFields, halfFields).order,
  },
  // `instead` is an entry taken back by the same entry, as when a correction is undone.
  characterCommand("ReinstateEntry", {}, { entry: EntryNumber, reason: Prose }, { instead: EntryNumber }),
] as const;

/** A plan turns each of these into orders for two characters. */
const onTwo = [
  characterCommand("MoveHit", { to: Other }, { entry: EntryNumber, reason: Prose }, {}),
  transfer,
] as const;

/** What the character aggregate decides: one entry's worth. `character` is an id. */
export const StepCommand = c.union(...onOne.map(({ order }) => order), transfer.order, waking.order);
export type StepCommand = c.TypeOf<typeof StepCommand>;

export const GroupMember = c.named("GroupMember", c.union(...[...onOne, ...onTwo].map(({ member }) => member)));
export type GroupMember = c.TypeOf<typeof GroupMember>;

const Marker = c.nullable(c.between(0, LIMITS.turn));

const chronicleCommands = [
  c.variant("CreateChronicle", { name: Name }, { chronicle: Name, id: Name, ...remarks }),
  chronicleCommand("SetHouseRules", { aggravatedBloodCost: Figure, wakingBloodCost: Figure, privateSheets: c.boolean }),
  chronicleCommand("StartSession", { number: SessionNumber, title: Label }),
  chronicleCommand("EndSession", {}),
  chronicleCommand("CloseChronicle", {}),
  chronicleCommand("ReopenChronicle", {}),
  chronicleCommand("StartNight", { nights: Amount, except: c.list(Other), hunting: c.boolean }),
  c.variant(
    "SetTurn",
    { chronicle: Name, turn: Marker },
    { expectedTurn: Marker, title: Label, sameFight: c.boolean, id: Name, ...remarks },
  ),
] as const;

/** It takes `with` or `without`. A forgotten entry goes in `after` the one named or, with none, at the end of `forSession`. */
export const supposingFields = {
  entry: EntryNumber,
  with: Supposed,
  without: c.boolean,
  after: c.boolean,
  forSession: SessionNumber,
  until: c.secret("private", Name),
};

const actionCommands = [
  c.variant(
    "Retcon",
    { chronicle: Name, character: Name },
    { ...supposingFields, mended: c.oneOf(true), reason: Prose, expectedAction: Name, id: Name, ...onCharacter },
  ),
  chronicleCommand("UndoLatest", { reason: Prose, expectedAction: Name, mine: c.boolean }),
  chronicleCommand("RedoLatest", { reason: Prose, expectedAction: Name }),
  c.variant(
    "RecordTogether",
    { chronicle: Name, commands: c.list(GroupMember, LIMITS.group) },
    { id: Name, ...remarks },
  ),
] as const;

export const Command = c.named(
  "Command",
  c.union(...chronicleCommands, ...[...onOne, ...onTwo].map(({ sent }) => sent), ...actionCommands),
);
export type Command = c.TypeOf<typeof Command>;

export const ChronicleCommand = c.union(...chronicleCommands);
export type ChronicleCommand = c.TypeOf<typeof ChronicleCommand>;

export const CharacterCommand = c.union(...onOne.map(({ sent }) => sent));
export type CharacterCommand = c.TypeOf<typeof CharacterCommand>;

export type CommandOf<T extends Command["type"]> = Extract<Command, { type: T }>;
export type StepCommandOf<T extends StepCommand["type"]> = Extract<StepCommand, { type: T }>;
export type ReplacementOf<T extends Correction["type"]> = Extract<Correction, { type: T }>;

const typesOf = ({ oneOf = [] }: c.Schema): string[] =>
  oneOf.flatMap(({ properties }) => properties?.type?.enum?.map(String) ?? []);

export const isOfKind = <Kind extends Command>(kind: c.Codec<Kind>, command: Command): command is Kind =>
  typesOf(kind.schema).includes(command.type);

export const COMMAND_TYPES = typesOf(Command.schema);

export const CHRONICLE_TYPES = typesOf(ChronicleCommand.schema);

/** The types that a character's entries have in the audit. */
export const STEP_TYPES = typesOf(StepCommand.schema);
