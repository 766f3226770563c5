import type { Help } from "./help.ts";
import { text } from "./text.ts";

export const DEBUGGING = text("Debugging a session:", "Para depurar una sesión:");

export const DEBUG_HELP = {
  diff: {
    summary: text(
      "What changed on each sheet between two points, and by which entries",
      "Qué cambió en cada ficha entre dos puntos, y por qué entradas",
    ),
    examples: ["diff session:1 session:2", "diff irena#3 --character irena"],
  },
  whatIf: {
    summary: text(
      "Decide the later commands again, with one entry changed; writes nothing",
      "Decide de nuevo las órdenes posteriores, con una entrada cambiada; no escribe nada",
    ),
    examples: ["whatif irena#3 1 bashing", "whatif irena#3 --without --until session:2"],
  },
  refusals: {
    summary: text("Who was refused what, when and why", "A quién se le rechazó qué, cuándo y por qué"),
    examples: ["refusals", "refusals irena --session 2"],
  },
} satisfies Record<string, Help>;

export const DEBUG_FLAG = {
  meta: text("your own data, as name=value; may be repeated", "datos propios, como nombre=valor; se puede repetir"),
  ofCommand: text("only the entries of the command with this id", "solo las entradas de la orden con este id"),
  ofAction: text("only the entries of this action", "solo las entradas de esta acción"),
  character: text("only this character", "solo este personaje"),
  entries: text("the most entries to list for each; 20 by default", "máximo de entradas por personaje; 20 por defecto"),
  without: text("as if the entry had never been made", "como si la entrada nunca se hubiera hecho"),
  until: text("stop at this point, and not now", "se detiene en este punto, y no en el presente"),
  code: text("only refusals with this code, such as turn-limit", "solo los rechazos con este código, como turn-limit"),
  latest: text("how many of the latest; 100 by default", "cuántos de los últimos; 100 por defecto"),
  script: text("print the session as commands for vitae exec", "escribe la sesión como órdenes para vitae exec"),
  test: text("print the session as a Vitest file", "escribe la sesión como un archivo de Vitest"),
  redecide: text("run every stored command through today's rules", "pasa cada orden guardada por las reglas de hoy"),
};

export const DEBUG_MISUSE = {
  whatIf: text(
    "Name an entry and what it would have been, as in irena#3 1 bashing, or give --without.",
    "Indica una entrada y lo que habría sido, como irena#3 1 contundente, o usa --without.",
  ),
  wholeSession: text(
    "--script and --test give a whole session as recorded, and take only --session.",
    "--script y --test dan una sesión entera como se anotó, y solo admiten --session.",
  ),
};
