import { boolean, named, oneOf, shape, string, type TypeOf } from "../codec.ts";
import { canAct, type Character, levelOf } from "./state.ts";
import { LEVELS } from "./track.ts";

/** All that rough sight gives. It has no id, which may be a name that the character has since hidden. */
export const Opponent = named(
  "Opponent",
  shape({ name: string, npc: boolean, health: oneOf("unhurt", "hurt", "badly-hurt", "down") }),
);
export type Opponent = TypeOf<typeof Opponent>;

const healthOf = (character: Character): Opponent["health"] => {
  const level = levelOf(character);
  if (!canAct(character)) return "down";
  if (level === null) return "unhurt";
  return LEVELS.indexOf(level) < LEVELS.indexOf("wounded") ? "hurt" : "badly-hurt";
};

/** How a character looks from across the table. Null for one who is not there to be seen. */
export const roughSightOf = (character: Character): Opponent | null => {
  const { name, npc, seen, retired } = character.profile;
  return character.entry === 0 || retired || (npc && !seen) ? null : { name, npc, health: healthOf(character) };
};
