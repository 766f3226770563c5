import { counted, type Text, text } from "./text.ts";

/** Wrong usage. */
export const misuse = {
  needsWhom: text("Name whom to retire, or give --npcs.", "Indica a quién retirar, o usa --npcs."),
  needsCharacter: text("Name the character for that flag.", "Esa opción necesita un personaje."),
  badProxies: (cause: string) =>
    text(
      `--trust-proxy takes a number, or addresses with commas (${cause}).`,
      `--trust-proxy admite un número, o direcciones con comas (${cause}).`,
    ),
  idleFlag: (flag: string) =>
    text(`${flag} would do nothing here. Leave it out.`, `${flag} no haría nada aquí. Quítalo.`),
  seeHelp: text("Add --help for examples.", "Añade --help para ver ejemplos."),
  wholeSession: text(
    "--script and --test give a whole session as recorded, and take only --session.",
    "--script y --test dan una sesión entera como se anotó, y solo admiten --session.",
  ),
  origin: text(
    "an origin: a scheme and a host with no path, such as https://example.org, or * for any",
    "un origen: esquema y servidor sin ruta, como https://example.org, o * para cualquiera",
  ),
  url: text("a web address, such as https://ledger.example.org", "una dirección web, como https://ledger.example.org"),
};

const STEP = {
  check: text("Checking", "Comprobando"),
  write: text("Writing", "Escribiendo"),
  project: text("Building the views", "Construyendo las vistas"),
};

/** What the command line says besides sheets and entries. */
export const cli = {
  noChronicleYet: text(
    "There is no chronicle yet. Make one: vitae create NAME",
    "Aún no hay ninguna crónica. Crea una: vitae create NOMBRE",
  ),
  whichChronicle: (ids: readonly string[]) =>
    text(
      `Say which chronicle, with --chronicle or VITAE_CHRONICLE: ${ids.join(", ")}.`,
      `Indica la crónica con --chronicle o VITAE_CHRONICLE: ${ids.join(", ")}.`,
    ),
  nobodyYet: text(
    "Nobody is at the table. Add someone: vitae add NAME",
    "No hay nadie en la mesa. Añade a alguien: vitae add NOMBRE",
  ),
  noTurn: text("No turn is marked.", "No hay ningún combate en curso."),
  undone: text("undone", "deshecha"),
  nothingFound: text("Nothing to show.", "No hay nada que mostrar."),
  dryRun: text("Dry run: nothing was recorded.", "Simulación: no se ha anotado nada."),
  blood: text("blood", "sangre"),
  npc: text("NPC", "PNJ"),
  npcs: text("NPCs", "PNJ"),
  retired: text("retired", "retirado"),
  generation: (generation: number) => text(`generation ${generation}`, `generación ${generation}`),
  perTurn: (points: number) => text(`${points} a turn`, `${points} por turno`),
  reserve: (points: number) => text(`the last ${points} only for waking`, `los últimos ${points} solo para despertar`),
  openCases: (count: number) =>
    text(counted(count, "open case", "open cases"), counted(count, "caso abierto", "casos abiertos")),
  ruleWith: (character: string, number: number) =>
    text(
      `Rule on it: vitae rule ${character} ${number} OUTCOME`,
      `Resuélvelo: vitae rule ${character} ${number} DECISIÓN`,
    ),
  levelKind: {
    opening: text("opening", "inicial"),
    applied: text("applied", "aplicado"),
    overflowed: text("overflowed", "exceso"),
    upgraded: text("upgraded", "empeorado"),
    healed: text("healed", "curado"),
    reverted: text("reverted", "anulado"),
  },
  ofHit: (entry: number) => text(`hit #${entry}`, `golpe #${entry}`),
  seal: text("Seal", "Sello"),
  keepSeal: text(
    "Keep it outside the ledger. vitae verify --seal proves the history up to here.",
    "Guárdalo fuera del libro. Con él, vitae verify --seal comprueba que nada anterior ha cambiado.",
  ),
  closed: text("closed", "cerrada"),
  stillOpen: text("open", "abierta"),
  earlier: (shown: number) =>
    text(
      `These are the latest ${shown}. Add --all for the rest.`,
      `Son las últimas ${shown}. Añade --all para ver el resto.`,
    ),
  before: text("before", "antes"),
  after: text("after", "después"),
  replayKeys: text("[Enter] next  [b] back  [q] quit", "[Intro] siguiente  [b] atrás  [q] salir"),
  cannotAct: text("Cannot act, so there is no pool to roll.", "No puede actuar: no hay dados que tirar."),
  dice: (dice: number) => text(counted(dice, "die", "dice"), counted(dice, "dado", "dados")),
  penalty: text("penalty", "penalización"),
  innateSoak: (pool: Text) => text(`Innate soak: ${pool.en}`, `Absorción natural: ${pool.es}`),
  toRecord: text(
    "Nothing is recorded. To record it, add --apply.",
    "No se ha anotado nada. Para anotarlo, añade --apply.",
  ),
  progress: (step: keyof typeof STEP, done: number) =>
    text(`${STEP[step].en}: ${done.toLocaleString("en")}`, `${STEP[step].es}: ${done.toLocaleString("es")}`),
  exported: (rows: number, cursor: number) =>
    text(
      `${counted(rows, "row", "rows")}. For only what is new next time: --cursor ${cursor}`,
      `${counted(rows, "fila", "filas")}. Para exportar después solo lo nuevo: --cursor ${cursor}`,
    ),
  verified: (found: { entries: number; streams: number; seals: number; viewsChecked: boolean }) =>
    text(
      `Sound: ${counted(found.entries, "entry", "entries")} in ${counted(found.streams, "stream", "streams")}, ` +
        `${counted(found.seals, "seal", "seals")}.${found.viewsChecked ? " The views match the log." : ""}`,
      `Correcto: ${counted(found.entries, "entrada", "entradas")} en ${counted(found.streams, "flujo", "flujos")}, ` +
        `${counted(found.seals, "sello", "sellos")}.${found.viewsChecked ? " Las vistas coinciden con el registro." : ""}`,
    ),
  sealHolds: (chronicle: string, session: number) =>
    text(
      `The seal is that of session ${session} of ${chronicle}: nothing up to it has changed.`,
      `El sello es el de la sesión ${session} de ${chronicle}: nada ha cambiado hasta ahí.`,
    ),
  rebuilt: (entries: number) =>
    text(
      `The views are rebuilt from ${counted(entries, "entry", "entries")}.`,
      `Vistas reconstruidas con ${counted(entries, "entrada", "entradas")}.`,
    ),
  backedUp: (entries: number, chronicles: readonly string[], file: string) =>
    text(
      `Wrote ${counted(entries, "entry", "entries")} (${chronicles.join(", ")}) to ${file}.`,
      `Copia de ${counted(entries, "entrada", "entradas")} (${chronicles.join(", ")}) en ${file}.`,
    ),
  noTokens: (chronicle: string) =>
    text(
      `Archives hold no tokens. Invite people again, as in: vitae token issue Ana --role viewer -c ${chronicle}`,
      `Los archivos no guardan accesos. Vuelve a invitar, como en: vitae token issue Ana --role viewer -c ${chronicle}`,
    ),
  ownerToken: text(
    "The owner's new token, shown this once. Any earlier one no longer works.",
    "El nuevo acceso del propietario; solo se muestra esta vez. El anterior ya no sirve.",
  ),
  tokenOverridden: text(
    "A server started with VITAE_TOKEN takes that token instead of this one.",
    "Un servidor iniciado con VITAE_TOKEN usa ese acceso en lugar de este.",
  ),
  issued: (name: string) =>
    text(`The token for ${name}, shown this once.`, `El acceso de ${name}; solo se muestra esta vez.`),
  tokenChanged: (name: string, characters: string) =>
    text(`${name} now plays ${characters}.`, `${name} lleva ahora a ${characters}.`),
  revoked: (name: string) => text(`Revoked the token of ${name}.`, `Revocado el acceso de ${name}.`),
  signIn: text("Sign in", "Para entrar"),
  serving: (url: string) => text(`Vitae Ledger is serving at ${url}`, `Vitae Ledger está disponible en ${url}`),
  onNetwork: text("On your network", "En tu red"),
  dataIn: text("Data", "Datos"),
  signInAgain: text(
    "use your link, or get a new one with: vitae token",
    "usa tu enlace, o pide uno nuevo con: vitae token",
  ),
  signInWithSetting: (url: string) =>
    text(`${url}/#token=… with the value of VITAE_TOKEN`, `${url}/#token=… con el valor de VITAE_TOKEN`),
  shortToken: text(
    "VITAE_TOKEN is short enough to guess. Give it 16 random characters or more, or unset it.",
    "VITAE_TOKEN es tan corto que puede adivinarse. Dale 16 caracteres aleatorios o más, o quítalo.",
  ),
  firstHit: text(
    "Record a first hit in the browser, or in another terminal:",
    "Anota un primer golpe en el navegador, o en otro terminal:",
  ),
  tryDemo: text("Or look around a sample chronicle:", "O explora una crónica de ejemplo:"),
  demoIsThrowaway: text(
    "This sample chronicle is deleted when you stop it.",
    "Esta crónica de ejemplo se borra al terminar.",
  ),
  stopWith: text("Ctrl+C stops the server.", "Ctrl+C detiene el servidor."),
  cannotListen: (address: string, cause: string, retry: string) =>
    text(
      `Cannot listen on ${address} (${cause}). Choose another --port or --host, as in: ${retry}`,
      `No se puede escuchar en ${address} (${cause}). Elige otro --port o --host, como en: ${retry}`,
    ),
};

/** The columns of `vitae stats` that a person reads. */
export const STAT_HEADINGS: Readonly<Partial<Record<string, Text>>> = {
  session: text("session", "sesión"),
  night: text("night", "noche"),
  fight: text("fight", "combate"),
  turn: text("turn", "turno"),
  nights: text("nights", "noches"),
  name: text("character", "personaje"),
  entry: text("entry", "entrada"),
  occurredAt: text("when", "cuándo"),
  source: text("source", "origen"),
  attacker: text("attacker", "atacante"),
  purpose: text("purpose", "uso"),
  outcome: text("outcome", "decisión"),
  hits: text("hits", "golpes"),
  bashing: text("bashing", "contund."),
  lethal: text("lethal", "letal"),
  aggravated: text("aggr.", "agrav."),
  overflowed: text("over", "exceso"),
  upgraded: text("worsened", "empeorado"),
  healed: text("healed", "curado"),
  bloodSpent: text("spent", "gastada"),
  bloodGained: text("gained", "ganada"),
  bloodLost: text("lost", "perdida"),
  incapacitations: text("incap.", "incap."),
  rulings: text("rulings", "decisiones"),
  spends: text("spends", "gastos"),
  feedings: text("feedings", "tomas"),
  points: text("blood", "sangre"),
  surplus: text("to spare", "de sobra"),
  penalty: text("penalty", "penaliz."),
  blood: text("blood", "sangre"),
};

/** Commander's own words, and their Spanish. */
export const COMMANDER_IN_SPANISH: readonly (readonly [RegExp, string])[] = [
  [/^Usage:/, "Uso:"],
  [/^Global Options:/, "Opciones generales:"],
  [/^Options:/, "Opciones:"],
  [/^Commands:/, "Órdenes:"],
  [/unknown command/, "orden desconocida"],
  [/unknown option/, "opción desconocida"],
  [/option (.*) argument missing/, "falta el valor de $1"],
  [/option (.*) cannot be used with option/, "la opción $1 no puede usarse con"],
  [/too many arguments.*/, "sobran argumentos"],
  [/\(Did you mean (?:one of )?(.*)\?\)/, "(¿Querías decir $1?)"],
];
