import type { Affected, Notice } from "../domain/actions/notices.ts";
import { joined, type Text, text } from "./text.ts";

const MOST_NAMED = 10;

const numbers = (entries: readonly number[]): string =>
  entries
    .slice(0, MOST_NAMED)
    .map((entry) => `#${entry}`)
    .join(", ") + (entries.length > MOST_NAMED ? ", …" : "");

const affectedText = (name: string, { overflows, rulings, cleared }: Affected): Text =>
  joined(
    [
      overflows.length > 0 &&
        text(
          `${name}'s overflow in ${numbers(overflows)} might not have happened without this, and still stands.`,
          `El exceso de ${name} en ${numbers(overflows)} quizá no habría ocurrido sin esto, y sigue vigente.`,
        ),
      rulings.length > 0 &&
        text(`So does the ruling in ${numbers(rulings)}.`, `También lo decidido en ${numbers(rulings)}.`),
      cleared.length > 0 &&
        text(
          `Those levels had left ${name}'s track since, so boxes of ${numbers(cleared)} were cleared in their place.`,
          `Esos niveles ya no estaban en la ficha de ${name}, así que se han vaciado casillas de ${numbers(cleared)}.`,
        ),
    ],
    " ",
  );

export const noticeText = (notice: Notice): Text => {
  switch (notice.code) {
    case "repeated":
      return text(
        "This was recorded before, and nothing was written now.",
        "Esto ya estaba anotado, así que no se ha escrito nada.",
      );
    case "unchanged":
      return text("That changed nothing.", "Eso no ha cambiado nada.");
    case "possible-duplicate":
      return text(
        `${notice.actor} recorded the same hit on ${notice.name} in the last minute, as #${notice.entry}. If it is one hit, take this one back.`,
        `${notice.actor} anotó el mismo golpe a ${notice.name} en el último minuto, como #${notice.entry}. Si es un solo golpe, anula este.`,
      );
    case "affects-later":
      return affectedText(notice.name, notice);
    case "case-open":
      return text(
        `${notice.name} is retired, and a ruling is still due on ${numbers(notice.cases)}.`,
        `${notice.name} se retira, y aún hay que resolver ${numbers(notice.cases)}.`,
      );
    case "same-name":
      return text(
        `Another character is called ${notice.name} too. Tell them apart by id: this one is ${notice.character}, and the other ${notice.other}.`,
        `Otro personaje se llama también ${notice.name}. Distínguelos por su identificador: este es ${notice.character}, y el otro ${notice.other}.`,
      );
    case "other-id":
      return text(
        `${notice.name} has the id ${notice.character}, as the usual one still means a character who now has another name.`,
        `${notice.name} tiene el identificador ${notice.character}, pues el habitual sigue siendo de un personaje que ahora se llama de otro modo.`,
      );
  }
};

/** What `verify` says of work that stopped half-way. */
export const countedTwice = (chronicle: string, forms: readonly { character: string; entry: number }[]): Text => {
  const listed = forms.map(({ character, entry }) => `${character}#${entry}`).join(", ");
  return text(
    `In ${chronicle}, these are forms of one entry, and each of them counts: ${listed}. Revert all but the right one.`,
    `En ${chronicle}, estas son formas de una misma entrada, y todas cuentan: ${listed}. Deshaz todas menos la correcta.`,
  );
};

export const unfinished = {
  action: (chronicle: string) =>
    text(
      `An action in ${chronicle} is half done. The next command there finishes it, as does starting the server.`,
      `Una acción de ${chronicle} quedó a medias. La termina la próxima orden allí, o el arranque del servidor.`,
    ),
  night: (chronicle: string) =>
    text(
      `A night in ${chronicle} is half charged. Run vitae night -c ${chronicle} to finish it.`,
      `Una noche de ${chronicle} quedó a medio cobrar. Ejecuta vitae night -c ${chronicle} para terminarla.`,
    ),
  move: (chronicle: string, hit: string, to: string) =>
    text(
      `In ${chronicle}, the hit ${hit} left for ${to} and never arrived. Run vitae move ${hit} ${to} -c ${chronicle} to finish that.`,
      `En ${chronicle}, el golpe ${hit} salió hacia ${to} y no llegó. Ejecuta vitae move ${hit} ${to} -c ${chronicle} para terminarlo.`,
    ),
};
