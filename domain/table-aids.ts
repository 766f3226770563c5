import { Kind } from "./character/profile.ts";
import type { Sheet } from "./character/sheet.ts";
import { Damage } from "./character/track.ts";
import { between, boolean, integer, list, named, nullable, oneOf, shape, string, type TypeOf } from "./codec.ts";
import { Figure, Name } from "./commands.ts";
import { LIMITS } from "./limits.ts";

// Two calculators for the table's own arithmetic. They roll nothing and write nothing.

export const Modifier = shape({ name: Name, dice: between(-LIMITS.amount, LIMITS.amount) });

interface DicePoolInput {
  readonly base: number;
  readonly modifiers?: readonly TypeOf<typeof Modifier>[];
  /** Whether to add the character's effective penalty. */
  readonly penalty?: boolean;
}

export const DicePool = named(
  "DicePool",
  shape({
    base: integer,
    modifiers: list(shape({ name: string, dice: integer })),
    /** Null unless it was asked for. */
    penalty: nullable(integer),
    canAct: boolean,
    /** Null for a character who cannot act. */
    dice: nullable(integer),
  }),
);
export type DicePool = TypeOf<typeof DicePool>;

export const dicePool = (input: DicePoolInput, sheet?: Pick<Sheet, "effectivePenalty" | "canAct">): DicePool => {
  const { base, modifiers = [] } = input;
  const penalty = input.penalty && sheet ? sheet.effectivePenalty : null;
  const canAct = sheet?.canAct ?? true;
  const total = modifiers.reduce((sum, { dice }) => sum + dice, base + (penalty ?? 0));
  return { base, modifiers, penalty, canAct, dice: canAct ? Math.max(0, total) : null };
};

/** The successes that the table rolled. `damageRolled` may wait until the attack is known to land. */
export const exchangeFields = {
  required: { damage: Damage, attack: Figure },
  optional: { defence: Figure, damageRolled: Figure, soak: Figure, weaponDice: Figure, halve: boolean, kind: Kind },
};
export const ExchangeInput = shape(exchangeFields.required, exchangeFields.optional);
export type ExchangeInput = TypeOf<typeof ExchangeInput>;

const SoakPool = oneOf("none", "stamina", "fortitude", "stamina+fortitude", "storyteller");
export type SoakPool = TypeOf<typeof SoakPool>;

const INNATE_SOAK: Readonly<Record<Kind, Record<Damage, SoakPool>>> = {
  mortal: { bashing: "stamina", lethal: "none", aggravated: "none" },
  vampire: { bashing: "stamina+fortitude", lethal: "stamina+fortitude", aggravated: "fortitude" },
  ghoul: { bashing: "storyteller", lethal: "storyteller", aggravated: "storyteller" },
};

export const worksheetFields = {
  damage: Damage,
  attack: integer,
  defence: integer,
  netAttack: integer,
  /** The weapon's dice as given: extra attack successes add none. */
  weaponDice: nullable(integer),
  damageRolled: integer,
  soak: integer,
  innateSoak: SoakPool,
  afterSoak: integer,
  halved: boolean,
  levels: integer,
};
export const Worksheet = shape(worksheetFields);
export type Worksheet = TypeOf<typeof Worksheet>;

export const exchange = (input: ExchangeInput): Worksheet => {
  const { damage, attack, defence = 0, damageRolled = 0, soak = 0, kind = "vampire" } = input;
  const netAttack = Math.max(0, attack - defence);
  const afterSoak = netAttack === 0 ? 0 : Math.max(0, damageRolled - soak);
  const halved = input.halve === true && kind === "vampire" && damage === "bashing";
  return {
    damage,
    attack,
    defence,
    netAttack,
    weaponDice: input.weaponDice ?? null,
    damageRolled,
    soak,
    innateSoak: INNATE_SOAK[kind][damage],
    afterSoak,
    halved,
    levels: halved ? Math.floor(afterSoak / 2) : afterSoak,
  };
};
