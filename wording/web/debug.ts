import { counted, text } from "../text.ts";

/** The Replay page's tools for debugging. */
export const debugging = {
  nextDiffering: (steps: number) =>
    text(
      `${counted(steps, "step differs", "steps differ")} between the histories`,
      `${counted(steps, "paso difiere", "pasos difieren")} entre las dos historias`,
    ),
  nextRefusal: (refusals: number) =>
    text(counted(refusals, "refusal", "refusals"), counted(refusals, "rechazo", "rechazos")),
  goToNext: text("Go to the next", "Ir al siguiente"),
  afterTheEnd: text(
    "Entered after the session had ended. The table below is as the session left it.",
    "Se anotó con la sesión ya terminada. La mesa de abajo es la que dejó la sesión.",
  ),
  refused: (actor: string) => text(`Then ${actor} was refused`, `Después se rechazó una orden de ${actor}`),
  command: text("The command", "La orden"),

  changesBetween: (from: number, to: number) =>
    text(
      `What changed from step ${from} to step ${to}, as recorded`,
      `Qué cambió del paso ${from} al paso ${to}, como se anotó`,
    ),
  pin: text("Compare from this step", "Comparar desde este paso"),

  whatIf: text("What if…", "Y si…"),
  whatIfOf: (name: string, entry: number) => text(`What if: ${name} #${entry}`, `Y si: ${name} #${entry}`),
  whatIfHint: text(
    "Every later command is decided again. Nothing is recorded.",
    "Se decide de nuevo cada orden posterior. No se anota nada.",
  ),
  fromMend: text("See what would have followed", "Ver qué habría pasado después"),
  suppose: text("Suppose that it had been", "Supón que hubiera sido"),
  otherwise: text("Otherwise", "Distinta"),
  leftOut: text("Never entered", "Nunca anotada"),
  sessionOnly: text("Stop at the end of its session", "Parar al final de su sesión"),
  asRecorded: text("As recorded", "Como se anotó"),
  wouldBe: text("What if", "Y si"),
  differences: text("What would have gone otherwise", "Qué habría sido distinto"),
  wouldEnd: text("Where they would end", "Cómo acabarían"),

  script: text("Script", "Guion"),
  test: text("Test", "Prueba"),
  scriptLabel: text("Download this session as a script", "Descargar esta sesión como guion"),
  testLabel: text("Download this session as a Vitest test", "Descargar esta sesión como prueba de Vitest"),
};
