import { help } from "./help.ts";
import { text } from "./text.ts";

export const NIGHT_HELP = {
  lose: help(
    "Lose blood to nobody at the table",
    "Pierde sangre sin que la reciba nadie de la mesa",
    "lose irena 2 drained by a ritual",
  ),
  status: help(
    "Put a status on the sheet, or take it off; staked and frenzy have an effect",
    "Pone o quita un estado; estacado y frenesí tienen efecto",
    "status rafael staked",
    "status irena frenzy off",
    "status irena blood bound",
  ),
  willpower: help(
    "Spend Willpower, or regain it",
    "Gasta o recupera Fuerza de Voluntad",
    "willpower irena",
    "willpower irena 1 resist frenzy",
    "willpower irena 2 --regain",
  ),
  turn: help(
    "Show or set the table's turn marker",
    "Muestra o fija el marcador de turno de la mesa",
    "turn 1",
    "turn next",
    "turn off",
  ),
  together: help(
    "Record several commands on characters as one action",
    "Anota varias órdenes sobre personajes como una sola acción",
    "together hit irena 2 lethal + hit rafael 1 lethal",
    "together condition rafael dead + change irena --generation 9",
  ),
};

export const NIGHT_FLAG = {
  from: text("the character who loses the blood", "el personaje que pierde la sangre"),
  harm: text("lethal levels for the one who loses the blood", "niveles letales para quien pierde la sangre"),
  regain: text("regain the points", "recupera los puntos"),
  willpower: text("a Willpower rating, 1 to 10; 0 for none", "la Fuerza de Voluntad, de 1 a 10; 0 para ninguna"),
  spill: text("lose the blood that the new pool cannot hold", "pierde la sangre que no quepa en la nueva reserva"),
  hunting: text("downtime: pools stay as they are", "tiempo de caza: la sangre queda como está"),
  hitTurn: text("the turn, for the audit", "el turno, para la auditoría"),
  chronicleEntries: text(
    "with --json, add sessions, nights, house rules and turns",
    "con --json, añade sesiones, noches, reglas de la casa y turnos",
  ),
  noChronicleEntries: text("only the characters' entries", "solo las entradas de los personajes"),
};

export const nightMisuse = {
  needsStatus: text("Name the status too, as in staked.", "Indica también el estado, como estacado."),
  needsGiver: text("--harm needs --from, to say who is harmed.", "--harm necesita --from, para saber a quién daña."),
  notForAGroup: text(
    "Join commands on characters with +, as in hit irena 2 lethal + status rafael staked.",
    "Une órdenes sobre personajes con +, como en hit irena 2 letal + status rafael estacado.",
  ),
};
