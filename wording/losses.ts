import type { Found } from "../ledger/maintenance/losses.ts";
import { counted, joined, type Text, text } from "./text.ts";

const MOST_NAMED = 10;

/** A store is named "SQLite", or else by its kind, "at" and its address. */
export const otherStore = (store: string): Text => {
  const flag = store.startsWith("PostgreSQL") ? "--postgres-log" : "--esdb";
  return store === "SQLite"
    ? text(
        "This folder was last used with its own SQLite log; leave out --esdb and --postgres-log.",
        "Esta carpeta se usó por última vez con su propio registro SQLite; omite --esdb y --postgres-log.",
      )
    : text(
        `This folder was last used with ${store}; pass ${flag} with that address.`,
        `Esta carpeta se usó por última vez con ${store.replace(" at ", " en ")}; indica esa dirección con ${flag}.`,
      );
};

export const missingText = (chronicles: Found["chronicles"]): Text => {
  const lastAt = chronicles.reduce((latest, each) => (each.lastAt > latest ? each.lastAt : latest), "");
  const rest = chronicles.slice(MOST_NAMED);
  const others = rest.reduce((sum, { entries }) => sum + entries, 0);
  const listed = joined(
    [
      ...chronicles
        .slice(0, MOST_NAMED)
        .map(({ chronicle, entries }) =>
          text(
            `${counted(entries, "entry", "entries")} of ${chronicle}`,
            `${counted(entries, "entrada", "entradas")} de ${chronicle}`,
          ),
        ),
      others > 0 && text(`${others} of ${rest.length} more`, `${others} de otras ${rest.length}`),
    ],
    ", ",
  );
  return text(
    `The log has lost ${listed.en}, the last recorded at ${lastAt}.`,
    `El registro ha perdido ${listed.es}; la última se anotó el ${lastAt}.`,
  );
};

export const lossText = ({ copy, chronicles, lastStore }: Found, accepted: boolean): Text =>
  joined(
    [
      lastStore !== null && otherStore(lastStore),
      missingText(chronicles),
      text(
        `A copy is kept in ${copy}, and vitae lost lists them.`,
        `Hay una copia en ${copy}, y vitae lost las muestra.`,
      ),
      accepted
        ? text("The loss is accepted now.", "La pérdida queda aceptada.")
        : text(
            "Put them back with vitae lost --restore, or accept the loss with vitae rebuild.",
            "Reponlas con vitae lost --restore, o acepta la pérdida con vitae rebuild.",
          ),
    ],
    " ",
  );

export const TELL_THE_OWNER = text("Tell the ledger's owner.", "Avisa al propietario del libro.");

export const PUT_BACK = text("put back after a loss", "repuesta tras una pérdida");

export const stillLost = (entry: string, summary: Text, why: string): Text =>
  text(`${entry} (${summary.en}) is not back: ${why}`, `${entry} (${summary.es}) no se ha repuesto: ${why}`);

export const putBackText = ({ asTheyWere, asNew }: { asTheyWere: number; asNew: number }): Text =>
  text(
    `Put back: ${counted(asTheyWere, "entry as it was", "entries as they were")}, and ${asNew} as new, after what was written since.`,
    `Repuestas: ${counted(asTheyWere, "entrada tal como era", "entradas tal como eran")}, y ${asNew} como nuevas, tras lo escrito desde entonces.`,
  );

export const WRITTEN_MEANWHILE = text(
  "Something was recorded while the entries were being put back. Run it again for the rest.",
  "Se anotó algo mientras se reponían las entradas. Repítelo para las que faltan.",
);
