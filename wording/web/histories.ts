import { text } from "../text.ts";

export const histories = {
  choice: text("Show the past", "Ver el pasado"),
  mended: text("As mended", "Enmendado"),
  recorded: text("As recorded", "Como se anotó"),
  mendedHint: text(
    "As if every slip had been entered right: corrections stand where their originals stood.",
    "Como si cada error se hubiera anotado bien: las correcciones ocupan el lugar del original.",
  ),
  recordedHint: text(
    "What the sheets read at the time, slips included.",
    "Lo que decían las fichas entonces, con sus errores.",
  ),
  differs: text("Not as recorded", "Distinto de lo anotado"),
  mendedSince: text("Mended since", "Enmendado después"),
  approximate: text("Approximate", "Aproximado"),
  approximateHint: text(
    "The mended entries add up to more or less than the track or the pool holds.",
    "Las entradas enmendadas suman más o menos de lo que cabe en las casillas o en la reserva.",
  ),
};
