import { text } from "./text.ts";

/** A ledger that is kept in a browser. */
export const inBrowser = {
  insecure: text(
    "A browser keeps a ledger only for a page on HTTPS or on localhost. Open this one at its https:// address.",
    "Un navegador solo guarda un libro en páginas con HTTPS o en localhost. Abre esta en su dirección https://.",
  ),
  tooOld: text(
    "This browser lacks what the ledger needs. Update it, or leave its lockdown mode.",
    "A este navegador le falta algo que el libro necesita. Actualízalo, o sal de su modo de aislamiento.",
  ),
  noStorage: (cause: string) =>
    text(
      `This window cannot keep a chronicle. It may be a private one, or the browser may be old or set to block this site's data. Open the link in an ordinary window. (${cause})`,
      `Esta ventana no puede guardar una crónica. Puede ser privada, o el navegador puede ser antiguo o bloquear los datos de este sitio. Abre el enlace en una ventana normal. (${cause})`,
    ),
  full: text(
    "This browser has no room left for a chronicle. Free some space on the device, and reload.",
    "A este navegador no le queda sitio para una crónica. Libera espacio en el dispositivo y recarga.",
  ),
  notStarted: (cause: string) =>
    text(
      `The ledger could not start. Check the connection and reload, or update the browser. (${cause})`,
      `El libro no ha podido arrancar. Comprueba la conexión y recarga, o actualiza el navegador. (${cause})`,
    ),
  failed: (cause: string) => text(`The ledger failed: ${cause}`, `El libro ha fallado: ${cause}`),
  keeperGone: text(
    "The tab that kept the ledger was closed before it answered. Ask again.",
    "La pestaña que llevaba el libro se cerró antes de responder. Vuelve a pedirlo.",
  ),
  closed: text("The ledger is closed.", "El libro está cerrado."),
  needsServer: text(
    "This needs a server. Save the chronicle's file, start one with npm start, and restore the file there.",
    "Esto necesita un servidor. Guarda el archivo de la crónica, arranca uno con npm start y restaura allí el archivo.",
  ),
  notABlob: text("Give the archive as a File or a Blob.", "Pasa el archivo como File o Blob."),
  memoryAlone: text(
    "A ledger in memory has no name. Leave it out, or leave out memory.",
    "Un libro en memoria no lleva name. Omítelo, u omite memory.",
  ),
};
