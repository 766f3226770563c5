import type { Column } from "../api/files/import/columns.ts";
import type { DateOrder, ImportReport } from "../ledger/import/report.ts";
import { quoted } from "./faults.ts";
import { counted, inEach, joined, type Text, text } from "./text.ts";

const COLUMN: Readonly<Record<Column, Text>> = {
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
  binary: text(
    `It is not text, a workbook or an actor. ${SAVE_AS.en}`,
    `No es texto, un libro ni un actor. ${SAVE_AS.es}`,
  ),
  oldExcel: text(
    "It is an old Excel file (.xls), or a workbook with a password. Save it as CSV or xlsx, without a password.",
    "Es un archivo de Excel antiguo (.xls) o un libro con contraseña. Guárdalo como CSV o xlsx, sin contraseña.",
  ),
  otherForm: (form: string) =>
    text(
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
      `Several sheets hold a log: ${some(names)}. Name one with the sheet option.`,
      `Varias hojas contienen un registro: ${some(names)}. Indica una con la opción de hoja (sheet).`,
    ),
  noSheet: (name: string, names: readonly string[]) =>
    text(
      `It has no sheet ${quoted(name)}. Its sheets are ${some(names)}.`,
      `No tiene la hoja ${quoted(name)}. Sus hojas son ${some(names)}.`,
    ),
  noHeader: text(
    "It has no header. One of its first rows must name the columns character, amount and type.",
    "No tiene encabezado. Una de sus primeras filas debe nombrar las columnas personaje, cantidad y tipo.",
  ),
  missingColumns: (line: number, columns: readonly Column[]) => {
    const { en, es } = inEach((lang) => columns.map((column) => COLUMN[column][lang]).join(", "));
    return text(
      `The header on line ${line} lacks: ${en}. Add or rename the columns.`,
      `Al encabezado de la línea ${line} le falta: ${es}. Añade o renombra las columnas.`,
    );
  },
  repeatedColumns: (line: number, names: readonly string[]) =>
    text(
      `The header on line ${line} has ${some(names)} twice. Rename or remove one.`,
      `El encabezado de la línea ${line} repite ${some(names)}. Renombra o quita una columna.`,
    ),
  badJson: (cause: string) =>
    text(
      `It is not valid JSON (${cause}). Export the actor again.`,
      `No es JSON válido (${cause}). Vuelve a exportar el actor.`,
    ),
  notAnActor: text(
    "It is JSON, but not one WoD20 actor with a name, a type and health. In Foundry, use Export Data on the actor.",
    "Es JSON, pero no un actor de WoD20 con nombre, tipo y salud. En Foundry, usa Exportar datos sobre el actor.",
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
    text(`The ${column} is empty. Fill it in.`, `La celda de ${COLUMN[column].es} está vacía. Rellénala.`),
  noValue: (column: Column) =>
    text(
      `The ${column} is a formula that failed or was never calculated. Mend it, and save the file from a spreadsheet.`,
      `La celda de ${COLUMN[column].es} es una fórmula con error o sin calcular. Arréglala y guarda el archivo desde una hoja de cálculo.`,
    ),
  tooLong: (column: Column, limit: number) =>
    text(
      `The ${column} is longer than ${limit} characters. Shorten it.`,
      `La celda de ${COLUMN[column].es} pasa de ${limit} caracteres. Acórtala.`,
    ),
  notWhole: (column: Column, cell: string, most: number) =>
    text(
      `The ${column} must be a whole number from 0 to ${most}, without a thousands separator, not ${quoted(cell)}.`,
      `La celda de ${COLUMN[column].es} debe ser un entero de 0 a ${most}, sin separador de miles, no ${quoted(cell)}.`,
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
    `Someone else changed one of the file's characters during the import. ${AGAIN.en}`,
    `Alguien modificó un personaje del archivo durante la importación. ${AGAIN.es}`,
  ),
  stopped: (cause: Text) =>
    text(
      `The import stopped at the start or end of a session (${cause.en}) ${AGAIN.en}`,
      `La importación se detuvo al empezar o terminar una sesión (${cause.es}) ${AGAIN.es}`,
    ),
  storeFailed: (cause: string) =>
    text(
      `The store failed during the import (${cause}). ${AGAIN.en}`,
      `El almacén falló durante la importación (${cause}). ${AGAIN.es}`,
    ),
};

const onActors = {
  otherCreature: (name: string, creature: string) =>
    text(
      `${quoted(name)} is of the kind ${quoted(creature)}. Only vampires, ghouls and mortals are imported.`,
      `${quoted(name)} es del tipo ${quoted(creature)}. Solo se importan vampiros, ghouls y mortales.`,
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
  noGeneration: text("The sheet has no generation, so it is 13.", "La ficha no indica generación, así que es la 13."),
  noBlood: text(
    "The sheet has no blood pool, so it starts full.",
    "La ficha no indica su sangre, así que empieza llena.",
  ),
  actorExists: (name: string) =>
    text(
      `${quoted(name)} is in the chronicle already, and an import never overwrites. Change the character here, or rename the actor.`,
      `${quoted(name)} ya está en la crónica, e importar nunca sobrescribe. Modifica aquí al personaje, o cambia el nombre del actor.`,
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
};

export const adviceOn = ({ needs }: ImportReport, as: Spelling): Text[] => needs.map((need) => ADVICE[need](as));

const onTheCommandLine = {
  help: {
    summary: text(
      "Import campaign logs (CSV, TSV, xlsx) and Foundry actors",
      "Importa registros (CSV, TSV, xlsx) y actores de Foundry",
    ),
    examples: [
      "import --template > log.csv",
      "import log.xlsx --create --dry-run",
      "import log.csv --create --dates dmy",
      "import fvtt-Actor-irena.json fvtt-Actor-lucita.json",
    ],
  },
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
    template: text("print a short log to start from", "imprime un registro breve del que partir"),
  },
  filesOrTemplate: text(
    "Name the files to import, or give --template alone.",
    "Indica qué archivos importar, o solo --template.",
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
  sessions: (numbers: string) => text(`Sessions: ${numbers}`, `Sesiones: ${numbers}`),
  created: (ids: readonly string[]) =>
    text(`New characters: ${ids.join(", ")}`, `Personajes nuevos: ${ids.join(", ")}`),
  unknown: (names: readonly string[]) =>
    text(`Unknown characters: ${names.join(", ")}`, `Personajes desconocidos: ${names.join(", ")}`),
  dryRun: text("This was a dry run: nothing was written.", "Era un ensayo: no se escribió nada."),
};

/** What an import says. A `cause` is a library's own account, in English. */
export const importing = { ...unreadable, ...inRows, ...onRepeat, ...onActors, ...onTheCommandLine };
