import { quoted } from "./faults.ts";
import { type Text, text } from "./text.ts";

const didYouMean = (guess: string | undefined, otherwise: Text): Text =>
  guess === undefined ? otherwise : text(`Did you mean ${guess}?`, `¿Querías decir ${guess}?`);

/** What the ledger says beyond the rules. A `cause` is the store's own account, in English. */
export const say = {
  noChronicle: (name: string, guess?: string) => {
    const hint = didYouMean(guess, text("Create it first.", "Créala primero."));
    return text(
      `There is no chronicle ${quoted(name)}. ${hint.en}`,
      `No existe la crónica ${quoted(name)}. ${hint.es}`,
    );
  },
  noCharacter: (name: string, guess?: string) => {
    const hint = didYouMean(guess, text("Check the name, or register them.", "Revisa el nombre o regístralo."));
    return text(
      `There is no character ${quoted(name)}. ${hint.en}`,
      `No existe el personaje ${quoted(name)}. ${hint.es}`,
    );
  },
  nightFinished: text(
    "The earlier night was cut off, and has now been finished: everyone has paid once. No new night was begun. If you want another, send this again.",
    "La noche anterior quedó a medias y ya se ha completado: todos han pagado una vez. No ha empezado otra. Si quieres otra, repite la orden.",
  ),
  actionFinished: text(
    "This same command was cut off earlier, and has now been finished. It was not recorded twice. If you want it twice, send it again.",
    "Esta misma orden quedó a medias y ya se ha completado. No se ha registrado dos veces. Si la quieres dos veces, repítela.",
  ),
  tooLarge: (bytes: number, most: number) =>
    text(
      `This would be stored as an entry of ${bytes} bytes, and one holds ${most} at most. Split it, or shorten its notes.`,
      `Esto se guardaría como una entrada de ${bytes} bytes, y caben ${most} como mucho. Divídelo o acorta sus notas.`,
    ),
  workerDied: (cause: string) =>
    text(
      `A worker thread stopped (${cause}). Ask again.`,
      `Un hilo de trabajo se detuvo (${cause}). Vuelve a pedirlo.`,
    ),
  clientGone: text("The work was stopped, since nobody waits for it.", "El trabajo se detuvo porque nadie lo espera."),
  ambiguous: (name: string, ids: readonly string[]) => {
    const some = ids.slice(0, 10).join(", ") + (ids.length > 10 ? "…" : "");
    return text(
      `${quoted(name)} could be ${some}. Type more of it.`,
      `${quoted(name)} puede ser ${some}. Escribe más letras del nombre.`,
    );
  },
  noId: (name: string, field: string) =>
    text(
      `${quoted(name)} has no letter or digit to make an id from. Give one as "${field}".`,
      `${quoted(name)} no tiene letras ni cifras para un identificador. Indica uno en "${field}".`,
    ),
  notYetRegistered: (name: string) =>
    text(
      `${name} was not registered yet at that point. Choose a later one.`,
      `${name} aún no existía en ese momento. Elige uno posterior.`,
    ),
  badPoint: (point: string) =>
    text(
      `${quoted(point)} is not a point in history. Write irena#5, session:3, night:12, fight:3.2, seq:120 or an ISO 8601 time.`,
      `${quoted(point)} no es un momento de la historia. Escribe irena#5, sesión:3, noche:12, combate:3.2, seq:120 o una fecha ISO 8601.`,
    ),
  noChronicleLevels: text(
    "A chronicle's own entries have no levels. Ask the audit or the replay for them.",
    "Las entradas de la crónica no tienen niveles. Pídelas en el historial (audit) o en el repaso (replay).",
  ),
  badCursor: text(
    'That is not a cursor. Pass the "next" of the page before, unchanged.',
    'Eso no es un cursor. Pasa sin cambios el "next" de la página anterior.',
  ),
  mendedSince: text(
    "A mend has changed rows of history that were exported earlier. Export it again, without a cursor, in place of those.",
    "Una enmienda ha cambiado filas de history ya exportadas. Expórtala de nuevo, sin cursor, en lugar de aquellas.",
  ),
  sightChangedSince: text(
    "Whose sheets you may see has changed since that cursor. Export it again, without a cursor, in place of what you had.",
    "Desde ese cursor han cambiado las fichas que puedes ver. Expórtalo de nuevo, sin cursor, en lugar de lo que tenías.",
  ),
  putBackSince: text(
    "The log no longer holds all that was exported up to that cursor. Export it again, without a cursor, in place of that.",
    "El registro ya no contiene todo lo exportado hasta ese cursor. Expórtalo de nuevo, sin cursor, en lugar de aquello.",
  ),
  noSessionYet: text("No session has been started. Start one first.", "Aún no ha habido ninguna sesión. Empieza una."),
  idReused: (id: string) =>
    text(
      `The id ${quoted(id)} was used for a different command. Give this one an id of its own.`,
      `El id ${quoted(id)} se usó para otra orden. Dale a esta un id propio.`,
    ),
  needsChronicle: text("Name the chronicle of that character too.", "Indica también la crónica de ese personaje."),
  needsCharacter: text("Name the character whose penalty to add.", "Indica de qué personaje sumar la penalización."),
  forbidden: text(
    "Your token does not allow that. Ask the Storyteller.",
    "Tu acceso no lo permite. Pídeselo al Narrador.",
  ),
  ownerOnly: text("Only the ledger's owner can do that.", "Solo el propietario del libro puede hacer eso."),
  notYourCharacter: text(
    "That is not one of your characters. Ask its player or the Storyteller.",
    "Ese personaje no es tuyo. Pídeselo a su jugador o al Narrador.",
  ),
  noOverride: text("Only the Storyteller gives an override.", "Solo el Narrador puede saltarse el límite (override)."),
  reservedId: (prefix: string) =>
    text(
      `An id that starts with "${prefix}" marks an imported row. Choose another.`,
      `Un id que empieza por "${prefix}" marca una fila importada. Elige otro.`,
    ),
  tokenNameTaken: (name: string) =>
    text(
      `The name ${quoted(name)} is taken. Choose another, or revoke the token that has it.`,
      `El nombre ${quoted(name)} está en uso. Elige otro, o revoca el acceso que lo tiene.`,
    ),
  noToken: (name: string) =>
    text(
      `There is no token ${quoted(name)}. List the tokens.`,
      `No existe el acceso ${quoted(name)}. Consulta la lista.`,
    ),
  tokenShape: text(
    'A player needs "characters", and no other role takes them. Only a viewer takes "npcs".',
    'Un jugador necesita "characters", y ningún otro rol los admite. Solo un espectador admite "npcs".',
  ),
  unavailable: (cause: string) =>
    text(
      `The ledger's storage cannot be used (${cause}). Nothing was written. Try again once that is mended.`,
      `No se puede usar el almacenamiento (${cause}). No se escribió nada. Reintenta cuando se resuelva.`,
    ),
  unreadable: (cause: string) =>
    text(
      `The log cannot be read: ${cause}. Run vitae verify, and restore a backup if it is damaged.`,
      `No se puede leer el registro: ${cause}. Ejecuta vitae verify y, si está dañado, restaura una copia.`,
    ),
  brokenChain: (whose: string, entry: number) =>
    text(
      `${whose}#${entry} does not match its hash: the log was changed or damaged there, so nothing from that entry on is used. Restore your latest backup into a new data folder, with vitae restore FILE --data FOLDER.`,
      `${whose}#${entry} no coincide con su hash: el registro se alteró o se dañó ahí, así que no se usa nada desde esa entrada. Restaura tu última copia en una carpeta de datos nueva, con vitae restore ARCHIVO --data CARPETA.`,
    ),
  interrupted: (cause: string) =>
    text(
      `The store failed mid-write (${cause}). Check what was recorded, and try again.`,
      `El almacén falló a media escritura (${cause}). Comprueba qué se registró y reintenta.`,
    ),
  outcomeUnknown: (id: string) =>
    text(
      `The store failed mid-write, so the command may or may not be recorded. Send it again with the id ${id}: it will count once.`,
      `El almacén falló a media escritura y la orden puede haberse registrado o no. Reenvíala con el id ${id}: contará una sola vez.`,
    ),
  restoring: (chronicle: string) =>
    text(
      `A restore of ${chronicle} is unfinished. Wait for it, or run vitae restore again with the same archive.`,
      `La restauración de ${chronicle} no ha terminado. Espera, o repite vitae restore con el mismo archivo.`,
    ),
  partialAnswer: text(
    "This is recorded, but the views could not be read for the rest of the answer.",
    "Queda registrado, pero no se pudieron leer las vistas para completar la respuesta.",
  ),
};
