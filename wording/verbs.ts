import { quoted } from "./faults.ts";
import { type Text, text } from "./text.ts";

// The words of the catalogue in verbs/. A verb or a parameter that has Spanish names is offered in the app's typed
// line and in Discord too, where a description holds 100 characters. Its English name is in the catalogue.

/** What a verb or a parameter is for. The first of its Spanish names is the one that is shown. */
export type About = Text & { readonly spanish?: readonly string[] };

export interface Help extends About {
  /** Command lines without the leading `vitae`. */
  readonly examples: readonly string[];
}

export const help = (en: string, es: string, ...examples: string[]): Help => ({ en, es, examples });

export const named = (names: string, en: string, es: string): About => ({ en, es, spanish: names.split(" ") });

const verb = (names: string, en: string, es: string, ...examples: string[]): Help => ({
  ...named(names, en, es),
  examples,
});

export const VERB = {
  hit: verb(
    "golpe",
    "Record the levels left after soak",
    "Anota los niveles que quedan tras absorber",
    "hit irena 1 lethal",
    "hit ire 2 b --source fall --attacker Rafael",
    'hit "thug*" 2 agg',
    'hit "irena,rafael" 1 l',
  ),
  heal: verb(
    "curar cura",
    "Spend blood to heal bashing, then lethal",
    "Gasta sangre para curar daño contundente, y luego letal",
    "heal irena",
    "heal irena 2 --spread",
  ),
  spend: verb(
    "gastar gasta",
    "Spend blood on anything else",
    "Gasta sangre en cualquier otra cosa",
    "spend irena 1 Celerity --turn 3",
  ),
  feed: verb(
    "alimentar alimenta bebe",
    "Gain blood, or drink it from another character",
    "Se alimenta, o bebe de otro personaje",
    "feed irena 3 --source herd",
    "feed irena 3 --from elena --harm 1",
  ),
  recover: verb(
    "recuperar",
    "Remove levels, as the Storyteller",
    "El Narrador concede la recuperación de niveles de salud",
    "recover irena 1 aggravated a day of rest",
  ),
  lose: verb(
    "perder",
    "Lose blood to nobody at the table",
    "Pierde sangre sin que la reciba nadie de la mesa",
    "lose irena 2 drained by a ritual",
  ),
  willpower: verb(
    "voluntad",
    "Spend Willpower, or regain it",
    "Gasta o recupera Fuerza de Voluntad",
    "willpower irena",
    "willpower irena 1 resist frenzy",
    "willpower irena 2 --regain",
  ),
  rule: help(
    "Rule on levels past the last box: dismiss, torpor, death, apply or upgrade",
    "Resuelve un exceso de daño: descartar, letargo, muerte, aplicar o agravar",
    "rule irena torpor",
    "rule irena 5 upgrade --reason sunlight",
  ),
  condition: verb(
    "condición",
    "Set active, torpor or dead",
    "Cambia la condición: activo, letargo o muerto",
    "condition irena torpor --reason starved",
  ),
  pain: verb(
    "ignorar-dolor",
    "Ignore wound penalties, or stop ignoring them",
    "Ignora las penalizaciones por heridas, o deja de hacerlo",
    "ignore-pain irena --reason Fortitude",
    "ignore-pain irena off",
  ),
  status: verb(
    "estado",
    "Put a status on the sheet, or take it off; staked and frenzy have an effect",
    "Pone o quita un estado; estacado y frenesí tienen efecto",
    "status rafael staked",
    "status irena frenzy off",
    "status irena blood bound",
  ),
  turn: verb(
    "turno",
    "Move the table's turn marker",
    "Mueve el marcador de turno de la mesa",
    "turn 1",
    "turn next",
    "turn off",
  ),
  undo: verb(
    "deshacer",
    "Take back the latest action, or one entry",
    "Anula la última acción, o una entrada",
    "undo",
    "undo irena",
    "undo irena#2",
  ),
  redo: verb(
    "rehacer",
    "Put back what was last undone, or one entry",
    "Restablece lo último que se deshizo, o una entrada",
    "redo",
    "redo irena#3",
  ),
  correct: help(
    "Replace an entry with what it should have been",
    "Sustituye una entrada por lo que debió ser",
    "correct irena#2 1 bashing",
    "correct irena#2 spend 1 Potence",
    "correct irena#2 feed 2 --harm 0",
  ),
  retcon: help(
    "Change the past, and carry what follows forward as one action",
    "Cambia el pasado, y arrastra sus consecuencias en una sola acción",
    "retcon irena#2 2 lethal --dry-run",
    "retcon irena#5 rule dismiss",
    "retcon irena#1 change generation 8",
    "retcon irena#3 1 bashing --after",
  ),
  move: help(
    "Move a hit to the character who took it",
    "Pasa un golpe al personaje que lo recibió",
    "move irena rafael",
    "move irena#2 rafael",
  ),
  change: help(
    "Change a character",
    "Modifica un personaje",
    "change irena --generation 8",
    'change irena --name "Irena Vale"',
  ),
  rules: help(
    "Show or set the house rules",
    "Muestra o fija las reglas de la casa",
    "rules",
    "rules --aggravated 3 --waking 1",
  ),
  session: verb(
    "sesión",
    "Sessions, and their start and end",
    "Empieza, termina y lista las sesiones",
    "session",
    "session start The Prado",
    "session end",
  ),
  sessionStart: verb(
    "empezar",
    "Start a session, ending any that is open",
    "Empieza una sesión, y termina la que esté abierta",
    "session start",
    "session start The Prado --number 12",
  ),
  sessionEnd: verb("terminar", "End the session and give its seal", "Termina la sesión y da su sello", "session end"),
  night: verb(
    "noche",
    "Charge every vampire that is no NPC for waking",
    "Pasa la noche: cada vampiro que no sea PNJ gasta sangre al despertar",
    "night",
    "night 3 --except irena",
    "night 30 --hunting",
  ),
};

export const PARAM = {
  character: named("personaje", "whose sheet; a player's own by default", "de quién; por defecto, el del jugador"),
  levels: named("niveles", "how many levels", "cuántos niveles"),
  damage: named("tipo", "the type of damage", "el tipo de daño"),
  points: named("puntos", "how many points", "cuántos puntos"),
  purpose: named("uso", "what it is for", "para qué es"),
  condition: named("condición", "active, torpor or dead", "activo, letargo o muerto"),
  status: named("estado", "staked, frenzy, or a label of your own", "estacado, frenesí, o una etiqueta propia"),
  on: named("puesto", "false takes it off", "falso lo quita"),
  entry: named("entrada", "the number of one of that character's entries", "el número de una entrada del personaje"),
  turns: named(
    "turnos",
    "how many turns it lasts, before it is listed as due",
    "cuántos turnos dura, hasta que se avisa de que vence",
  ),
  fightTitle: named("título", "a name for the fight", "un nombre para el combate"),
  sameFight: text(
    "go back to turn 1 of this fight, and start no other",
    "vuelve al turno 1 de este combate, sin empezar otro",
  ),
  expectTurn: text("refuse unless the marker is at this turn", "rechaza si el marcador no está en este turno"),
  mine: named("mía", "your own latest action", "tu propia última acción"),
  turnNumber: named("número", "by default the next", "por defecto, el siguiente"),
  clear: named("quitar", "the fight is over", "se acabó el combate"),
  nights: named("noches", "how many pass; one by default", "cuántas pasan; una por defecto"),
  title: named("título", "its title", "su título"),
  note: named(
    "nota",
    "a note, which players see unless it names a hidden NPC",
    "una nota, visible si no nombra a un PNJ oculto",
  ),
  secret: text("a note that players never see", "una nota que los jugadores nunca ven"),
  id: text("makes a retry safe", "permite reintentar sin duplicar"),
  when: text("when it happened, in ISO 8601", "cuándo ocurrió, en ISO 8601"),
  forSession: text("count it toward an earlier session", "cuenta para una sesión anterior"),
  without: text("as if the entry had never been made", "como si la entrada nunca se hubiera hecho"),
  after: text("as a forgotten entry that follows this one", "como una entrada olvidada que sigue a esta"),
  until: text("stop at this point, and not now", "se detiene en este punto, y no en el presente"),
  expectAction: text("refuse unless this is the latest action", "rechaza si esta no es la última acción"),
  expect: text("refuse unless this is the latest entry", "rechaza si esta no es la última entrada"),
  reason: named("motivo", "why", "el motivo"),
  source: named("origen", "what it came from", "de dónde procede"),
  attacker: named("atacante", "who dealt it", "quién lo causó"),
  turn: text(
    "the turn that it counts toward; by default the marker's",
    "el turno en el que cuenta; por defecto, el del marcador",
  ),
  spread: named("repartido", "over as many turns as it takes", "en tantos turnos como haga falta"),
  override: named(
    "permiso",
    "the Storyteller lifts the limit, for this reason",
    "el Narrador levanta el límite, por este motivo",
  ),
  cost: named("sangre", "the total cost in blood", "el coste total en sangre"),
  name: text("a new name", "un nombre nuevo"),
  vampire: text("a vampire", "un vampiro"),
  ghoul: text("a ghoul", "un ghoul"),
  mortal: text("a mortal", "un mortal"),
  generation: text("4 to 16; 13 for a new vampire", "de 4 a 16; 13 para un vampiro nuevo"),
  bloodMax: text("the size of the pool", "el máximo de la reserva de sangre"),
  bloodPerTurn: text("the limit per turn", "el límite por turno"),
  bloodReserve: text("the last points, which pay only for waking", "los últimos puntos, solo para despertar"),
  npc: text("hidden from players", "oculto a los jugadores"),
  seen: text(
    "players see this NPC's name, and roughly how hurt",
    "los jugadores ven el nombre del PNJ y su estado aproximado",
  ),
  notSeen: text("out of the players' sight", "fuera de la vista de los jugadores"),
  notNpc: text("seen by players", "visible para los jugadores"),
  box: text("how many boxes a level has; repeatable", "cuántas casillas tiene un nivel; repetible"),
  retire: text("take off the table", "retira de la mesa"),
  unretire: text("bring back to the table", "devuelve a la mesa"),
  aggravatedCost: text("blood for one aggravated level", "sangre por nivel agravado"),
  privateSheets: text("players see only their own sheets", "los jugadores solo ven sus propias fichas"),
  openSheets: text("players see each other's sheets", "los jugadores ven las fichas de los demás"),
  wakingCost: text("blood to wake", "sangre por despertar"),
  sessionNumber: text("any unused number", "cualquier número libre"),
  except: text("who does not pay, with commas", "quiénes no pagan, con comas"),
  from: named("de", "the character who loses the blood", "el personaje que pierde la sangre"),
  harm: named("daño", "lethal levels for the one who loses the blood", "niveles letales para quien pierde la sangre"),
  regain: named("recobrar", "regain the points", "recupera los puntos"),
  willpower: text("a Willpower rating, 1 to 10; 0 for none", "la Fuerza de Voluntad, de 1 a 10; 0 para ninguna"),
  spill: text("lose the blood that the new pool cannot hold", "pierde la sangre que no quepa en la nueva reserva"),
  hunting: named("cazando", "downtime: pools stay as they are", "tiempo de caza: la sangre queda como está"),
  hitTurn: text("the turn, for the audit", "el turno; por defecto, el del marcador"),
  meta: text("your own data, as name=value; may be repeated", "datos propios, como nombre=valor; se puede repetir"),
};

/** What is typed for each condition, and for the turn marker. */
export const CONDITION_WORD = {
  active: text("active", "activo"),
  torpor: text("torpor", "letargo"),
  dead: text("dead", "muerto"),
};
export const STEP_WORD = { next: text("next", "siguiente"), off: text("off", "fin") };

export const SWITCH_WORDS = { on: ["on", "si"], off: ["off", "no"] };

/** These start a damage type, but in "2 a knife" or "2 con pistola" they start the source, and the type is missing. */
export const SMALL_WORDS = ["a", "con", "le"];

/** What a word must be. */
export const EXPECTED = {
  number: text("a number", "un número"),
  between: (least: number, most: number) =>
    text(`a whole number from ${least} to ${most}`, `un número entero de ${least} a ${most}`),
  oneOf: (choices: readonly string[]) =>
    text(`one of ${choices.join(", ")}`, `uno de estos valores: ${choices.join(", ")}`),
  form: (example: string) => text(`of the form ${example}`, `de la forma ${example}`),
  text: text("text", "un texto"),
};

/** Words that make no command. */
export const unclear = {
  notA: (word: string, what: Text) => text(`${quoted(word)} is not ${what.en}.`, `${quoted(word)} no es ${what.es}.`),
  missing: (name: string) => text(`There is a missing required argument: ${name}.`, `Falta el argumento ${name}.`),
  leftOver: (word: string) => text(`${quoted(word)} is a word too many.`, `Sobra ${quoted(word)}.`),
  cutShort: (word: string) => text(`Spell out more of ${quoted(word)}.`, `Escribe algo más de ${quoted(word)}.`),
  noVerb: text("That line makes no command.", "No se entiende esa línea."),
  whose: text("Say whose: name the character.", "Indica de quién: nombra al personaje."),
  nobodyMatches: text("Nobody at the table matches that.", "No hay nadie en la mesa con ese nombre."),
  withOrWithout: text(
    "Name an entry and what it would have been, as in irena#3 1 bashing, or give --without.",
    "Indica una entrada y lo que habría sido, como irena#3 1 contundente, o usa --without.",
  ),
  badReplacement: text(
    "Name an entry and what it should have been: irena#2 1 bashing, heal 1, spend 1 Celerity, feed 2, lose 1 REASON, willpower 1, or recover 1 aggravated REASON.",
    "Indica una entrada y qué debió ser: irena#2 1 contundente, curar 1, gastar 1 Celeridad, alimentar 2, perder 1 MOTIVO, voluntad 1, o recuperar 1 agravado MOTIVO.",
  ),
  whichCase: (open: readonly number[]) =>
    text(`Name the case too: ${open.join(", ")}.`, `Indica también el caso: ${open.join(", ")}.`),
  needsGiver: text("--harm needs --from, to say who is harmed.", "--harm necesita --from, para saber a quién daña."),
  notForAGroup: text(
    "Join commands on characters with +, as in hit irena 2 lethal + status rafael staked.",
    "Une órdenes sobre personajes con +, como en hit irena 2 letal + status rafael estacado.",
  ),
};
