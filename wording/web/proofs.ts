import { text } from "../text.ts";

export const witness = {
  checked: (session: number) =>
    text(
      `This device has checked up to session ${session}.`,
      `Este dispositivo ha comprobado hasta la sesión ${session}.`,
    ),
  alarm: text("The history has changed.", "La historia ha cambiado."),
  whatNow: text("What now?", "¿Y ahora qué?"),
  advice: text(
    "Ask the host, and compare with another player's device. An older backup that was put back has this effect too. To accept is to forget the seals that this device has kept.",
    "Pregunta al anfitrión y compara con el dispositivo de otro jugador. Restaurar una copia anterior también tiene este efecto. Al aceptar se olvidan los sellos que guardó este dispositivo.",
  ),
  accept: text("Accept the history as it is now", "Aceptar la historia tal como está"),
};

export const proofPanel = {
  title: text("Proof", "Prueba"),
  hint: text(
    "A proof holds what you may see, and ties it to the seals. It is checked on this device.",
    "Una prueba contiene lo que puedes ver y lo une a los sellos. Se comprueba en este dispositivo.",
  ),
  download: text("Save my proof", "Guardar mi prueba"),
  seal: text("Hash that you kept", "Hash que guardaste"),
  check: text("Check a proof…", "Comprobar una prueba…"),
};
