import { text } from "../text.ts";

export const dashboard = {
  hint: text(
    "Entries that were taken back are not counted, nor is damage past the last box.",
    "No cuentan las entradas anuladas ni el daño que excede la última casilla.",
  ),
  totals: text("Wounds and blood", "Heridas y sangre"),
  hits: text("Hits", "Golpes"),
  levelsTaken: text("Levels taken", "Niveles sufridos"),
  levelsWorsened: text("Levels worsened", "Niveles empeorados"),
  levelsHealed: text("Levels healed", "Niveles curados"),
  bloodSpent: text("Blood spent", "Sangre gastada"),
  bloodGained: text("Blood gained", "Sangre ganada"),
  bloodLost: text("Blood lost", "Sangre perdida"),
  incapacitations: text("Times felled", "Incapacitaciones"),
  bySession: text("Damage by session", "Daño por sesión"),
  sources: text("Top sources of damage", "Principales orígenes del daño"),
  attackers: text("Damage dealt", "Daño infligido"),
  purposes: text("Blood by purpose", "Sangre por uso"),
  feeding: text("Feeding by source", "Alimentación por origen"),
  feedings: text("Feedings", "Tomas"),
  dots: text(
    "A dot marks each entry that the other history tells otherwise.",
    "Un punto señala cada entrada que la otra historia cuenta de otro modo.",
  ),
  eachSession: text(
    "Each point is a session, with its most damage and its least blood. Choose a session to see every entry.",
    "Cada punto es una sesión, con su mayor daño y su menor sangre. Elige una sesión para ver cada entrada.",
  ),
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
