import { text } from "../text.ts";

export const discord = {
  hint: text(
    "Play from a Discord channel. The bot must be running, as with vitae discord.",
    "Juega desde un canal de Discord. El bot debe estar en marcha, por ejemplo con vitae discord.",
  ),
  makeCode: text("Link a channel", "Vincular un canal"),
  copy: text("Copy the command", "Copiar la orden"),
  linked: text("Channels and seats", "Canales y asientos"),
  nothingLinked: text("No channel is linked yet.", "Aún no hay ningún canal vinculado."),
  seatHint: text("Seat people in the channel, with /seat.", "Sienta a la gente desde el canal, con /sentar."),
  unlink: text("Unlink", "Desvincular"),
  lookAgain: text("Look again", "Volver a mirar"),
};
