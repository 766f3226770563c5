import { text } from "./text.ts";

export const json = {
  notUtf8: text("That is not UTF-8. Save or send it as UTF-8.", "Eso no es UTF-8. Guárdalo o envíalo como UTF-8."),
  malformed: (cause: string) => text(`That is not JSON: ${cause}.`, `Eso no es JSON: ${cause}.`),
  oneALine: text("Give one whole command on each line.", "Escribe una orden entera en cada línea."),
  tooLarge: (kibibytes: number) =>
    text(`A command holds ${kibibytes} KiB at most.`, `Una orden admite ${kibibytes} KiB como mucho.`),
};
