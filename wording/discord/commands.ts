import { text } from "../text.ts";
import { named } from "../verbs.ts";

// The slash commands that are not verbs. A description holds 100 characters.

const label = (spanish: string, en: string, es: string) => named(spanish, text(en, es));

export const COMMAND = {
  sheet: label("ficha", "Show a character's track and blood", "Muestra la salud y la sangre de un personaje"),
  table: label("mesa", "Show everyone at the table", "Muestra a toda la mesa"),
  log: label("registro", "Show the latest entries", "Muestra las últimas entradas"),
  recap: label("resumen", "Post a session's recap and seal", "Publica el resumen y el sello de una sesión"),
  link: label("vincular", "Link this channel to a chronicle", "Vincula este canal a una crónica"),
  unlink: label("desvincular", "Unlink this channel", "Desvincula este canal"),
  seat: label("sentar", "Give someone a seat at the table", "Da a alguien un asiento en la mesa"),
  unseat: label("levantar", "Take someone's seat away", "Quita el asiento a alguien"),
};

export const OPTION = {
  count: label("cuántas", "How many. By default 10", "Cuántas. Por defecto, 10"),
  session: label("sesión", "Its number. By default the latest", "Su número. Por defecto, la última"),
  code: label(
    "código",
    "The one-time code from Manage or vitae discord link",
    "El código de Gestión o de vitae discord link",
  ),
  person: label("persona", "Who", "Quién"),
  plays: label("lleva", "A player's character, or several with commas", "El personaje del jugador, o varios con comas"),
  role: label("rol", "By default a player", "Por defecto, jugador"),
  name: label(
    "nombre",
    "The name in the audit. By default the one in Discord",
    "El nombre en el registro. Por defecto, el de Discord",
  ),
};
