import { text } from "../text.ts";

/** Backups, restores, losses and closed chronicles. */
export const backups = {
  thisChronicle: text("This chronicle as a file", "Esta crónica en un archivo"),
  downloadHint: text(
    "It holds everything, NPCs and secret notes included, but no invitations. Keep it on another disk, or take it to another ledger.",
    "Lo contiene todo, con los PNJ y las notas secretas, salvo las invitaciones. Guárdalo en otro disco, o llévalo a otro libro.",
  ),
  download: text("Download the chronicle", "Descargar la crónica"),
  backedUpAt: (time: string) => text(`Last automatic backup: ${time}.`, `Última copia automática: ${time}.`),
  notYet: text(
    "No automatic backup yet. One is made when a session ends, or after a day of play.",
    "Aún no hay copia automática. Se hace al terminar una sesión, o tras un día de juego.",
  ),

  restore: text("Restore from a file", "Restaurar desde un archivo"),
  restoreHint: text(
    "Adds the file's chronicles, or brings forward those that are here. You see what would happen first.",
    "Añade las crónicas del archivo, o pone al día las que ya están. Antes verás qué pasaría.",
  ),
  chooseArchive: text("Choose an archive", "Elegir un archivo de copia"),
  checking: text("Checking the archive…", "Comprobando el archivo…"),
  restoring: text("Restoring…", "Restaurando…"),
  wouldBe: text(
    "Nothing is written yet. This is what it would do:",
    "Aún no se ha escrito nada. Esto es lo que haría:",
  ),
  asCopy: text("Keep both: restore the file's as a copy", "Conservar ambas: restaurar la del archivo como copia"),
  restoreNow: text("Restore", "Restaurar"),
  open: text("Open", "Abrir"),

  putBack: text("Put them back", "Reponerlas"),
  goOnWithout: text("Go on without them", "Seguir sin ellas"),
  accept: text("Accept the loss", "Aceptar la pérdida"),
  acceptHint: text(
    "The warning ends, and the entries stay out of the log. Their copy is kept in the data folder.",
    "El aviso termina y las entradas quedan fuera del registro. Su copia se conserva en la carpeta de datos.",
  ),

  close: text("Close the chronicle", "Cerrar la crónica"),
  closeHint: text(
    "A closed chronicle leaves the list, can still be read, and takes no entry until you reopen it. An open session is ended and sealed.",
    "Una crónica cerrada sale de la lista, puede leerse y no admite entradas hasta que la reabras. Si hay una sesión abierta, se termina y se sella.",
  ),
  reopen: text("Reopen the chronicle", "Reabrir la crónica"),
  isClosed: text(
    "This chronicle is closed. It can be read, and takes no entry.",
    "Esta crónica está cerrada. Puede leerse, y no admite entradas.",
  ),
  closed: text("Closed chronicles", "Crónicas cerradas"),
};
