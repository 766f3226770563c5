import { type Text, text } from "../text.ts";

// The slash commands as Discord lists them. Each key is the English name. A description holds 100 characters.

export interface Label {
  readonly es: string;
  readonly about: Text;
}

const label = (es: string, about: string, sobre: string): Label => ({ es, about: text(about, sobre) });

export const COMMAND = {
  hit: label("golpe", "Record the levels left after soak", "Anota los niveles que quedan tras absorber"),
  heal: label("curar", "Spend blood to heal", "Gasta sangre para curarse"),
  spend: label("gastar", "Spend blood on a Discipline or anything else", "Gasta sangre en una Disciplina u otra cosa"),
  feed: label("alimentar", "Gain blood", "Gana sangre"),
  status: label("estado", "Put a status on or off, such as frenzy", "Pone o quita un estado, como frenesí"),
  sheet: label("ficha", "Show a character's track and blood", "Muestra la salud y la sangre de un personaje"),
  table: label("mesa", "Show everyone at the table", "Muestra a toda la mesa"),
  undo: label("deshacer", "Take back the latest action", "Anula la última acción"),
  log: label("registro", "Show the latest entries", "Muestra las últimas entradas"),
  turn: label("turno", "Move the turn marker on", "Avanza el marcador de turno"),
  night: label(
    "noche",
    "Begin a night: each vampire pays to wake",
    "Empieza una noche: cada vampiro paga al despertar",
  ),
  session: label("sesión", "Start or end a session", "Empieza o termina una sesión"),
  start: label("empezar", "Start the next session", "Empieza la siguiente sesión"),
  end: label("terminar", "End the session and post its seal", "Termina la sesión y publica su sello"),
  recap: label("resumen", "Post a session's recap and seal", "Publica el resumen y el sello de una sesión"),
  link: label("vincular", "Link this channel to a chronicle", "Vincula este canal a una crónica"),
  unlink: label("desvincular", "Unlink this channel", "Desvincula este canal"),
  seat: label("sentar", "Give someone a seat at the table", "Da a alguien un asiento en la mesa"),
  unseat: label("levantar", "Take someone's seat away", "Quita el asiento a alguien"),
};

export const OPTION = {
  character: label("personaje", "Whose sheet. A player's own by default", "De quién. Por defecto, el del jugador"),
  levels: label("niveles", "The levels left after soak", "Los niveles que quedan tras absorber"),
  type: label("tipo", "The type of damage", "El tipo de daño"),
  source: label("origen", "What caused it, or where it came from", "Qué lo causó, o de dónde viene"),
  attacker: label("atacante", "Who dealt it", "Quién lo causó"),
  note: label("nota", "A note that everyone can read", "Una nota que todos pueden leer"),
  points: label("puntos", "Blood points", "Puntos de sangre"),
  purpose: label("uso", "What it is for, such as Celerity", "Para qué es, como Celeridad"),
  spread: label("repartido", "Out of combat, over several turns", "Fuera de combate, en varios turnos"),
  override: label("permiso", "The Storyteller's reason to pass a limit", "El motivo del Narrador para pasar un límite"),
  from: label("de", "The character who loses this blood", "El personaje que pierde esta sangre"),
  harm: label("daño", "Lethal levels for the one who is drunk from", "Niveles letales para quien da la sangre"),
  status: label("estado", "Staked, frenzy, or a label of your own", "Estacado, frenesí, o una etiqueta propia"),
  on: label("puesto", "False takes it off", "Falso lo quita"),
  entry: label("entrada", "The number of one of that character's entries", "El número de una entrada del personaje"),
  count: label("cuántas", "How many. By default 10", "Cuántas. Por defecto, 10"),
  number: label("número", "By default the next", "Por defecto, el siguiente"),
  clear: label("quitar", "The fight is over", "Se acabó el combate"),
  nights: label("noches", "How many pass. By default one", "Cuántas pasan. Por defecto, una"),
  hunting: label("cazando", "Downtime: pools stay as they are", "Entre historias: la sangre queda como está"),
  title: label("título", "The session's title", "El título de la sesión"),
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
