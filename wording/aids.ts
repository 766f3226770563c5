import type { SoakPool, Worksheet } from "../domain/table-aids.ts";
import { levelsOf } from "./terms.ts";
import { type Text, text } from "./text.ts";

export const SOAK_POOL: Readonly<Record<SoakPool, Text>> = {
  none: text("none", "ninguna"),
  stamina: text("Stamina", "Resistencia"),
  fortitude: text("Fortitude only", "solo Fortaleza"),
  "stamina+fortitude": text("Stamina + Fortitude", "Resistencia + Fortaleza"),
  storyteller: text("the Storyteller's call", "a criterio del Narrador"),
};

/** The steps that the table rolls, and the ledger never does. */
export const TABLE_CARD: readonly Text[] = [
  text(
    "Initiative: Dexterity + Wits + one die. Declare from lowest to highest; act from highest to lowest.",
    "Iniciativa: Destreza + Astucia + un dado. Se declara de menor a mayor y se actúa de mayor a menor.",
  ),
  text(
    "Attack: Attribute + Ability, usually difficulty 6.",
    "Ataque: Atributo + Habilidad, normalmente a dificultad 6.",
  ),
  text("Dodge: Dexterity + Athletics.", "Esquiva: Destreza + Atletismo."),
  text("Damage: the weapon's dice, difficulty 6.", "Daño: los dados del arma, a dificultad 6."),
  text("Soak: difficulty 6.", "Absorción: a dificultad 6."),
];

export const worksheetSteps = (sheet: Worksheet): Text[] => {
  const { attack, defence, netAttack, weaponDice, damageRolled, soak, afterSoak, levels } = sheet;
  const landed = text(
    `Attack ${attack} - defence ${defence} = ${netAttack}`,
    `Ataque ${attack} - defensa ${defence} = ${netAttack}`,
  );
  if (netAttack === 0) return [landed, text("No hit, so no damage", "No impacta: no hay daño")];
  const dice = weaponDice === null ? text("", "") : text(` on ${weaponDice} dice`, ` con ${weaponDice} dados`);
  const result = levelsOf(levels, sheet.damage);
  return [
    landed,
    text(
      `Damage ${damageRolled}${dice.en} - soak ${soak} = ${afterSoak}`,
      `Daño ${damageRolled}${dice.es} - absorción ${soak} = ${afterSoak}`,
    ),
    ...(sheet.halved
      ? [text(`Halved, rounding down = ${levels}`, `La mitad, redondeando hacia abajo = ${levels}`)]
      : []),
    text(`Result: ${result.en}`, `Resultado: ${result.es}`),
  ];
};
