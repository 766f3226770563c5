import type { Damage } from "../../domain/character/track.ts";
import { text } from "../text.ts";

/** The words that the keyboard line knows, without accents. Both languages work at all times. */
export const VERBS = {
  heal: ["heal", "cura", "curar"],
  feed: ["feed", "alimenta", "alimentar", "bebe"],
  spend: ["spend", "gasta", "gastar"],
  undo: ["undo", "deshacer"],
  turn: ["turn", "turno"],
};

/** Any start of one of these will do. */
export const DAMAGE_WORDS: readonly (readonly [Damage, string])[] = [
  ["bashing", "bashing"],
  ["bashing", "contundentes"],
  ["lethal", "lethal"],
  ["lethal", "letales"],
  ["aggravated", "aggravated"],
  ["aggravated", "agravados"],
];

/** These start a damage word, but in "2 a knife" or "2 con pistola" they start the source, and the type is missing. */
export const SMALL_WORDS = ["a", "con", "le"];

export const line = {
  label: text("Type an entry", "Escribe una entrada"),
  example: (name: string) => text(`${name} 2 lethal`, `${name} 2 letal`),
  enter: text("Enter", "Anotar"),
  forms: (name: string) =>
    text(
      `${name} 2 lethal pistol\n${name} heal\n${name} spend 1 celerity\n${name} feed 3\nturn\nundo`,
      `${name} 2 letal pistola\n${name} curar\n${name} gastar 1 celeridad\n${name} alimentar 3\nturno\ndeshacer`,
    ),
  nobody: (name: string) => text(`Nobody here is called “${name}”.`, `Aquí nadie se llama «${name}».`),
  several: (names: string) => text(`That could be ${names}. Type more of it.`, `Puede ser ${names}. Escribe algo más.`),
};
