import { text } from "../text.ts";

export const dashboard = {
  hint: text(
    "Entries that were taken back are not counted, nor is damage past the last box.",
    "No cuentan las entradas anuladas ni el daño que excede la última casilla.",
  ),
  totals: text("Wounds and blood", "Heridas y sangre"),
  hits: text("Hits", "Golpes"),
  levelsTaken: text("Levels taken", "Niveles sufridos"),
  levelsHealed: text("Levels healed", "Niveles curados"),
  bloodSpent: text("Blood spent", "Sangre gastada"),
  bloodGained: text("Blood gained", "Sangre ganada"),
  incapacitations: text("Times felled", "Incapacitaciones"),
  bySession: text("Damage by session", "Daño por sesión"),
  sources: text("Top sources of damage", "Principales orígenes del daño"),
  attackers: text("Damage dealt", "Daño infligido"),
  purposes: text("Blood by purpose", "Sangre por uso"),
  overTime: text("Health and blood over time", "Salud y sangre en el tiempo"),
  overTimeOf: (name: string) => text(`Health and blood of ${name}`, `Salud y sangre de ${name}`),
  levelsOfDamage: text("Levels of damage", "Niveles de daño"),
  entry: text("Entry", "Entrada"),
  sessionShort: (number: number) => text(`S${number}`, `S${number}`),
  unnamed: text("Not named", "Sin indicar"),
  nothing: text("Nothing to count yet.", "Aún no hay nada que contar."),
  cut: text(
    "There is more than the charts can hold. Choose a session or a character, or download it all.",
    "Hay más de lo que cabe en los gráficos. Elige una sesión o un personaje, o descárgalo todo.",
  ),
  figures: text("The figures", "Las cifras"),
  csvOf: (title: string) => text(`CSV: ${title}`, `CSV: ${title}`),
};
