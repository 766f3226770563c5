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

  changesBetween: (from: number, to: number) =>
    text(`What changed from step ${from} to step ${to}`, `Qué cambió del paso ${from} al paso ${to}`),
  pin: text("Compare from this step", "Comparar desde este paso"),

  whatIf: text("What if…", "Y si…"),
  whatIfOf: (name: string, entry: number) => text(`What if: ${name} #${entry}`, `Y si: ${name} #${entry}`),
  whatIfHint: text(
    "Every later command is decided again. Asking records nothing.",
    "Se decide de nuevo cada orden posterior. Preguntar no anota nada.",
  ),
  fromMend: text("See what would have followed", "Ver qué habría pasado después"),
  suppose: text("Suppose that it had been", "Supón que hubiera sido"),
  change: {
    with: text("Otherwise", "Distinta"),
    without: text("Never entered", "Nunca anotada"),
    after: text("Followed by a hit", "Seguida de un golpe"),
  },
  ruling: text("Ruling", "Fallo"),
  asItStands: text("As it stands", "Como está"),
  bears: text("Later entries would have gone otherwise", "Algunas entradas posteriores habrían sido distintas"),
  carry: text("Carry it forward", "Arrastrar el cambio"),
  carryHint: text(
    "This mends every entry above as one action. One undo takes it all back.",
    "Enmienda todas las entradas de arriba en una sola acción. Deshacer la anula entera.",
  ),
  forgottenHit: (name: string) => text(`A forgotten hit on ${name}`, `Un golpe olvidado a ${name}`),
  onlyThis: text("Record only this", "Anotar solo este"),
  judgedToday: text(
    "By itself, the hit fills the boxes that are free today, whatever was free at the time.",
    "Por sí solo, el golpe llena las casillas que hoy están libres, no las que lo estaban entonces.",
  ),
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
