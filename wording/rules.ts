import type { Hindrance, Misfit, Reasons, Refusal } from "../domain/refusal.ts";
import { faultsText } from "./faults.ts";
import { CONDITION, DAMAGE, levelsOf, statusText } from "./terms.ts";
import { counted, joined, type Text, text } from "./text.ts";

const misfitText = (misfit: Misfit): Text => {
  switch (misfit.what) {
    case "boxes":
      return text(
        `the track would have ${misfit.boxes} boxes, and the most is ${misfit.limit}`,
        `habría ${misfit.boxes} casillas, y el máximo es ${misfit.limit}`,
      );
    case "track":
      return text(
        `${misfit.levels} levels of damage would not fit in ${misfit.boxes} boxes`,
        `${misfit.levels} niveles de daño no cabrían en ${misfit.boxes} casillas`,
      );
    case "blood":
      return text(
        `the blood would be ${misfit.blood}, outside a pool of 0 to ${misfit.max}`,
        `la sangre quedaría en ${misfit.blood}, fuera de una reserva de 0 a ${misfit.max}`,
      );
    case "reserve":
      return text(
        `a reserve of ${misfit.reserve} would exceed the pool of ${misfit.max}`,
        `los ${misfit.reserve} puntos reservados superarían el máximo de ${misfit.max}`,
      );
    case "willpower":
      return text(
        `Willpower would be ${misfit.points}, outside 0 to ${misfit.max}`,
        `la Fuerza de Voluntad quedaría en ${misfit.points}, fuera de 0 a ${misfit.max}`,
      );
    case "statuses":
      return text(`there would be more than ${misfit.limit} statuses`, `habría más de ${misfit.limit} estados`);
    case "torpor":
      return text("only a vampire can be in torpor", "solo un vampiro puede estar en letargo");
  }
};

const INCAPACITATED = text("incapacitated", "incapacitado");

const HINDRANCES: Readonly<Record<Hindrance, { state: Text; remedy: Text }>> = {
  torpor: { state: CONDITION.torpor, remedy: text("set the condition to active", "cambia su condición a activo") },
  staked: { state: statusText("staked"), remedy: text("take the staked status off", "quítale la estaca") },
  incapacitated: { state: INCAPACITATED, remedy: text("heal a level", "cura un nivel") },
  aggravated: {
    state: INCAPACITATED,
    remedy: text("grant a recovery of an aggravated level", "concede la recuperación de un nivel agravado"),
  },
};

const REMEDIES: Readonly<Partial<Record<Misfit["what"], Text>>> = {
  blood: text("Add spill to record the excess as lost.", "Añade spill para registrar el exceso como perdido."),
  statuses: text("Take one off first.", "Quita uno antes."),
};

const MEND_LATER = text(
  "Revert or correct the later entries first, or correct this one instead.",
  "Deshaz o corrige antes las entradas posteriores, o corrige esta.",
);

export const RULES: { readonly [R in keyof Reasons]: (refusal: Refusal<R>) => Text } = {
  malformed: ({ faults }) => faultsText(faults),
  nothingGiven: () => text("Give at least one field to change.", "Indica al menos un campo que cambiar."),
  notOfThisKind: ({ field, kind }) =>
    text(
      `A ${kind} has no ${field}. Leave it out, or change the kind.`,
      `Un ${kind} no tiene ${field}. Omítelo o cambia el tipo (kind).`,
    ),
  badOpening: ({ misfit }) =>
    text(
      `Check the opening figures: ${misfitText(misfit).en}.`,
      `Revisa las cifras iniciales: ${misfitText(misfit).es}.`,
    ),
  unknownChronicle: () =>
    text("There is no such chronicle. Create it first.", "Esa crónica no existe. Créala primero."),
  unknownCharacter: () =>
    text("There is no such character. Register them first.", "Ese personaje no existe. Regístralo primero."),
  unknownSession: ({ session }) =>
    text(
      `There has been no session ${session}. Name one that was started.`,
      `No ha habido sesión ${session}. Indica una que se haya empezado.`,
    ),
  unknownCase: ({ case: number, open }) => {
    const listed = open.slice(0, 20).join(", ");
    return open.length === 0
      ? text("This character has no open case to rule on.", "Este personaje no tiene ningún caso abierto.")
      : text(
          `Case ${number} is not open. Choose from ${listed}.`,
          `El caso ${number} no está abierto. Elige entre ${listed}.`,
        );
  },
  unknownEntry: ({ entry, latest }) =>
    text(
      `There is no entry ${entry}. This character's entries run from 1 to ${latest}.`,
      `No existe la entrada ${entry}. Las de este personaje van de la 1 a la ${latest}.`,
    ),
  chronicleExists: ({ name }) =>
    text(
      `The chronicle ${name} has that id already. Choose another name or id.`,
      `La crónica ${name} ya tiene ese identificador. Elige otro nombre o identificador.`,
    ),
  characterExists: ({ name }) =>
    text(
      `${name} has that id already. Choose another name or id.`,
      `${name} ya tiene ese identificador. Elige otro nombre o identificador.`,
    ),
  sessionExists: ({ session, next }) =>
    text(
      `Session ${session} was started before. Use a free number, such as ${next}.`,
      `La sesión ${session} ya se empezó. Usa un número libre, como el ${next}.`,
    ),
  staleEntry: ({ expected, latest }) =>
    text(
      `The latest entry is ${latest}, not ${expected}. Read the sheet again before you retry.`,
      `La última entrada es la ${latest}, no la ${expected}. Vuelve a leer la ficha antes de reintentar.`,
    ),
  notEnoughBlood: ({ points, blood, reserve, max }) =>
    joined(
      [
        text(
          `That takes ${points} blood, and the pool holds ${blood}.`,
          `Eso cuesta ${points} de sangre y en la reserva hay ${blood}.`,
        ),
        reserve > 0 &&
          text(
            `The last ${reserve} pay only for waking, or for a spend with an override.`,
            `Los últimos ${reserve} solo sirven para despertar, o si el Narrador lo permite (override).`,
          ),
        max !== undefined
          ? text(
              `Even a full pool of ${max} would not pay for it. Spend ${max - reserve} at most, and feed between spends.`,
              `Ni una reserva llena de ${max} bastaría. Gasta ${max - reserve} como mucho, y aliméntate entre gastos.`,
            )
          : blood > reserve
            ? text("Feed first, or spend less.", "Aliméntate antes o gasta menos.")
            : text("Feed first.", "Aliméntate antes."),
      ],
      " ",
    ),
  turnLimit: ({ points, spent, limit }) => {
    const [later, luego] =
      points <= limit
        ? ["Spend it in another turn", "Gástala en otro turno"]
        : [`Spend ${limit} a turn`, `Gasta ${limit} por turno`];
    return text(
      `That makes ${spent + points} blood in one turn, and the limit is ${limit}. ${later}, ` +
        "use spread out of combat, or have the Storyteller give an override with a reason.",
      `Serían ${spent + points} puntos de sangre en un turno, y el límite es ${limit}. ${luego}, ` +
        "repártela en varios turnos fuera de combate (spread) o pide al Narrador que lo permita con un motivo (override).",
    );
  },
  turnTooOld: ({ turn, kept }) =>
    text(
      `Only the last ${kept} turns with a spend are counted, and turn ${turn} is before them. Have the Storyteller give an override.`,
      `Solo se llevan los últimos ${kept} turnos con gasto, y el ${turn} es anterior. Pide al Narrador que lo autorice con override.`,
    ),
  notInThisFight: ({ turn }) =>
    text(
      `A fight is on, so a player spends in turn ${turn} or an earlier one. Spend it in this turn, or ask the Storyteller.`,
      `Hay un combate en curso: un jugador solo gasta en el turno ${turn} o en uno anterior. Gástala en este turno o pídeselo al Narrador.`,
    ),
  staleTurn: ({ turn }) =>
    turn === null
      ? text(
          "The fight has ended meanwhile, so the marker was left off. Start a new fight if there is one.",
          "El combate ya había terminado, así que el turno no se ha movido. Empieza otro si hace falta.",
        )
      : text(
          `The table is in turn ${turn} by now, so the marker was left there. Move it from there if it is wrong.`,
          `La mesa ya va por el turno ${turn}, así que el marcador se queda ahí. Muévelo desde ahí si está mal.`,
        ),
  notYoursToUndo: () =>
    text(
      "A player undoes only what they entered in this session, for their own characters. Ask the Storyteller.",
      "Un jugador solo deshace lo que anotó en esta sesión para sus personajes. Pídeselo al Narrador.",
    ),
  nothingToHeal: ({ points, healable, aggravated }) =>
    joined(
      [
        healable === 0
          ? text("There is no bashing or lethal damage to heal.", "No hay daño contundente ni letal que curar.")
          : text(
              `Blood can heal ${counted(healable, "level", "levels")} here, not ${points}. Ask for ${healable} at most.`,
              `La sangre puede curar ${counted(healable, "nivel", "niveles")}, no ${points}. Pide ${healable} como mucho.`,
            ),
        aggravated > 0 &&
          text(
            "Aggravated damage needs a recovery from the Storyteller.",
            "El daño agravado requiere una recuperación del Narrador.",
          ),
      ],
      " ",
    ),
  nothingToRecover: ({ levels, present, damage }) =>
    text(
      `The track holds ${levelsOf(present, damage).en}, not ${levels}. Check the type and the amount.`,
      `La ficha tiene ${levelsOf(present, damage).es}, no ${levels}. Revisa el tipo y la cantidad.`,
    ),
  dead: ({ name }) =>
    text(
      `${name} is dead, and takes no damage, healing or blood. If that is a mistake, undo it or set the condition.`,
      `${name} ha muerto y no recibe daño, curación ni sangre. Si es un error, deshazlo o cambia su condición.`,
    ),
  deadNotTorpid: ({ name }) =>
    text(
      `${name} is dead, and the dead do not fall into torpor. Choose another outcome, or undo the death first.`,
      `${name} ha muerto, y los muertos no caen en letargo. Decide otra cosa, o deshaz antes la muerte.`,
    ),
  chronicleFull: ({ limit }) =>
    text(
      `A chronicle holds ${limit} characters at most, the retired included. Start another chronicle.`,
      `Una crónica admite ${limit} personajes como mucho, retirados incluidos. Empieza otra crónica.`,
    ),
  noPool: ({ name }) =>
    text(
      `${name} is mortal and has no blood pool. A mortal heals by a recovery that costs no blood. To give a pool, change the kind.`,
      `${name} es mortal y no tiene reserva de sangre. Un mortal se cura con una recuperación sin coste. Para darle reserva, cambia su tipo (kind).`,
    ),
  cannotAct: ({ name, hindrances }) => {
    const all = hindrances.map((hindrance) => HINDRANCES[hindrance]);
    const states = joined(
      all.map(({ state }) => state),
      ", ",
    );
    const remedies = all.map(({ remedy }) => remedy);
    return text(
      `${name} cannot act (${states.en}). First ${joined(remedies, " and ").en}, or have the Storyteller give an override with a reason.`,
      `${name} no puede actuar (${states.es}). Primero ${joined(remedies, " y ").es}, o pide al Narrador que lo permita con un motivo (override).`,
    );
  },
  wouldNotFit: ({ misfit }) =>
    joined(
      [
        text(`That cannot be: ${misfitText(misfit).en}.`, `No es posible: ${misfitText(misfit).es}.`),
        REMEDIES[misfit.what] ??
          text("Change the figures, or the sheet first.", "Cambia las cifras o modifica antes la ficha."),
      ],
      " ",
    ),
  closed: () =>
    text(
      "This chronicle is closed. Its owner can reopen it.",
      "Esta crónica está cerrada. Su propietario puede reabrirla.",
    ),
  notClosed: () => text("This chronicle is open already. Play on.", "Esta crónica ya está abierta. Sigue jugando."),
  noOpenSession: () => text("No session is open. Start one first.", "No hay ninguna sesión abierta. Empieza una."),
  noMoreSessions: ({ limit }) =>
    text(
      `Session numbers end at ${limit}. Give an unused number.`,
      `Los números de sesión acaban en ${limit}. Indica uno libre.`,
    ),
  notCharged: () => text("This character owes nothing for that night.", "Este personaje no debe nada por esa noche."),
  nothingToRevert: () =>
    text("Nothing is left to take back. See the log.", "No queda nada que deshacer. Consulta el registro."),
  neverReverted: ({ entry, what }) =>
    what === "registration"
      ? text(
          "A registration is never reverted. Change or retire the character instead.",
          "El alta de un personaje no se deshace. Modifica o retira al personaje.",
        )
      : text(
          `Entry ${entry} is a reversal, which is never reverted. Reinstate the entry that it took back.`,
          `La entrada ${entry} es una anulación, y no se deshace. Restablece la entrada que anuló.`,
        ),
  alreadyReverted: ({ entry, by }) =>
    text(
      `Entry ${by} has reverted entry ${entry} already. If it was a correction, work on entry ${by}.`,
      `La entrada ${by} ya anuló la ${entry}. Si fue una corrección, actúa sobre la ${by}.`,
    ),
  rulingStands: ({ entry, ruling }) =>
    text(
      `The ruling in entry ${ruling} stands on the case of entry ${entry}. Revert entry ${ruling} first.`,
      `La entrada ${ruling} resuelve el caso de la ${entry}. Deshaz antes la entrada ${ruling}.`,
    ),
  changedSince: ({ entry, fields }) =>
    text(
      `A later entry changed ${fields.join(", ")} again after entry ${entry}. Revert that first, or change the character.`,
      `Tras la entrada ${entry}, otra volvió a cambiar ${fields.join(", ")}. Deshazla antes, o modifica al personaje.`,
    ),
  alreadyGone: ({ entry, damage, levels }) =>
    text(
      `Taking back entry ${entry} needs ${levelsOf(levels, damage).en} more than the track holds: ` +
        `it was healed or upgraded since. ${MEND_LATER.en}`,
      `Para deshacer la entrada ${entry} falta daño en la ficha (${levelsOf(levels, damage).es}): ` +
        `se curó o se agravó después. ${MEND_LATER.es}`,
    ),
  outOfRange: ({ entry, misfit }) =>
    text(
      `Without entry ${entry}, ${misfitText(misfit).en}. ${MEND_LATER.en}`,
      `Sin la entrada ${entry}, ${misfitText(misfit).es}. ${MEND_LATER.es}`,
    ),
  nothingToPutBack: () =>
    text("Nothing is waiting to be put back. See the log.", "No hay nada que restablecer. Consulta el registro."),
  stillStands: ({ entry }) =>
    text(
      `Entry ${entry} has not been taken back. Name one that has.`,
      `La entrada ${entry} no está anulada. Indica una que lo esté.`,
    ),
  replacementStands: ({ entry, by }) =>
    text(
      `Entry ${by} stands in place of entry ${entry}. Revert entry ${by} first, or correct it.`,
      `La entrada ${by} ocupa el lugar de la ${entry}. Deshaz antes la ${by}, o corrígela.`,
    ),
  movedAway: ({ entry, to }) =>
    text(
      `The hit of entry ${entry} was moved to ${to}. Move it back from there.`,
      `El golpe de la entrada ${entry} se movió a ${to}. Devuélvelo desde su ficha.`,
    ),
  caseClosed: ({ entry, case: number }) =>
    text(
      `Entry ${entry} ruled on case ${number}, which is not open now. Bring back the hit, or revert the later ruling.`,
      `La entrada ${entry} resolvió el caso ${number}, que ya no está abierto. Restablece el golpe, o deshaz la decisión posterior.`,
    ),
  nothingToClear: ({ entry, damage }) =>
    text(
      `Entry ${entry} cleared more ${DAMAGE[damage].en} damage than the track holds now. Reinstate the hits first.`,
      `La entrada ${entry} quitó más daño ${DAMAGE[damage].es} del que hay ahora en la ficha. Restablece antes los golpes.`,
    ),
  noRoomToPutBack: ({ entry, misfit }) =>
    text(
      `With entry ${entry} back, ${misfitText(misfit).en}. Revert the later entries first, or enter it anew.`,
      `Si se restablece la entrada ${entry}, ${misfitText(misfit).es}. Deshaz antes las posteriores, o anótala de nuevo.`,
    ),
  notYourEntry: () =>
    text(
      "A player reverts only the latest entry, and only their own. Ask the Storyteller.",
      "Un jugador solo deshace la última entrada, y solo si es suya. Pídeselo al Narrador.",
    ),
  notAHit: () =>
    text(
      "Only a hit can be moved, and a feeding's harm is none. Name the entry of one that stands.",
      "Solo se puede mover un golpe, y el daño al alimentarse no lo es. Indica la entrada de uno vigente.",
    ),
  sameCharacter: () =>
    text("Name another character to move the hit to.", "Indica otro personaje al que mover el golpe."),
  ownBlood: () => text("Name another character to take the blood.", "Indica otro personaje que reciba la sangre."),
  notThatMuchBlood: ({ name, points, blood }) =>
    blood <= 0
      ? text(
          `${name} has no blood to lose. They must feed first.`,
          `${name} no tiene sangre que perder. Debe alimentarse antes.`,
        )
      : text(
          `${name} has ${blood} blood, not ${points}. Take ${blood} at most.`,
          `${name} tiene ${blood} de sangre, no ${points}. Toma ${blood} como mucho.`,
        ),
  notATransfer: () =>
    text(
      "A transfer corrects only a transfer. Revert the entry, and enter the transfer anew.",
      "Una transferencia solo corrige otra. Deshaz la entrada y anota la transferencia de nuevo.",
    ),
  halfOfTransfer: ({ entry }) =>
    text(
      `Entry ${entry} is half of a transfer. Correct it with a TransferBlood between the same two, or revert it and enter it anew.`,
      `La entrada ${entry} es la mitad de una transferencia. Corrígela con un TransferBlood entre los mismos dos, o deshazla y anótala de nuevo.`,
    ),
  transferAbandoned: ({ entry }) =>
    text(
      `Entry ${entry} began a transfer that was abandoned, and counts for nothing. Enter the transfer anew if it is missing.`,
      `La entrada ${entry} empezó una transferencia que se abandonó, y no cuenta. Anótala de nuevo si falta.`,
    ),
  onOtherHalf: ({ name, refusal }) =>
    joined(
      [
        text(
          `A transfer is mended on both sides, and on ${name}'s it cannot be.`,
          `Una transferencia se enmienda en los dos lados, y en el de ${name} no se puede.`,
        ),
        explain(refusal),
      ],
      " ",
    ),
  noWillpower: ({ name }) =>
    text(
      `${name} has no Willpower on the sheet. Change the character to give a rating first.`,
      `${name} no tiene Fuerza de Voluntad en la ficha. Modifica antes al personaje para darle una puntuación.`,
    ),
  notEnoughWillpower: ({ points, left }) =>
    text(
      `That takes ${points} Willpower, and there is ${left}. Regain some first, or spend less.`,
      `Eso cuesta ${points} de Fuerza de Voluntad y hay ${left}. Recupera puntos antes o gasta menos.`,
    ),
  tooManyCases: ({ name, limit }) =>
    text(
      `${name} may have ${limit} open cases at most. Rule on some first.`,
      `${name} admite ${limit} casos abiertos como mucho. Resuelve antes algunos.`,
    ),
  needsPlan: ({ type }) =>
    text(
      `This aggregate cannot decide a ${type} by itself. Give the command to planAction.`,
      `Este agregado no puede decidir un ${type} por sí solo. Pasa la orden a planAction.`,
    ),
  staleAction: () =>
    text(
      "That is no longer the latest action, so nothing was changed. Look at the log, and try again.",
      "Esa ya no es la última acción, así que no ha cambiado nada. Consulta el registro y reintenta.",
    ),
  unclearSupposition: () =>
    text(
      "Name an entry, and give what it would have been (with) or leave it out (without). For a forgotten one, give with, and either after or forSession.",
      "Indica una entrada, y lo que habría sido (with) o que se omite (without). Para una olvidada, indica with, y after o forSession.",
    ),
  cannotStandIn: ({ type }) =>
    text(
      `This ${type} cannot stand there. Give all its fields, or leave the entry out. Only a registration stands in for a registration.`,
      `Este ${type} no puede ir ahí. Indica todos sus campos, u omite la entrada. Solo un registro sustituye a un registro.`,
    ),
  sessionStillOpen: ({ session }) =>
    text(
      `Session ${session} has not ended. Name the entry that the forgotten one follows (after).`,
      `La sesión ${session} no ha terminado. Indica la entrada a la que sigue la olvidada (after).`,
    ),
  untilTooEarly: () =>
    text(
      "That point (until) comes before the entry. Name a later one.",
      "Ese punto (until) es anterior a la entrada. Indica uno posterior.",
    ),
  tooFarBack: ({ entries, limit }) =>
    text(
      `${entries} entries would have to be gone through, and the limit is ${limit}. Correct that entry alone, or ask a what-if that stops sooner (until).`,
      `Habría que repasar ${entries} entradas, y el límite es ${limit}. Corrige solo esa entrada, o pide un «y si» que pare antes (until).`,
    ),
  retconTooLarge: ({ mends, limit }) =>
    text(
      `That would take ${mends} mends, and one retcon holds ${limit}. Nothing was changed. Say where to stop (until), or correct that entry alone.`,
      `Harían falta ${mends} enmiendas, y una reescritura admite ${limit}. No ha cambiado nada. Indica dónde parar (until), o corrige solo esa entrada.`,
    ),
  nothingToRetcon: () =>
    text(
      "Every entry would stay as it is, so there is nothing to record.",
      "Todo quedaría igual: no hay nada que anotar.",
    ),
  cannotCarry: () =>
    text(
      "No series of mends leads to those sheets without passing a track or a pool. Nothing was changed. Mend the entries one by one.",
      "Ninguna serie de enmiendas llega a esas fichas sin rebasar las casillas o la reserva. No ha cambiado nada. Enmienda las entradas una a una.",
    ),
  groupSize: () => text("A group needs at least one command.", "Un grupo necesita al menos una orden."),
  inGroup: ({ place, refusal }) => inGroup(place, explain(refusal)),
};

export const inGroup = (place: number, { en, es }: Text): Text =>
  text(
    `Command ${place} of the group was refused, so none was recorded. ${en}`,
    `La orden ${place} del grupo se rechazó, así que no se registró ninguna. ${es}`,
  );

export const explain = <R extends keyof Reasons>(refusal: Refusal<R>): Text => RULES[refusal.reason](refusal);
