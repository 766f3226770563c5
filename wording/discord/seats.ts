import { quoted } from "../faults.ts";
import { text } from "../text.ts";

/** Links and seats, wherever they are managed. */
export const seats = {
  badCode: (minutes: number) =>
    text(
      `That code is wrong, used, or over ${minutes} minutes old. Get a new one from Manage, or with vitae discord link.`,
      `Ese código es erróneo, ya se usó o tiene más de ${minutes} minutos. Pide otro en Gestión, o con vitae discord link.`,
    ),
  linkedElsewhere: text(
    "This channel is linked to another chronicle. Its Storyteller must unlink it first.",
    "Este canal está vinculado a otra crónica. Su Narrador debe desvincularlo primero.",
  ),
  nameTaken: (name: string) =>
    text(
      `Someone else is seated as ${quoted(name)}. Give another with the name option.`,
      `Ya hay otra persona sentada como ${quoted(name)}. Indica otro con la opción nombre.`,
    ),
  seatShape: text(
    "A player, and only a player, is seated with a character.",
    "Un jugador, y solo un jugador, se sienta con un personaje.",
  ),
  tooManySeats: (most: number) =>
    text(`A chronicle has ${most} seats at most.`, `Una crónica admite ${most} asientos como mucho.`),
  tooManyChannels: (most: number) =>
    text(`A chronicle has ${most} channels at most.`, `Una crónica admite ${most} canales como mucho.`),
  unknown: (word: string) =>
    text(
      `${quoted(word)} is neither seated nor linked in this chronicle.`,
      `${quoted(word)} no tiene asiento ni vínculo en esta crónica.`,
    ),
  several: (word: string) =>
    text(`Several are called ${quoted(word)}. Give the id.`, `Hay varios llamados ${quoted(word)}. Indica el id.`),
  owedDamaged: (file: string) =>
    text(
      `${file} is damaged, so no seal is posted. Delete it, and post any that are missing with /recap.`,
      `${file} está dañado, y no se publica ningún sello. Bórralo, y publica los que falten con /resumen.`,
    ),
  typeThis: (until: string) =>
    text(
      `Type this in the channel. It works once, until ${until}, and makes whoever types it a Storyteller:`,
      `Escribe esto en el canal. Vale una vez, hasta ${until}, y hace Narrador a quien lo escriba:`,
    ),
  linkLine: (code: string) => text(`/link code:${code}`, `/vincular código:${code}`),
  revoked: (name: string) => text(`${name} has no seat now.`, `${name} ya no tiene asiento.`),
  unlinked: (name: string) => text(`The channel ${name} is unlinked.`, `El canal ${name} queda desvinculado.`),
};
