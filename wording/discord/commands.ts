import { named } from "../verbs.ts";

// The slash commands that are not verbs. A description holds 100 characters.

export const COMMAND = {
  sheet: named("ficha", "Show a character's track and blood", "Muestra la salud y la sangre de un personaje"),
  table: named("mesa", "Show everyone at the table", "Muestra a toda la mesa"),
  log: named("registro", "Show the latest entries", "Muestra las últimas entradas"),
  recap: named("resumen", "Post a session's recap and seal", "Publica el resumen y el sello de una sesión"),
  link: named("vincular", "Link this channel to a chronicle", "Vincula este canal a una crónica"),
  unlink: named("desvincular", "Unlink this channel", "Desvincula este canal"),
  seat: named("sentar", "Give someone a seat at the table", "Da a alguien un asiento en la mesa"),
  unseat: named("levantar", "Take someone's seat away", "Quita el asiento a alguien"),
};

export const OPTION = {
  night: named("noche", "only this night, from 0", "solo esta noche, desde 0"),
  fight: named("combate", "only this fight", "solo este combate"),
  turn: named("turno", "only this turn", "solo este turno"),
  count: named("cuántas", "How many. By default 10", "Cuántas. Por defecto, 10"),
  session: named("sesión", "Its number. By default the latest", "Su número. Por defecto, la última"),
  code: named(
    "código",
    "The one-time code from Manage or vitae discord link",
    "El código de Gestión o de vitae discord link",
  ),
  person: named("persona", "Who", "Quién"),
  plays: named("lleva", "A player's character, or several with commas", "El personaje del jugador, o varios con comas"),
  role: named("rol", "By default a player", "Por defecto, jugador"),
  name: named(
    "nombre",
    "The name in the audit. By default the one in Discord",
    "El nombre en el registro. Por defecto, el de Discord",
  ),
};
