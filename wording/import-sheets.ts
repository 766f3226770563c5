import { quoted } from "./faults.ts";
import { type Text, text } from "./text.ts";

export const ROSTER_TEMPLATE: readonly Text[] = [
  text(
    "name,kind,generation,npc,blood,bashing,lethal,aggravated,willpower",
    "nombre,tipo,generación,pnj,sangre,contundente,letal,agravado,fuerza de voluntad",
  ),
  text("Irena,vampire,9th,no,12,0,1,0,6", "Irena,vampiro,9ª,no,12,0,1,0,6"),
  text("Rafael,vampire,13,no,7,2,0,0,3 of 5", "Rafael,vampiro,13,no,7,2,0,0,3 de 5"),
  text("Marta,ghoul,,yes,1 of 2,,,,4", "Marta,ghoul,,sí,1 de 2,,,,4"),
  text("Night porter,mortal,,yes,,,,,", "Portero de noche,mortal,,sí,,,,,"),
];

const YES_OR_NO = text("yes or no", "sí o no");
const POOL = text("a whole number, or two such as 7 of 10", "un entero, o dos como 7 de 10");

const onRosters = {
  /** What a roster's cell may hold. */
  expected: {
    kind: text("vampire, ghoul or mortal, or pc or npc", "vampiro, ghoul o mortal, o pj o pnj"),
    generation: text("a number from 4 to 16, such as 9 or 9th", "un número de 4 a 16, como 9 o 9ª"),
    npc: YES_OR_NO,
    blood: POOL,
    willpower: POOL,
    boxes: text(
      "seven counts from Bruised to Incapacitated, such as 2 1 1 1 1 1 1",
      "siete cifras, de Magullado a Incapacitado, como 2 1 1 1 1 1 1",
    ),
    condition: text("active, torpor or dead", "activo, letargo o muerto"),
    statuses: text("labels with commas between them", "etiquetas separadas por comas"),
    ignoringPain: YES_OR_NO,
    retired: YES_OR_NO,
  },
  twice: (name: string, line: number) =>
    text(
      `${quoted(name)} is on line ${line} too. A roster has one row for each character; a log needs the columns character, amount and type.`,
      `${quoted(name)} está también en la línea ${line}. Un reparto lleva una fila por personaje; un registro necesita las columnas personaje, cantidad y tipo.`,
    ),
  totals: text("This is a row of totals, not a character.", "Es una fila de totales, no un personaje."),
  openCases: text("Open cases are not carried over.", "Los casos abiertos no se trasladan."),
  onlyVampires: text(
    "The generation is not kept, since only a vampire has one.",
    "La generación no se conserva, porque solo la tienen los vampiros.",
  ),
  mortalBlood: text(
    "The blood is not kept, since a mortal has no pool. A ghoul has one.",
    "La sangre no se conserva, porque un mortal no tiene reserva de sangre. Un ghoul sí.",
  ),
  overRating: (left: number, rating: number) =>
    text(
      `${left} points of Willpower are more than the rating of ${rating}.`,
      `${left} puntos de Fuerza de Voluntad superan la puntuación de ${rating}.`,
    ),
};

const onFoundry = {
  otherCreature: (name: string, creature: string) =>
    text(
      `${quoted(name)} is of the kind ${quoted(creature)}. Only vampires, ghouls, mortals and creatures are imported.`,
      `${quoted(name)} es del tipo ${quoted(creature)}. Solo se importan vampiros, ghouls, mortales y criaturas.`,
    ),
  noKind: (name: string) =>
    text(
      `No kind has been chosen on the sheet of ${quoted(name)}. Choose one in Foundry, and export it again.`,
      `En la ficha de ${quoted(name)} no se ha elegido un tipo de criatura. Elígelo en Foundry y vuelve a exportarla.`,
    ),
  badFigure: (field: string, value: unknown) =>
    text(
      `The actor's ${field} must be a whole number, not ${quoted(value)}.`,
      `El campo ${field} del actor debe ser un número entero, no ${quoted(value)}.`,
    ),
  unknownDamage: (field: string) =>
    text(
      `The actor keeps damage in ${quoted(field)}, which is not a form that is read. Export it from a current WoD20, or type it into a roster.`,
      `El actor guarda daño en ${quoted(field)}, y esa forma no se admite. Expórtalo desde un WoD20 actual, o escríbelo en un reparto.`,
    ),
  overfull: (boxes: number, left: Text) =>
    text(
      `The sheet has more damage than its ${boxes} boxes. The worst is kept, and this is left out: ${left.en}.`,
      `La ficha tiene más daño que sus ${boxes} casillas. Se conserva el peor, y queda fuera: ${left.es}.`,
    ),
  noGeneration: text(
    "The sheet has no generation, so it is 13 for a new character.",
    "La ficha no indica generación, así que un personaje nuevo es de la 13.",
  ),
  noBlood: text(
    "The sheet has no blood pool, so a new character starts full.",
    "La ficha no indica su sangre, así que un personaje nuevo la tiene llena.",
  ),
  noHealth: text(
    "The sheet has no health track, so a new character starts unhurt.",
    "La ficha no indica su salud, así que un personaje nuevo empieza ileso.",
  ),
  reserveAdded: (reserve: number) =>
    text(
      `Foundry leaves out the ${reserve} blood points that this generation cannot spend. They are added to the blood and to the pool.`,
      `Foundry omite los ${reserve} puntos de sangre que esta generación no puede gastar. Se suman a la sangre y a su máximo.`,
    ),
  ownPool: (own: number, usual: number) =>
    text(
      `The sheet's pool of ${own} is not kept: this generation holds ${usual}.`,
      `El máximo de sangre de la ficha, ${own}, no se conserva: el de esta generación es ${usual}.`,
    ),
  ownPerTurn: (own: number, usual: number) =>
    text(
      `The sheet's ${own} blood a turn is kept, though this generation spends ${usual}.`,
      `Se conserva el límite de la ficha, ${own} de sangre por turno, aunque el de esta generación es ${usual}.`,
    ),
  stockPerTurn: (own: number, usual: number) =>
    text(
      `The sheet's ${own} blood a turn is not kept: this generation spends ${usual}.`,
      `El límite de la ficha, ${own} de sangre por turno, no se conserva: el de esta generación es ${usual}.`,
    ),
  takenAsGhoul: text(
    "This mortal has a blood pool, and so is taken as a ghoul.",
    "Este mortal tiene reserva de sangre, así que se toma por ghoul.",
  ),
  stockPool: text(
    "This mortal's blood pool looks unused, and is not kept. To keep it, make the actor a ghoul in Foundry.",
    "La reserva de sangre de este mortal parece sin usar y no se conserva. Para conservarla, hazlo ghoul en Foundry.",
  ),
  willpowerCut: (left: number, rating: number) =>
    text(
      `Willpower of ${left} out of ${rating} is not kept whole: a rating is 1 to 10, and the points are at most the rating.`,
      `La Fuerza de Voluntad, ${left} de ${rating}, no se conserva entera: la puntuación va de 1 a 10, y los puntos no la superan.`,
    ),
  ownPenalties: text(
    "The sheet's own wound penalties are not kept. The ledger uses the rulebook's.",
    "Las penalizaciones propias de la ficha no se conservan. El libro usa las del reglamento.",
  ),
};

const onUpdates = {
  exists: (name: string) =>
    text(
      `${quoted(name)} is in the chronicle already, with another sheet. An import never overwrites unless it is an update.`,
      `${quoted(name)} ya está en la crónica, con otra ficha. Importar nunca sobrescribe, salvo que sea una actualización.`,
    ),
  playedOn: (name: string) =>
    text(
      `${quoted(name)} was imported before, and now differs from the file. The ledger's sheet stays as it is.`,
      `${quoted(name)} ya se importó, y ahora difiere del archivo. La ficha del libro queda como está.`,
    ),
  retired: (name: string) =>
    text(
      `${quoted(name)} is retired, and stays so until you bring them back.`,
      `${quoted(name)} se retiró, y seguirá así hasta que se le reincorpore.`,
    ),
  tooManyChanges: (entries: number, limit: number) =>
    text(
      `The update is too large for one action: it takes ${entries} entries, and an action holds ${limit} at most. Split the roster, and update from each part.`,
      `La actualización no cabe en una acción: son ${entries} entradas, y una acción admite ${limit} como mucho. Divide el reparto y actualiza con cada parte.`,
    ),
  changedSince: text(
    "A sheet has changed since the difference was worked out. Nothing was written. Import the file again.",
    "Una ficha ha cambiado desde que se calculó la diferencia. No se escribió nada. Vuelve a importar el archivo.",
  ),
  notForLogs: text(
    "An update is for rosters and actors. A log only ever adds its new rows.",
    "Actualizar es para repartos y actores. Un registro solo añade sus filas nuevas.",
  ),
  note: (file: string) => text(`Updated from ${file}`, `Actualizado desde ${file}`),
};

/** What an import says of a roster or a Foundry actor. */
export const onSheets = { ...onRosters, ...onFoundry, ...onUpdates };
