import type { ExportTable } from "../../ledger/door.ts";
import { counted, type Text, text } from "../text.ts";

export const SECTION = {
  characters: text("Characters", "Personajes"),
  invitations: text("Invitations", "Invitaciones"),
  discord: text("Discord", "Discord"),
  rules: text("House rules", "Reglas de la casa"),
  files: text("Import and export", "Importar y exportar"),
  backups: text("Backups", "Copias"),
  recap: text("Recap", "Resumen"),
  seals: text("Seals", "Sellos"),
};

export const EXPORT: Readonly<Record<ExportTable, Text>> = {
  history: text("History as mended", "Historial enmendado"),
  entries: text("Entries", "Entradas"),
  levels: text("Levels", "Niveles"),
  blood: text("Blood", "Sangre"),
  sessions: text("Sessions", "Sesiones"),
  sheets: text("Sheets", "Fichas"),
};

export const manage = {
  sections: text("Sections", "Secciones"),
  retired: text("Retired", "Retirados"),
  retireHint: text(
    "The retired leave the table and keep their history.",
    "Los retirados dejan la mesa y conservan su historial.",
  ),
  retireOf: (name: string) => text(`Retire ${name}`, `Retirar a ${name}`),
  bringBackOf: (name: string) => text(`Bring back ${name}`, `Reincorporar a ${name}`),

  rulesHint: text(
    "A change applies from now on. Earlier entries stay as they were.",
    "Un cambio rige a partir de ahora. Las entradas anteriores no varían.",
  ),
  aggravatedCost: text("Blood to heal an aggravated level", "Sangre por curar un nivel agravado"),
  wakingCost: text("Blood to wake each night", "Sangre por despertar cada noche"),

  inviteHint: text(
    "Each invitation is a link that signs one person in. Their name goes beside whatever they enter.",
    "Cada invitación es un enlace con el que entra una persona. Su nombre figura junto a lo que anote.",
  ),
  guestName: text("Their name", "Su nombre"),
  role: text("Role", "Rol"),
  roleHint: {
    player: text(
      "Sees everyone but the NPCs. Enters hits, healing and blood on their own characters.",
      "Ve a todos menos a los PNJ. Anota golpes, curación y sangre en sus propios personajes.",
    ),
    viewer: text("Reads, and writes nothing.", "Solo lee; no anota nada."),
    storyteller: text("Can do everything in this chronicle.", "Puede hacerlo todo en esta crónica."),
  },
  theirCharacters: text("Their characters", "Sus personajes"),
  seesNpcs: text("Sees the NPCs too", "También ve a los PNJ"),
  change: text("Change", "Cambiar"),
  changeOf: (name: string) => text(`Change the characters of ${name}`, `Cambiar los personajes de ${name}`),
  changeHint: text("Their link goes on working.", "Su enlace sigue funcionando."),
  invite: text("Invite", "Invitar"),
  invitationFor: (name: string) => text(`Invitation for ${name}`, `Invitación para ${name}`),
  shownOnce: text(
    "It is shown only this once. Whoever has it can sign in, so send it privately.",
    "Solo se muestra esta vez. Quien la tenga puede entrar, así que envíala en privado.",
  ),
  qrCode: text("QR code of the link", "Código QR del enlace"),
  copyLink: text("Copy link", "Copiar enlace"),
  address: text("Address", "Dirección"),
  loopback: text(
    'Only this computer can reach the ledger, so a link will not open on a phone until the owner turns on "Let phones in".',
    "Solo se puede acceder al libro desde este ordenador, así que un enlace no se abrirá en un móvil hasta que el propietario active «Dejar entrar a los móviles».",
  ),
  letPhonesIn: text("Let phones in", "Dejar entrar a los móviles"),
  phonesOff: text(
    "Opens the ledger to this computer's networks, until it is stopped. Each person still needs an invitation.",
    "Abre el libro a las redes de este ordenador, hasta que se detenga. Cada persona sigue necesitando una invitación.",
  ),
  phonesOn: text(
    "A phone on the same network that has opened its invitation before can come back by this code.",
    "Un móvil de la misma red que ya abrió su invitación puede volver con este código.",
  ),
  inForce: text("In force", "Vigentes"),
  nobodyInvited: text("Nobody has been invited yet.", "Aún no se ha invitado a nadie."),
  revoke: text("Revoke", "Revocar"),
  revokeOf: (name: string) => text(`Revoke ${name}`, `Revocar a ${name}`),
  revokeHint: text(
    "Their link stops working at once, and their pages are signed out. Their entries stay.",
    "Su enlace deja de funcionar al instante y se cierran sus páginas. Sus entradas se conservan.",
  ),

  import: text("Import", "Importar"),
  importHint: text(
    "A campaign log or a roster of characters as CSV, TSV, Markdown or xlsx, or a Foundry VTT actor as JSON. You see the result before anything is written, and importing a file twice doubles nothing.",
    "Un registro de partida o un reparto de personajes en CSV, TSV, Markdown o xlsx, o un actor de Foundry VTT en JSON. Verás el resultado antes de que se escriba nada, e importar dos veces un archivo no duplica nada.",
  ),
  chooseFile: text("Choose a file", "Elegir un archivo"),
  logTemplate: text("Log template", "Plantilla de registro"),
  rosterTemplate: text("Roster template", "Plantilla de reparto"),
  updateSheets: text("Change the sheets to match the file", "Cambiar las fichas según el archivo"),
  sheetChanges: text("Changes to sheets", "Cambios en las fichas"),
  endOpenSession: text("End and seal the open session", "Terminar y sellar la sesión abierta"),
  wrongLetters: text("Do accents look wrong?", "¿Se ven mal los acentos?"),
  encoding: text("The file's encoding", "Codificación del archivo"),
  createUnknown: text("Add the characters that are new", "Añadir los personajes nuevos"),
  asNpcs: text("New characters are NPCs", "Los personajes nuevos son PNJ"),
  dates: text("Dates are written", "Las fechas se escriben con"),
  dayFirst: text("Day first", "El día primero"),
  monthFirst: text("Month first", "El mes primero"),
  changed: text("It differs from a log imported before", "Difiere de un registro ya importado"),
  merge: text("Add only its new rows", "Añadir solo las filas nuevas"),
  separate: text("Take it as another log", "Tratarlo como otro registro"),
  workbookSheet: text("Sheet of the workbook", "Hoja del libro"),
  importing: text("Importing…", "Importando…"),
  checking: text("Checking the file…", "Comprobando el archivo…"),
  wouldImport: (rows: number, already: number) =>
    text(
      `${counted(rows, "row", "rows")} to record${already ? `, ${already} imported before` : ""}. Nothing is written yet.`,
      `${counted(rows, "fila", "filas")} por anotar${already ? `, ${already} de antes` : ""}. Aún no se ha escrito nada.`,
    ),
  imported: (rows: number) =>
    text(`${counted(rows, "row", "rows")} recorded.`, `${counted(rows, "fila anotada", "filas anotadas")}.`),
  notImportable: text("Nothing was written. Settle these first:", "No se ha escrito nada. Resuelve antes esto:"),
  warnings: text("Worth a look", "Conviene revisar"),
  isNew: text("New", "Nuevo"),
  skipped: text("Skipped", "Omitidas"),
  line: (line: number) => text(`Line ${line}`, `Línea ${line}`),
  andMore: (count: number) => text(`… and ${count} more`, `… y ${count} más`),
  export: text("Export", "Exportar"),
  format: text("Format", "Formato"),
  jsonLines: text("JSON lines", "Líneas JSON"),

  recapHint: text(
    "Markdown, ready to paste into the group's chat.",
    "En Markdown, listo para pegar en el chat del grupo.",
  ),
  withNpcs: text("Include the NPCs", "Incluir a los PNJ"),
  copyRecap: text("Copy recap", "Copiar resumen"),
  noSessions: text("No session has been started yet.", "Aún no se ha empezado ninguna sesión."),

  verify: text("Verify", "Verificar"),
  verifyHint: text(
    "Checks that no entry was edited, dropped or moved. To rule out a history rewritten whole, paste a seal that was kept somewhere else.",
    "Comprueba que ninguna entrada se ha editado, quitado o movido. Para descartar que se reescribiera toda la historia, pega un sello guardado en otro sitio.",
  ),
  seal: text("Seal", "Sello"),
  sound: (entries: number, seals: number) =>
    text(
      `The history is sound: ${counted(entries, "entry", "entries")} and ${counted(seals, "seal", "seals")} checked.`,
      `La historia está intacta. Comprobado: ${counted(entries, "entrada", "entradas")} y ${counted(seals, "sello", "sellos")}.`,
    ),
  sealMatches: (session: number) =>
    text(`That is the seal of session ${session}.`, `Ese es el sello de la sesión ${session}.`),
  notSealed: text("Still open, so not sealed.", "Sigue abierta y no tiene sello."),
};
