import type { Notice } from "../domain/actions/notices.ts";
import { type Text, text } from "./text.ts";

export const noticeText = (notice: Notice): Text => {
  switch (notice.code) {
    case "repeated":
      return text(
        "This was recorded before, and nothing was written now.",
        "Esto ya estaba registrado, y ahora no se ha escrito nada.",
      );
    case "unchanged":
      return text("That changed nothing.", "Eso no ha cambiado nada.");
  }
};

/** What `verify` says of work that stopped half-way. */
export const unfinished = {
  action: (chronicle: string) =>
    text(
      `An action in ${chronicle} is half done. The next command there finishes it, as does starting the server.`,
      `Una acción de ${chronicle} quedó a medias. La termina la próxima orden allí, o el arranque del servidor.`,
    ),
  night: (chronicle: string) =>
    text(
      `A night in ${chronicle} is half charged. Run vitae night to finish it.`,
      `Una noche de ${chronicle} quedó a medio cobrar. Ejecuta vitae night para terminarla.`,
    ),
  move: (chronicle: string, hit: string, to: string) =>
    text(
      `In ${chronicle}, the hit ${hit} left for ${to} and never arrived. Run vitae move ${hit} ${to} to finish that.`,
      `En ${chronicle}, el golpe ${hit} salió hacia ${to} y no llegó. Ejecuta vitae move ${hit} ${to} para terminarlo.`,
    ),
};
