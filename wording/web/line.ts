import { text } from "../text.ts";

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
