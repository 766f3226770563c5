import type { Column } from "../api/files/import/columns.ts";
import type { DateOrder, ImportReport } from "../ledger/import/report.ts";
import { quoted } from "./faults.ts";
import { ranges } from "./import-sessions.ts";
import { counted, inEach, joined, type Text, text } from "./text.ts";
import { help } from "./verbs.ts";

export const COLUMN: Readonly<Record<Column, Text>> = {
  character: text("character", "personaje"),
  amount: text("amount", "cantidad"),
  type: text("type", "tipo"),
  action: text("action", "acción"),
  session: text("session", "sesión"),
  date: text("date", "fecha"),
  source: text("source", "fuente"),
  attacker: text("attacker", "atacante"),
  purpose: text("purpose", "motivo"),
  cost: text("cost", "coste"),
  note: text("note", "nota"),
  secret: text("secret", "secreto"),
  npc: text("npc", "pnj"),
  pc: text("pc", "pj"),
  id: text("id", "id"),
  kind: text("kind", "tipo"),
  generation: text("generation", "generación"),
  blood: text("blood", "sangre"),
  bloodMax: text("blood max", "sangre máxima"),
  bloodPerTurn: text("blood per turn", "sangre por turno"),
  bloodReserve: text("blood reserve", "sangre reservada"),
  bashing: text("bashing damage", "daño contundente"),
  lethal: text("lethal damage", "daño letal"),
  aggravated: text("aggravated damage", "daño agravado"),
  willpower: text("Willpower", "Fuerza de Voluntad"),
  willpowerMax: text("Willpower max", "voluntad máxima"),
  boxes: text("list of boxes", "casillas"),
  condition: text("condition", "condición"),
  statuses: text("list of statuses", "estados"),
  ignoringPain: text("mark for ignoring pain", "ignora el dolor"),
  retired: text("mark for retired", "retirado"),
  openCases: text("open cases cell", "casos abiertos"),
};

export const TEMPLATE: readonly Text[] = [
  text(
    "session,date,character,action,amount,type,source,attacker,purpose,note",
    "sesión,fecha,personaje,acción,cantidad,tipo,fuente,atacante,motivo,nota",
  ),
  text(
    "1,2026-03-07,Irena,hit,1,lethal,light pistol,Rafael,,The levels left after soak",
    "1,2026-03-07,Irena,golpe,1,letal,pistola ligera,Rafael,,Los niveles que quedan tras absorber",
  ),
  text("1,2026-03-07,Irena,spend,1,,,,Celerity,", "1,2026-03-07,Irena,gastar,1,,,,Celeridad,"),
  text("1,2026-03-07,Rafael,hit,2,bashing,punch,Irena,,", "1,2026-03-07,Rafael,golpe,2,contundente,puñetazo,Irena,,"),
  text("1,2026-03-07,Irena,heal,1,,,,,", "1,2026-03-07,Irena,curar,1,,,,,"),
  text("2,2026-03-14,Irena,feed,2,,herd,,,", "2,2026-03-14,Irena,alimentar,2,,rebaño,,,"),
  text("2,2026-03-14,Rafael,recover,2,bashing,,,rest,", "2,2026-03-14,Rafael,recuperar,2,contundente,,,descanso,"),
];

const some = (names: readonly string[]): string =>
  names.slice(0, 10).map(quoted).join(", ") + (names.length > 10 ? "…" : "");

const rows = (count: number): Text => text(counted(count, "row", "rows"), counted(count, "fila", "filas"));

const SAVE_AS = text("Save it as CSV or xlsx.", "Guárdalo como CSV o xlsx.");
const ROSTER = text(
  'To bring in characters from Roll20, a PDF or a web sheet, type them into a roster. Its template is in the app, and "vitae import --template roster" prints it.',
  'Para traer personajes de Roll20, de un PDF o de una ficha web, escríbelos en un reparto. Su plantilla está en la aplicación, y "vitae import --template roster" la imprime.',
);
/** Every refusal of a file that is none of ours points to the way in that always works. */
const unknown = (en: string, es: string): Text => joined([text(en, es), ROSTER], " ");
const SPLIT = text("Split it, and import the parts in order.", "Divídelo e importa las partes en orden.");
const AGAIN = text(
  "Some rows may be recorded. Import the file again to finish: nothing will count twice.",
  "Puede haber filas ya registradas. Vuelve a importar el archivo para terminar: nada contará dos veces.",
);

const unreadable = {
  refused: (file: string, cause: Text) =>
    text(
      `Cannot import ${JSON.stringify(file)}. ${cause.en}`,
      `No se puede importar ${JSON.stringify(file)}. ${cause.es}`,
    ),
  cannotOpen: (cause: string) => text(`It cannot be opened (${cause}).`, `No se puede abrir (${cause}).`),
  formData: text(
    "Send the file itself as the body, not a form. With curl, use --data-binary @FILE.",
    "Envía el propio archivo como cuerpo, no un formulario. Con curl, usa --data-binary @ARCHIVO.",
  ),
  notAFile: text("It is a folder or a pipe. Name a file.", "Es una carpeta o una tubería. Indica un archivo."),
  empty: text("It is empty.", "Está vacío."),
  binary: unknown("It is not text, a workbook or an actor.", "No es texto, un libro ni un actor."),
  unknownEncoding: (name: string) =>
    text(
      `${quoted(name)} is no encoding. Give one such as utf-8, utf-16le, windows-1252 or macintosh.`,
      `${quoted(name)} no es una codificación. Indica una como utf-8, utf-16le, windows-1252 o macintosh.`,
    ),
  notUtf8: text(
    "It is not in UTF-8. Give another encoding, or none.",
    "No está en UTF-8. Indica otra codificación, o ninguna.",
  ),
  oldExcel: unknown(
    "It is an old Excel file (.xls), or a workbook with a password. Save it as CSV or xlsx, without a password.",
    "Es un archivo de Excel antiguo (.xls) o un libro con contraseña. Guárdalo como CSV o xlsx, sin contraseña.",
  ),
  otherForm: (form: string) =>
    unknown(`Its format is ${form}, which is not read.`, `Su formato es ${form}, y no se admite.`),
  otherSpreadsheet: (form: string) =>
    unknown(
      `Its format is ${form}, which is not read. ${SAVE_AS.en}`,
      `Su formato es ${form}, y no se admite. ${SAVE_AS.es}`,
    ),
  tooLarge: (mib: number) => text(`It is larger than ${mib} MiB. ${SPLIT.en}`, `Ocupa más de ${mib} MiB. ${SPLIT.es}`),
  unpacksTooLarge: (mib: number) =>
    text(
      `It unpacks to more than ${mib} MiB. Save it as CSV.`,
      `Descomprimido ocupa más de ${mib} MiB. Guárdalo como CSV.`,
    ),
  tooMuchText: (mib: number) =>
    text(
      `Its cells hold more than ${mib} MiB of text. ${SPLIT.en}`,
      `Sus celdas tienen más de ${mib} MiB de texto. ${SPLIT.es}`,
    ),
  tooManyRows: (limit: number) =>
    text(`It has more than ${limit} rows. ${SPLIT.en}`, `Tiene más de ${limit} filas. ${SPLIT.es}`),
  tooManyLines: (limit: number) =>
    text(`It has more than ${limit} lines. Delete the empty ones.`, `Tiene más de ${limit} líneas. Borra las vacías.`),
  tooManyMerges: (limit: number) =>
    text(`It has more than ${limit} merged cells. ${SPLIT.en}`, `Tiene más de ${limit} celdas combinadas. ${SPLIT.es}`),
  tooManySessions: (limit: number) =>
    text(
      `It starts more than ${limit} sessions. Check the session column.`,
      `Empieza más de ${limit} sesiones. Revisa la columna de sesión.`,
    ),
  openQuote: (line: number) =>
    text(
      `A quote (") opens on line ${line} and is not closed. Close it, or remove it.`,
      `En la línea ${line} se abren unas comillas (") que no se cierran. Ciérralas o quítalas.`,
    ),
  longRow: (line: number) =>
    text(
      `The row on line ${line} is longer than 1 MiB. Look for a quote (") that is not closed.`,
      `La fila de la línea ${line} ocupa más de 1 MiB. Busca unas comillas (") sin cerrar.`,
    ),
  damagedWorkbook: (cause: string) =>
    text(
      `The workbook is damaged or cut short (${cause}). Open it and save it again.`,
      `El libro está dañado o cortado (${cause}). Ábrelo y vuelve a guardarlo.`,
    ),
  severalSheets: (names: readonly string[]) =>
    text(
      `Several sheets could be imported: ${some(names)}. Name one with the sheet option.`,
      `Hay varias hojas que importar: ${some(names)}. Indica una con la opción de hoja (sheet).`,
    ),
  noSheet: (name: string, names: readonly string[]) =>
    text(
      `It has no sheet ${quoted(name)}. Its sheets are ${some(names)}.`,
      `No tiene la hoja ${quoted(name)}. Sus hojas son ${some(names)}.`,
    ),
  noHeader: unknown(
    "It has no header. One of its first rows must name the columns: character, amount and type for a log, or name for a roster.",
    "No tiene encabezado. Una de sus primeras filas debe nombrar las columnas: personaje, cantidad y tipo en un registro, o nombre en un reparto.",
  ),
  missingColumns: (line: number, columns: readonly Column[]) => {
    const { en, es } = inEach((lang) => columns.map((column) => COLUMN[column][lang]).join(", "));
    return unknown(
      `The header on line ${line} lacks: ${en}. Add or rename the columns, or say what others mean.`,
      `Al encabezado de la línea ${line} le falta: ${es}. Añade o renombra las columnas, o di qué significan otras.`,
    );
  },
  repeatedColumns: (line: number, names: readonly string[]) =>
    text(
      `The header on line ${line} has ${some(names)} twice. Rename or remove one.`,
      `El encabezado de la línea ${line} repite ${some(names)}. Renombra o quita una columna.`,
    ),
  badJson: (cause: string) =>
    unknown(
      `It is not valid JSON (${cause}). Export the actor again.`,
      `No es JSON válido (${cause}). Vuelve a exportar el actor.`,
    ),
  notAnActor: unknown(
    "It is JSON, but not one WoD20 actor with a name and a type. In Foundry, use Export Data on the actor.",
    "Es JSON, pero no un actor de WoD20 con nombre y tipo. En Foundry, usa Exportar datos sobre el actor.",
  ),
};

const inRows = {
  problems: (count: number) =>
    text(
      `Nothing was imported: the file has ${counted(count, "problem", "problems")}.`,
      `No se importó nada: el archivo tiene ${counted(count, "problema", "problemas")}.`,
    ),
  more: (listed: number) =>
    text(`There are more problems than the ${listed} listed.`, `Hay más problemas que los ${listed} de la lista.`),
  atLines: (lines: string, detail: string) =>
    /^\d+$/.test(lines)
      ? text(`Line ${lines}: ${detail}`, `Línea ${lines}: ${detail}`)
      : text(`Lines ${lines}: ${detail}`, `Líneas ${lines}: ${detail}`),
  ignoredColumns: (names: readonly string[]) =>
    text(`These columns are not read: ${some(names)}.`, `Estas columnas no se leen: ${some(names)}.`),
  zero: text("The amount is 0, so there is nothing to record.", "La cantidad es 0: no hay nada que registrar."),
  extraCells: text(
    'The row has more cells than the header. Put quotes (") around a cell that holds the separator.',
    'La fila tiene más celdas que el encabezado. Pon entre comillas (") la celda que contenga el separador.',
  ),
  blank: (column: Column) =>
    text(`The ${COLUMN[column].en} is empty. Fill it in.`, `La celda de ${COLUMN[column].es} está vacía. Rellénala.`),
  noValue: (column: Column) =>
    text(
      `The ${COLUMN[column].en} is a formula that failed or was never calculated. Mend it, and save the file from a spreadsheet.`,
      `La celda de ${COLUMN[column].es} es una fórmula con error o sin calcular. Arréglala y guarda el archivo desde una hoja de cálculo.`,
    ),
  tooLong: (column: Column, limit: number) =>
    text(
      `The ${COLUMN[column].en} is longer than ${limit} characters. Shorten it.`,
      `La celda de ${COLUMN[column].es} pasa de ${limit} caracteres. Acórtala.`,
    ),
  notWhole: (column: Column, cell: string, most: number) =>
    text(
      `The ${COLUMN[column].en} must be a whole number from 0 to ${most}, without a thousands separator, not ${quoted(cell)}.`,
      `La celda de ${COLUMN[column].es} debe ser un entero de 0 a ${most}, sin separador de miles, no ${quoted(cell)}.`,
    ),
  badCell: (column: Column, cell: string, expected: Text) =>
    text(
      `The ${COLUMN[column].en} must be ${expected.en}, not ${quoted(cell)}.`,
      `La celda de ${COLUMN[column].es} debe ser ${expected.es}, no ${quoted(cell)}.`,
    ),
  vitalColumns: (names: readonly string[]) =>
    text(
      `These columns seem to hold damage, blood or who is an NPC, and cannot be read: ${some(names)}. Rename them, or say what they mean.`,
      `Estas columnas parecen indicar daño, sangre o quién es PNJ, y no se pueden leer: ${some(names)}. Cámbiales el nombre o di qué significan.`,
    ),
  badMeaning: (pair: string) =>
    text(
      `${quoted(pair)} does not say what a column means. Write its heading and a column's English name or ignore, as in Wounds=lethal.`,
      `${quoted(pair)} no dice qué significa una columna. Escribe su encabezado y el nombre inglés de una columna o ignore, como en Heridas=lethal.`,
    ),
  disagree: (first: Column, second: Column) =>
    text(
      `The ${COLUMN[first].en} and the ${COLUMN[second].en} say different things. Mend one.`,
      `Las celdas de ${COLUMN[first].es} y de ${COLUMN[second].es} se contradicen. Corrige una.`,
    ),
  wrongSign: (sign: string) =>
    text(
      `The amount's sign (${sign}) goes against the action. Remove the sign, or change the action.`,
      `El signo de la cantidad (${sign}) contradice la acción. Quita el signo o cambia la acción.`,
    ),
  unreadColumn: (heading: string) =>
    text(`The column ${quoted(heading)} holds`, `La columna ${quoted(heading)} indica`),
  notSaid: text("(not said)", "(sin indicar)"),
  nothingToRead: text("nothing to import", "nada que importar"),
  notAnNpc: (name: string) =>
    text(
      `${quoted(name)} is no NPC in the chronicle, so players would see these rows. Make them an NPC first, or write no in the npc column.`,
      `${quoted(name)} no es PNJ en la crónica, así que los jugadores verían estas filas. Hazlo PNJ antes, o escribe no en la columna pnj.`,
    ),
  badName: (name: string, limit: number) =>
    text(
      `${quoted(name)} cannot be a name. Give plain text with a letter or digit, ${limit} characters at most.`,
      `${quoted(name)} no sirve de nombre. Indica un texto con alguna letra o cifra, de ${limit} caracteres como mucho.`,
    ),
  badAction: (cell: string) =>
    text(
      `${quoted(cell)} is not an action. Write hit, heal, spend, feed or recover.`,
      `${quoted(cell)} no es una acción. Escribe golpe, curar, gastar, alimentar o recuperar.`,
    ),
  badType: (cell: string) =>
    text(
      `${quoted(cell)} is not a type of damage. Write bashing, lethal or aggravated, or B, L or A.`,
      `${quoted(cell)} no es un tipo de daño. Escribe contundente, letal o agravado, o C, L o A.`,
    ),
  healsAggravated: text(
    "Healing never mends aggravated damage. Write the action recover.",
    "Curar nunca quita daño agravado. Escribe la acción recuperar.",
  ),
  badDate: (cell: string, order: DateOrder | undefined) =>
    text(
      `${quoted(cell)} is not a date${order ? ` in the order ${order}` : ""}. Write it as 2026-03-14, or format the cell as a date.`,
      `${quoted(cell)} no es una fecha${order ? ` en el orden ${order}` : ""}. Escríbela como 2026-03-14, o da a la celda formato de fecha.`,
    ),
  ambiguousDate: (cell: string, dayFirst: string, monthFirst: string) => {
    const [dmy, mdy] = [dayFirst.slice(0, 10), monthFirst.slice(0, 10)];
    return text(
      `The date ${quoted(cell)} could be day or month first: ${dmy} or ${mdy}.`,
      `La fecha ${quoted(cell)} puede empezar por el día o por el mes: ${dmy} o ${mdy}.`,
    );
  },
  sessionOpen: (open: number, session: number) =>
    text(
      `Session ${open} is open, and starting session ${session} would end it for good. End it first, then import.`,
      `La sesión ${open} está abierta, y empezar la ${session} la cerraría para siempre. Termínala antes de importar.`,
    ),
  olderThanSession: (open: number, date: string) =>
    text(
      `This row is dated ${date.slice(0, 10)}, before session ${open} began, and the file would end that session for good. Check the session numbers, or end it first.`,
      `Esta fila es del ${date.slice(0, 10)}, antes de empezar la sesión ${open}, y el archivo cerraría esa sesión para siempre. Revisa los números de sesión, o termínala antes.`,
    ),
};

const onRepeat = {
  changed: (shared: number, missing: number) =>
    text(
      `This looks like a log imported before, but changed other than at its end (rows unchanged: ${shared}; edited or ` +
        `gone: ${missing}). Put it back as it was and correct the entry instead, or choose how to take the file.`,
      `Parece un registro ya importado, pero con cambios antes del final (filas iguales: ${shared}; editadas o ` +
        `borradas: ${missing}). Déjalo como estaba y corrige la entrada, o elige cómo tratar el archivo.`,
    ),
  stillRecorded: (count: number) =>
    text(
      `The ledger keeps ${rows(count).en} that the file no longer has. Undo what should not count.`,
      `El libro conserva ${rows(count).es} que el archivo ya no tiene. Deshaz lo que no deba contar.`,
    ),
  takenAsGrown: (count: number) =>
    text(
      `The file starts with the ${rows(count).en} of an earlier import, and is taken as that log grown. If it is another log, say so.`,
      `El archivo empieza igual que una importación anterior de ${rows(count).es}, y se toma por su continuación. Si es otro registro, indícalo.`,
    ),
  equalByChance: (count: number) =>
    text(
      `The file has ${rows(count).en} in common with an earlier import. It is taken as another log, so every row counts.`,
      `El archivo tiene ${rows(count).es} en común con una importación anterior. Se toma por otro registro, así que cuentan todas.`,
    ),
  sameName: text(
    "A file of this name was imported before, with other rows. Those stay, and these are added.",
    "Ya se importó un archivo con este nombre y otras filas. Aquellas se conservan, y estas se añaden.",
  ),
  overtaken: text(
    `Someone else changed the session or one of the file's characters during the import. ${AGAIN.en}`,
    `Alguien cambió la sesión o un personaje del archivo durante la importación. ${AGAIN.es}`,
  ),
  stopped: (cause: Text) =>
    text(
      `The import stopped at a command that was refused (${cause.en}) ${AGAIN.en}`,
      `La importación se detuvo en una orden rechazada (${cause.es}) ${AGAIN.es}`,
    ),
  storeFailed: (cause: string) =>
    text(
      `The store failed during the import (${cause}). ${AGAIN.en}`,
      `El almacén falló durante la importación (${cause}). ${AGAIN.es}`,
    ),
};

/** Writes an option as the caller gives it: a flag, or a field of the query. The browser has a control for each. */
export type Spelling = (option: string, value?: string) => string;

const ADVICE: Readonly<Record<ImportReport["needs"][number], (as: Spelling) => Text>> = {
  create: (as) =>
    text(
      `With ${as("create")}, the import registers the unknown characters.`,
      `Con ${as("create")}, la importación registra a los personajes desconocidos.`,
    ),
  dates: (as) =>
    text(
      `Give ${as("dates", "dmy")} if the day comes first, or ${as("dates", "mdy")} if the month does.`,
      `Indica ${as("dates", "dmy")} si el día va primero, o ${as("dates", "mdy")} si va primero el mes.`,
    ),
  changed: (as) =>
    text(
      `Give ${as("changed", "merge")} to add each row that matches none imported, or ${as("changed", "separate")} if this is another log.`,
      `Indica ${as("changed", "merge")} para añadir cada fila que no coincida con una importada, o ${as("changed", "separate")} si es otro registro.`,
    ),
  update: (as) =>
    text(
      `With ${as("update")}, the import changes the sheets to match the file, as one action.`,
      `Con ${as("update")}, la importación cambia las fichas según el archivo, en una sola acción.`,
    ),
  columns: (as) =>
    text(
      `Say what a column means with ${as("columns", "HEADING=lethal")}, or leave it out with ${as("columns", "HEADING=ignore")}.`,
      `Di qué significa una columna con ${as("columns", "ENCABEZADO=lethal")}, o descártala con ${as("columns", "ENCABEZADO=ignore")}.`,
    ),
  endSession: (as) =>
    text(
      `With ${as("endSession")}, the import ends and seals the open session.`,
      `Con ${as("endSession")}, la importación termina y sella la sesión abierta.`,
    ),
};

export const adviceOn = ({ needs }: ImportReport, as: Spelling): Text[] => needs.map((need) => ADVICE[need](as));

const onTheCommandLine = {
  help: help(
    "Import logs and rosters (CSV, TSV, xlsx), and Foundry actors",
    "Importa registros y repartos (CSV, TSV, xlsx) y actores de Foundry",
    "import --template > log.csv",
    "import log.xlsx --create --dry-run",
    "import log.csv --create --dates dmy",
    "import --template roster > roster.csv",
    "import roster.csv --update",
    "import fvtt-Actor-irena.json fvtt-Actor-lucita.json",
  ),
  flag: {
    create: text(
      "register unknown characters, as vampires of generation 13",
      "registra a los personajes desconocidos, como vampiros de generación 13",
    ),
    npc: text("whoever is registered is an NPC", "quien se registre es un PNJ"),
    dates: text("dmy or mdy, for dates such as 01/02/2026", "dmy o mdy, para fechas como 01/02/2026"),
    sheet: text("which sheet of a workbook", "qué hoja del libro"),
    changed: text(
      "merge or separate, for a log that differs from one imported before",
      "merge o separate, para un registro que difiere de otro ya importado",
    ),
    update: text(
      "change existing characters to match a roster or an actor, as one action",
      "cambia los personajes existentes según un reparto o un actor, en una sola acción",
    ),
    endSession: text(
      "let a log end and seal the open session",
      "deja que un registro termine y selle la sesión abierta",
    ),
    encoding: text("the file's encoding, such as windows-1250", "la codificación del archivo, como windows-1250"),
    columns: text(
      "what some headings mean, as Wounds=lethal,Clan=ignore",
      "qué significan algunos encabezados, como Heridas=lethal,Clan=ignore",
    ),
    template: text(
      "print a short log to start from, or with the word roster, a roster",
      "muestra un registro breve que sirve de plantilla o, con la palabra roster, un reparto",
    ),
  },
  confirm: text("Record this? [y/N] ", "¿Anotarlo? [s/N] "),
  declined: text("Nothing was written.", "No se escribió nada."),
  filesOrTemplate: text(
    "Name the files to import, or give --template log or --template roster.",
    "Indica qué archivos importar, o bien --template log o --template roster.",
  ),
  notTried: (files: readonly string[]) => text(`Not tried: ${some(files)}.`, `Sin intentar: ${some(files)}.`),
  tally: ({ dryRun, imported, already, skipped }: ImportReport) =>
    joined(
      [
        dryRun
          ? text(`${rows(imported).en} would be imported`, `${rows(imported).es} por importar`)
          : text(`${rows(imported).en} imported`, counted(imported, "fila importada", "filas importadas")),
        already > 0 && text(`${already} recorded already`, counted(already, "ya registrada", "ya registradas")),
        skipped.length > 0 && text(`${skipped.length} skipped`, counted(skipped.length, "omitida", "omitidas")),
      ],
      ", ",
    ),
  sessions: (numbers: readonly number[]) => text(`Sessions: ${ranges(numbers)}`, `Sesiones: ${ranges(numbers)}`),
  created: (ids: readonly string[]) =>
    text(`New characters: ${ids.join(", ")}`, `Personajes nuevos: ${ids.join(", ")}`),
  unknown: (names: readonly string[]) =>
    text(`Unknown characters: ${names.join(", ")}`, `Personajes desconocidos: ${names.join(", ")}`),
  dryRun: text("This was a dry run: nothing was written.", "Era una simulación: no se ha escrito nada."),
};

/** What an import says. A `cause` is a library's own account, in English. */
export const importing = { ...unreadable, ...inRows, ...onRepeat, ...onTheCommandLine };
