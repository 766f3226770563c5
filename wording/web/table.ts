import type { Outcome } from "../../domain/commands.ts";
import { counted, type Text, text } from "../text.ts";

export const RULING: Readonly<Record<Outcome, Text>> = {
  dismiss: text("Dismiss", "Descartar"),
  torpor: text("Torpor", "Letargo"),
  death: text("Death", "Muerte"),
  apply: text("Apply", "Aplicar"),
  upgrade: text("Upgrade", "Agravar"),
};

export const table = {
  coterie: text("Player characters", "Personajes jugadores"),
  npcs: text("NPCs", "PNJ"),
  npc: text("NPC", "PNJ"),
  yours: text("Yours", "Tuyo"),
  generation: (generation: number) => text(`gen.\u00a0${generation}`, `gen.\u00a0${generation}`),
  track: (name: string) => text(`Health of ${name}`, `Salud de ${name}`),
  emptyBox: text("empty", "vacía"),
  fromEntry: (entry: number) => text(`from entry ${entry}`, `de la entrada ${entry}`),
  penalty: text("Penalty", "Penalización"),
  cannotAct: text("Cannot act", "No puede actuar"),
  blood: text("Blood", "Sangre"),
  willpowerShort: text("WP", "FdV"),
  willpowerOf: (current: number, max: number) => text(`WP ${current}/${max}`, `FdV ${current}/${max}`),
  perTurn: (points: number) => text(`${points} a turn`, `${points} por turno`),
  reserve: (points: number) => text(`${points} in reserve`, `${points} solo para despertar`),
  openCase: text("Open case", "Caso abierto"),
  goToCase: text("Rule on the case", "Resolver el caso"),
  hit: text("Hit", "Golpe"),
  hitOn: (name: string) => text(`Hit ${name}`, `Golpe a ${name}`),
  hitSeveral: text("Hit several", "Golpe a varios"),
  eachSoaks: text(
    "Give each the levels left after their own soak. One Undo takes back all of it.",
    "Indica los niveles que sufre cada uno tras su tirada de absorción. Un solo Deshacer lo anula todo.",
  ),
  levelsOn: (name: string) => text(`Levels on ${name}`, `Niveles para ${name}`),
  oneMore: (name: string) => text(`One more on ${name}`, `Uno más para ${name}`),
  oneLess: (name: string) => text(`One less on ${name}`, `Uno menos para ${name}`),
  recordHits: (hits: number) =>
    text(`Record ${counted(hits, "hit", "hits")}`, `Anotar ${counted(hits, "golpe", "golpes")}`),
  heal: text("Heal", "Curar"),
  healOn: (name: string) => text(`Heal ${name}`, `Curar a ${name}`),
  bloodOn: (name: string) => text(`Blood of ${name}`, `Sangre de ${name}`),
  moreOn: (name: string) => text(`More for ${name}`, `Más opciones de ${name}`),

  addCharacter: text("Add character", "Añadir personaje"),
  addNpc: text("Add NPCs", "Añadir PNJ"),
  firstCharacter: text("Who is at the table?", "¿Quién se sienta a la mesa?"),
  firstCharacterHint: text(
    "A name is enough. Everything else can be changed later.",
    "Basta con un nombre. Lo demás se puede cambiar después.",
  ),
  orImport: text("Or import a spreadsheet or a Foundry actor", "O importa una hoja de cálculo o un actor de Foundry"),
  nobodyYet: text("The Storyteller has not added anyone yet.", "El Narrador aún no ha añadido a nadie."),
  firstHit: text(
    "Roll as you always do. When damage is left after soak, tap Hit and choose the amount. Any slip can be undone below.",
    "Tirad como siempre. Si queda daño tras absorber, toca Golpe y elige la cantidad. Cualquier error se deshace abajo.",
  ),

  noSession: text("Between sessions", "Entre sesiones"),
  startSession: text("Start session", "Empezar sesión"),
  endSession: text("End session", "Terminar sesión"),
  newNight: text("New night", "Nueva noche"),
  aids: text("Dice", "Dados"),
  turn: (number: number) => text(`Turn ${number}`, `Turno ${number}`),
  turnGroup: text("Turn, for the blood limit", "Turno, para el límite de sangre"),
  nextTurn: text("Next turn", "Siguiente turno"),
  nameFight: text("Name the fight", "Poner nombre al combate"),
  takeOffDue: (status: Text) => text(`${status.en} is due: take it off`, `${status.es} ha vencido: quitar`),
  noFight: text("No fight", "Sin combate"),
  endFight: text("End fight", "Fin del combate"),
  newFight: text("New fight", "Nuevo combate"),
  storytellersTurn: text("The Storyteller moves the turn.", "El turno lo avanza el Narrador."),
  previousTurn: text("Previous turn", "Turno anterior"),

  overflow: (name: string, levels: Text) =>
    text(`${name}: ${levels.en} past the last box`, `${name}: exceso de ${levels.es}`),
  yourRuling: text(
    "Nothing happens until you rule. Each outcome shows what it would leave.",
    "No pasa nada hasta que decidas. Cada opción muestra cómo quedaría.",
  ),
  awaitingRuling: text("The Storyteller has yet to rule.", "Falta que decida el Narrador."),
  dropped: (levels: number) => text(`${levels} dropped`, `${levels === 1 ? "sobra" : "sobran"} ${levels}`),

  latest: text("Latest entry", "Última entrada"),
  nothingYet: text("Nothing to undo.", "Nada que deshacer."),
  undo: text("Undo", "Deshacer"),
  redo: text("Redo", "Rehacer"),
  wakingCharges: (count: number) =>
    text(`The night's blood, paid by ${count}`, `El gasto de sangre al despertar, de ${count} vampiros`),
  hunters: (count: number) =>
    text(`A night of hunting, at no cost to ${count}`, `Una noche de caza, sin coste para ${count}`),
  bringsBack: text("This comes back:", "Vuelve esto:"),
  takenBackOn: (time: string) => text(`It was taken back on ${time}.`, `Se deshizo el ${time}.`),
  undoOthers: text("Undo the table's latest", "Deshacer lo último de la mesa"),
  takesBack: text("This is taken back:", "Se deshace esto:"),
  enteredBy: (actor: string, time: string) => text(`${actor} entered it on ${time}.`, `Lo anotó ${actor} el ${time}.`),
  sendAgain: text("Send again", "Reenviar"),
  pastLimit: (limit: number) =>
    text(
      `That would pass the limit of ${limit} blood a turn.`,
      `Eso supera el límite de ${limit} de sangre por turno.`,
    ),
  inNextTurn: (number: number) => text(`Spend it in turn ${number}`, `Gastarla en el turno ${number}`),
  outOfCombat: text("Out of combat: over several turns", "Fuera de combate, en varios turnos"),
  overrideReason: text("Or allow it, for this reason", "O permítelo, con este motivo"),
  override: text("Override", "Permitir"),
  seeHistory: text("See the history", "Ver el historial"),
};
