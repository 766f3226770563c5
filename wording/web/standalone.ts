import { text } from "../text.ts";

/** The app with no server behind it. */
export const alone = {
  cannotKeep: text("No chronicle can be kept here", "Aquí no se puede guardar una crónica"),
  slow: text(
    "If this goes on, close the app's other tabs: a frozen one may be holding the ledger.",
    "Si esto sigue, cierra las otras pestañas de la aplicación: una congelada puede estar reteniendo el libro.",
  ),
  tryInMemory: text("Try it without keeping anything", "Probar sin guardar nada"),
  inMemory: text(
    "Nothing is kept: closing or reloading this page loses all that is not saved as a file.",
    "No se guarda nada: al cerrar o recargar esta página se pierde lo que no esté guardado en un archivo.",
  ),
  keptHere: text(
    "Chronicles stay in this browser, on this device. Clearing its site data deletes them, so save a file after each session.",
    "Las crónicas se quedan en este navegador y en este dispositivo. Borrar los datos del sitio las elimina: guarda un archivo tras cada sesión.",
  ),
  mayBeEvicted: text(
    "Chronicles stay in this browser, which has not promised to keep them. A private window deletes them when it closes, and Safari after seven days without a visit. Add the app to your home screen, and save a file after each session.",
    "Las crónicas se quedan en este navegador, que no ha prometido conservarlas. Una ventana privada las borra al cerrarse, y Safari tras siete días sin visitas. Añade la aplicación a la pantalla de inicio y guarda un archivo tras cada sesión.",
  ),
  file: text("The chronicle's file", "El archivo de la crónica"),
  fileHint: text(
    "It opens in this app on another device, and on a server, with the same seals.",
    "Se abre en esta aplicación en otro dispositivo, y en un servidor, con los mismos sellos.",
  ),
  save: text("Save the chronicle's file", "Guardar el archivo de la crónica"),
  savedAt: (time: string) => text(`Last saved as a file: ${time}.`, `Último archivo guardado: ${time}.`),
  neverSaved: text("Never saved as a file.", "Nunca se ha guardado en un archivo."),
  sessionOver: text("The session is over.", "La sesión ha terminado."),
  sample: text("Open the sample chronicle", "Abrir la crónica de ejemplo"),
};
