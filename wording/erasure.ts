import type { Erasure } from "../ledger/erasure/erase.ts";
import { counted, type Text, text } from "./text.ts";
import { help } from "./verbs.ts";

const listed = ({ count, entries }: Erasure): string =>
  count === 0 ? "" : `: ${entries.join(", ")}${count > entries.length ? ", …" : ""}`;

export const erasure = {
  entryOrActor: text(
    "Name either an entry, such as irena#5, or an actor.",
    "Indica una entrada, como irena#5, o un autor.",
  ),
  badEntry: (given: string) =>
    text(
      `"${given}" names no entry. Give one such as irena#5, or action:12 for one of the chronicle's own.`,
      `«${given}» no es una entrada. Indica una como irena#5, o action:12 si es de la propia crónica.`,
    ),
  unattested: text("it has lost text that no erasure accounts for.", "le falta texto que ningún borrado explica."),
  unfinished: (chronicle: string) =>
    text(
      `An erasure in ${chronicle} stopped half-way. Run the same vitae erase again to finish it.`,
      `Un borrado en ${chronicle} quedó a medias. Repite el mismo vitae erase para terminarlo.`,
    ),
  attested: (events: number) =>
    text(
      `${counted(events, "event", "events")} of an earlier format had text erased, and can be checked only against the erasure's own entry.`,
      `Se borró texto de ${counted(events, "evento", "eventos")} de un formato anterior, que solo pueden comprobarse con la entrada del borrado.`,
    ),
  nothing: text("There is no such text to erase.", "No hay ningún texto así que borrar."),
  would: (found: Erasure) =>
    text(
      `This would be erased for good, from ${counted(found.count, "entry", "entries")}${listed(found)}`,
      `Esto se borraría para siempre, de ${counted(found.count, "entrada", "entradas")}${listed(found)}`,
    ),
  alsoRefusals: text(
    "Every number and seal stays. The chronicle's kept refusals are deleted, and automatic backups that hold the text give way to a new one.",
    "Las cifras y los sellos no cambian. Se eliminan los rechazos guardados de la crónica, y una copia automática nueva sustituye a las que tienen el texto.",
  ),
  confirm: text("Nothing has been erased. Add --yes to erase it.", "No se ha borrado nada. Añade --yes para borrarlo."),
  done: (found: Erasure) =>
    text(
      `Erased, and replaced by ${found.standIn ?? ""}, in ${counted(found.count, "entry", "entries")}${listed(found)}`,
      `Borrado, y sustituido por ${found.standIn ?? ""}, en ${counted(found.count, "entrada", "entradas")}${listed(found)}`,
    ),
  outOfReachHeading: text("Out of reach:", "Fuera de alcance:"),
  outOfReach: (ofActor: boolean, keepsBytes: boolean): Text[] =>
    [
      text(
        "Backups that you made yourself, exports, proofs, imported files and other copies of the chronicle.",
        "Las copias que hiciste tú, las exportaciones, las pruebas, los archivos importados y otras copias de la crónica.",
      ),
      text(
        "Webhooks, Discord messages and subscribers' batches that were already sent.",
        "Los webhooks, los mensajes de Discord y los lotes de suscriptores ya enviados.",
      ),
      text(
        "A PostgreSQL mirror, until its next pass rewrites it, and the database's own backups.",
        "Un espejo en PostgreSQL, hasta que su siguiente pasada lo reescriba, y las copias de la propia base de datos.",
      ),
      ofActor &&
        text(
          "The name where someone typed it in a note or other text.",
          "El nombre allí donde alguien lo escribió en una nota u otro texto.",
        ),
      keepsBytes &&
        text(
          "EventStoreDB cannot change an event, so the text is hidden and its bytes remain. To remove them: run vitae backup, restore that file into a new store or namespace, issue new tokens, then delete the old streams and scavenge.",
          "EventStoreDB no puede cambiar un evento: el texto se oculta y sus bytes siguen ahí. Para quitarlos: ejecuta vitae backup, restaura ese archivo en otro almacén o espacio de nombres, emite tokens nuevos, y luego elimina los streams antiguos y ejecuta un scavenge.",
        ),
    ].filter((line) => line !== false),
};

export const ERASE_HELP = {
  erase: help(
    "Erase an entry's free text, or a person's name, for good",
    "Borra para siempre el texto libre de una entrada o el nombre de una persona",
    "erase irena#2",
    "erase --actor Ana --yes",
  ),
  actor: text(
    "this person's name and Discord id, everywhere in the chronicle",
    "el nombre y el id de Discord de esta persona, en toda la crónica",
  ),
  yes: text("erase it; without this, only show what would go", "bórralo; sin esto, solo muestra lo que se borraría"),
};

export const erasePanel = {
  title: text("Erase", "Borrar"),
  hint: text(
    "Removes an entry's free text, or a person's name, from the log for good. You see what would go first.",
    "Quita del registro, para siempre, el texto libre de una entrada o el nombre de una persona. Antes ves lo que se borraría.",
  ),
  what: text("What to erase", "Qué borrar"),
  entry: text("An entry's text", "El texto de una entrada"),
  actor: text("A person's name", "El nombre de una persona"),
  entryField: text("Entry, such as irena#5", "Entrada, como irena#5"),
  actorField: text("Name, as the history shows it", "Nombre, como aparece en la historia"),
  preview: text("Show what would go", "Ver qué se borraría"),
  confirm: text("Erase for good", "Borrar para siempre"),
};
