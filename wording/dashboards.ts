import { counted, text } from "./text.ts";
import { help } from "./verbs.ts";

/** What subscriptions, the PostgreSQL mirror and the SQLite export say. */
export const dashboards = {
  heldByLoss: text(
    'The log has lost entries, so what was copied from it is kept as it is. "vitae verify" says what to do.',
    'El registro ha perdido entradas, así que lo que se copió de él queda como está. "vitae verify" dice qué hacer.',
  ),
  noUrl: text(
    "Say where PostgreSQL is, with --postgres or VITAE_POSTGRES.",
    "Indica dónde está PostgreSQL, con --postgres o VITAE_POSTGRES.",
  ),
  badUrl: text(
    "The PostgreSQL address must look like postgres://user:password@host:5432/database. In a password, write / ? # % as %2F %3F %23 %25. Its sslmode, if any, is one that psql knows.",
    "La dirección de PostgreSQL debe ser como postgres://usuario:clave@equipo:5432/base. En la clave, escribe / ? # % como %2F %3F %23 %25. Su sslmode, si lo hay, es uno de los que conoce psql.",
  ),
  postgresFailed: (why: string) =>
    text(`The PostgreSQL mirror could not be written: ${why}`, `No se pudo escribir la réplica en PostgreSQL: ${why}`),
  takenOver: text(
    "Another mirror has rebuilt this database from another log, or with other settings. This one leaves it alone until it is restarted.",
    "Otra réplica ha rehecho esta base de datos desde otro registro o con otras opciones. Esta no la tocará hasta que se reinicie.",
  ),
  midAction: text(
    "The mirror is waiting for a moment with no action under way.",
    "La réplica espera un momento en que no haya ninguna acción en curso.",
  ),
  mirrored: (entries: number) =>
    text(
      `The mirror is level with the log, at ${counted(entries, "entry", "entries")}.`,
      `La réplica está al día con el registro: ${counted(entries, "entrada", "entradas")}.`,
    ),
  wholeFileOnly: text(
    "An SQLite export is one whole file with every view. Give --output, and no table or --cursor.",
    "Una exportación SQLite es un fichero entero con todas las vistas. Indica --output, y ni tabla ni --cursor.",
  ),
  exported: (rows: number, file: string) =>
    text(`Wrote ${counted(rows, "row", "rows")} to ${file}.`, `Escrito en ${file}: ${counted(rows, "fila", "filas")}.`),
};

export const DASHBOARD_HELP = {
  mirror: help(
    "Keep a copy of the views in PostgreSQL",
    "Mantiene una copia de las vistas en PostgreSQL",
    "mirror --postgres postgres://vitae:secret@localhost/vitae --once",
  ),
  postgres: text(
    "mirror the views into this PostgreSQL database",
    "replica las vistas en esta base de datos PostgreSQL",
  ),
  npcs: text("put NPCs in the mirror too", "incluye los PNJ en la réplica"),
  once: text("stop when the mirror is level", "termina cuando la réplica esté al día"),
  format: text(
    "csv, jsonl, or sqlite for all the views in one file",
    "csv, jsonl, o sqlite para todas las vistas en un fichero",
  ),
  noNpcs: text("leave NPCs out, as a player's token would", "omite los PNJ, como con el token de un jugador"),
};
