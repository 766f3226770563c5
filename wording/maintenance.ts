import { type Text, text } from "./text.ts";

/** What verify, backup and restore say. */
export const maintenance = {
  at: (place: string, problem: Text) => text(`${place}: ${problem.en}`, `${place}: ${problem.es}`),
  atLine: (line: number, problem: Text) =>
    text(
      `The archive is refused at line ${line}: ${problem.en}`,
      `El archivo se rechaza en la línea ${line}: ${problem.es}`,
    ),
  edited: text(
    "its hash does not match, so it was changed after it was written.",
    "su hash no coincide: se modificó después de escribirse.",
  ),
  outOfPlace: (expected: number, found: number) =>
    text(
      `event ${found} stands where event ${expected} belongs, so one was dropped or moved.`,
      `el evento ${found} ocupa el lugar del ${expected}: se quitó o se movió uno.`,
    ),
  incomplete: text("the entry lacks some of its events.", "a la entrada le faltan eventos."),
  misnumbered: text(
    "its entry number or time does not follow the one before.",
    "su número u hora no sigue a los anteriores.",
  ),
  orphan: text("its chronicle is missing.", "falta su crónica."),
  unreadable: (cause: string) => text(`${cause}.`, `no se puede leer (${cause}).`),
  cutOff: (session: number) =>
    text(
      `the seal of session ${session} covers more of this stream than the log holds.`,
      `el sello de la sesión ${session} cubre más de lo que el registro contiene.`,
    ),
  rewritten: (session: number) =>
    text(
      `this is not the history that session ${session} sealed. It was rewritten at or before this entry.`,
      `no es la historia que selló la sesión ${session}. Se reescribió en esta entrada o antes.`,
    ),
  unknownSeal: text(
    "No session has that seal. Unless it is mistyped or another ledger's, the history up to it was cut off or rewritten.",
    "Ninguna sesión tiene ese sello. Salvo que esté mal copiado o sea de otro libro, la historia se cortó o se reescribió.",
  ),
  badSeal: text(
    "A seal is 64 hexadecimal digits. Give it whole.",
    "Un sello tiene 64 cifras hexadecimales. Indícalo entero.",
  ),
  viewsDiffer: (table: string) =>
    text(
      `the views (${table}) differ from a fresh fold of the log. Run vitae rebuild.`,
      `las vistas (${table}) no coinciden con el registro. Ejecuta vitae rebuild.`,
    ),
  noLedger: (place: string) =>
    text(
      `There is no ledger in ${place}. Check where you keep it, or start one: vitae create NAME`,
      `No hay ningún libro en ${place}. Comprueba dónde lo guardas, o empieza uno: vitae create NOMBRE`,
    ),
  ruined: (file: string) =>
    text(
      `${file} is damaged, and nothing more is written to it. Move it out of the folder, with the -wal and -shm files beside it, and run vitae lost --restore to put its entries back from the views.`,
      `${file} está dañado, y no se escribe nada más en él. Sácalo de la carpeta, con los ficheros -wal y -shm que tiene al lado, y ejecuta vitae lost --restore para reponer sus entradas desde las vistas.`,
    ),
  fileExists: (file: string) =>
    text(
      `${file} exists. Choose another name, or ask to overwrite it.`,
      `${file} ya existe. Elige otro nombre o pide sobrescribirlo.`,
    ),
  ownFile: (file: string) =>
    text(`${file} is the ledger's own. Choose another name.`, `${file} pertenece al libro. Elige otro nombre.`),
  cannotRead: (file: string, cause: string) =>
    text(`Cannot read ${file} (${cause}).`, `No se puede leer ${file} (${cause}).`),
  cannotWrite: (file: string, cause: string) =>
    text(
      `Cannot write ${file} (${cause}). Choose another place.`,
      `No se puede escribir ${file} (${cause}). Elige otro lugar.`,
    ),
  notAnArchive: text("this is not a Vitae Ledger archive.", "no es un archivo de Vitae Ledger."),
  newerArchive: (format: number) =>
    text(`it is of format ${format}. Upgrade vitae-ledger.`, `tiene el formato ${format}. Actualiza vitae-ledger.`),
  badLine: text("the line is cut, or is not an event.", "la línea está cortada o no es un evento."),
  noClosing: text(
    "it ends without its closing line, so it was cut short.",
    "termina sin su línea de cierre: está cortado.",
  ),
  afterClosing: text("there is more after the closing line.", "hay más contenido tras la línea de cierre."),
  wrongClosing: text(
    "the closing count or digest does not match the lines before it.",
    "el recuento o el resumen de cierre no coincide con las líneas anteriores.",
  ),
  stopped: (cause: string) =>
    text(
      `The restore stopped part-way (${cause}). Run it again with the same archive to finish it.`,
      `La restauración quedó a medias (${cause}). Repítela con el mismo archivo para terminarla.`,
    ),
  disturbed: text(
    "The archive or its chronicles changed during the restore. Run it again with the same archive.",
    "El archivo o sus crónicas cambiaron durante la restauración. Repítela con el mismo archivo.",
  ),
};
