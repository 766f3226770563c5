import fc from "fast-check";
import { DAMAGES } from "../../domain/character/track.ts";
import { OUTCOMES } from "../../domain/commands.ts";

// Commands without their address. Each one decodes, and the numbers are small so that many are accepted.

const between = (min: number, max: number) => fc.integer({ min, max });
const damage = fc.constantFrom(...DAMAGES);
const entry = fc.oneof(between(1, 6), between(2, 16));

const fields = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });

const command = (type: string, required, optional = {}) => fields({ type: fc.constant(type), ...required }, optional);

const turnFields = fc.oneof(
  fields({}, { turn: fc.constantFrom("1", "2") }),
  fields({ spread: fc.boolean() }, { turn: fc.constantFrom("1", "2") }),
  fields({ override: fc.constant("elder's boon") }, { turn: fc.constantFrom("1", "2") }),
);

const spend = (type: string, required = {}) =>
  fc
    .tuple(command(type, { points: fc.constantFrom(1, 1, 2, 3), ...required }), turnFields)
    .map(([own, turn]) => ({ ...own, ...turn }));

const boxes = fields({}, { bruised: between(1, 4), crippled: between(1, 2) });

const hits = command(
  "ApplyDamage",
  { damage, levels: fc.oneof(between(1, 3), between(1, 9)) },
  { source: fc.constantFrom("pistol", "Pistol", "fire"), attacker: fc.constantFrom("Rafael", "a stranger") },
);

/** What a correction may put in an entry's place. */
const replacements = fc.oneof(
  { weight: 4, arbitrary: hits },
  { weight: 3, arbitrary: spend("SpendBloodToHeal") },
  spend("SpendBlood", { purpose: fc.constantFrom("Celerity", "celerity", "Potence") }),
  command("GainBlood", { points: between(1, 6) }, { source: fc.constant("herd") }),
  command("GrantRecovery", { damage, levels: between(1, 2), reason: fc.constant("rest") }, { blood: between(0, 2) }),
);

const changes = fc.oneof(
  command("ChangeCharacter", { name: fc.constantFrom("Irena", "Íñigo Núñez") }, { retired: fc.boolean() }),
  command("ChangeCharacter", { generation: between(4, 16) }, { bloodPerTurn: between(0, 4) }),
  command("ChangeCharacter", { kind: fc.constantFrom("vampire", "ghoul", "mortal") }),
  command("ChangeCharacter", { bloodMax: between(5, 20) }, { bloodReserve: between(0, 6) }),
  command("ChangeCharacter", { boxes }, { npc: fc.boolean() }),
);

/** One plausible command on a registered character, without `chronicle` and `character`. */
export const characterCommands = fc.oneof(
  { weight: 14, arbitrary: replacements },
  { weight: 3, arbitrary: command("RuleOnOverflow", { case: entry, outcome: fc.constantFrom(...OUTCOMES) }) },
  { weight: 4, arbitrary: command("RevertEntry", {}, { entry }) },
  { weight: 3, arbitrary: command("CorrectEntry", { entry, with: replacements }) },
  command("SetCondition", { condition: fc.constantFrom("active", "active", "active", "torpor", "dead") }),
  command("IgnorePain", { on: fc.boolean() }),
  changes,
);

const registration = (required, optional = {}) =>
  command(
    "RegisterCharacter",
    { name: fc.constantFrom("Irena", "Íñigo Núñez"), ...required },
    {
      npc: fc.boolean(),
      boxes,
      track: fields({}, { bashing: between(0, 2), lethal: between(0, 2), aggravated: between(0, 1) }),
      ...optional,
    },
  );

/** A `RegisterCharacter` that is always accepted, without `chronicle` and `character`. */
export const registrations = fc.oneof(
  { weight: 6, arbitrary: registration({}, { generation: between(4, 16), blood: between(0, 10) }) },
  registration({ kind: fc.constant("ghoul") }, { bloodMax: between(1, 10) }),
  registration({ kind: fc.constant("mortal") }),
);
