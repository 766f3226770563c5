import { text } from "./text.ts";
import { help } from "./verbs.ts";

// The help of what only the command line has.

export const ABOUT = text(
  "The health and blood record for V20. The table rolls; the ledger records what is left.",
  "El registro de salud y sangre para V20. La mesa tira los dados; el libro anota lo que queda.",
);

export const HEADING = {
  table: text("At the table:", "En la mesa:"),
  mending: text("Mending a slip:", "Para enmendar:"),
  chronicle: text("Chronicle and characters:", "Crónica y personajes:"),
  reading: text("Reading:", "Consultas:"),
  debugging: text("Debugging a session:", "Para depurar una sesión:"),
  data: text("Data in and out:", "Entrada y salida de datos:"),
  maintenance: text("Maintenance:", "Mantenimiento:"),
  serving: text("Serving:", "Servidor:"),
  examples: text("Examples:", "Ejemplos:"),
};

export const FIRST_STEPS = ["create Madrid", "add Irena", "hit irena 1 lethal"];

export const HELP = {
  pool: help(
    "Add up a dice pool; rolls and records nothing",
    "Calcula una reserva de dados; no tira ni anota nada",
    "pool 6 irena --modifier darkness=-2",
  ),
  exchange: help(
    "Work an exchange from the table's successes",
    "Resuelve un ataque con los éxitos que ha sacado la mesa",
    "exchange lethal irena --attack 2 --defence 1 --damage 3 --soak 2",
  ),
  create: help("Create a chronicle", "Crea una crónica", "create Madrid by Night --chronicle madrid"),
  close: help(
    "Take a chronicle off the lists; it can still be read",
    "Quita una crónica de las listas; sigue pudiendo leerse",
    "close madrid",
  ),
  reopen: help("Play a closed chronicle again", "Vuelve a jugar una crónica cerrada", "reopen madrid"),
  chronicles: help("List the chronicles", "Lista las crónicas", "chronicles"),
  sessionList: help("List the sessions and their seals", "Lista las sesiones y sus sellos", "session list"),
  fights: help("List the fights", "Lista los combates", "fights"),
  add: help(
    "Register a character, or several alike",
    "Registra un personaje, o varios iguales",
    "add Íñigo Núñez --generation 9",
    "add thug --mortal --npc --count 6",
    "add Goliath --box bruised=2 --track lethal=1",
  ),
  retire: help(
    "Take characters off the table",
    "Retira personajes de la mesa",
    "retire irena rafael",
    'retire "thug*"',
    "retire --npcs",
  ),
  show: help(
    "Show the table or one sheet, now or in the past",
    "Muestra la mesa o una ficha, ahora o en el pasado",
    "show",
    "show irena --at irena#2",
    "show --at session:1",
  ),
  log: help(
    "Read the audit",
    "Muestra el historial",
    "log",
    "log irena --damage lethal --session 1",
    "log --levels --text pistol",
  ),
  replay: help(
    "Step through a session or a character",
    "Recorre paso a paso una sesión o un personaje",
    "replay --session 1",
    "replay irena",
  ),
  recap: help("Write a session up in Markdown", "Resume una sesión en Markdown", "recap", "recap 1 --lang es"),
  stats: help(
    "Statistics: summary, sources, attackers, purposes, feeding, rulings or timeline",
    "Estadísticas: summary, sources, attackers, purposes, feeding, rulings o timeline",
    "stats",
    "stats sources --by session --format csv",
  ),
  exec: help("Run commands given as JSON lines", "Ejecuta órdenes escritas como líneas JSON", "exec fight.jsonl"),
  export: help(
    "Export history, entries, levels, blood, sessions or sheets",
    "Exporta history, entries, levels, blood, sessions o sheets",
    "export levels --output levels.csv",
    "export entries --format jsonl --cursor 3",
    "export --format sqlite --output madrid.db",
  ),
  verify: help(
    "Check the hash chains, the seals and the views",
    "Comprueba las cadenas de hashes, los sellos y las vistas",
    "verify",
    "verify --seal SEAL",
  ),
  lost: help(
    "List the entries that the log has lost, from the copy that was kept",
    "Muestra las entradas que el registro ha perdido, según la copia guardada",
    "lost",
    "lost --restore",
  ),
  rebuild: help("Rebuild the views from the log", "Reconstruye las vistas a partir del registro", "rebuild"),
  backup: help(
    "Write every chronicle, or one, to an archive",
    "Guarda todas las crónicas, o una, en un archivo",
    "backup campaign.jsonl",
    "backup madrid.jsonl -c madrid",
  ),
  restore: help(
    "Add or bring forward an archive's chronicles",
    "Añade o pone al día las crónicas de un archivo",
    "restore campaign.jsonl --data new-folder",
  ),
  serve: help(
    "Serve the web app and the HTTP API",
    "Sirve la aplicación web y la API HTTP",
    "serve",
    "serve --host 0.0.0.0 --port 8080",
  ),
  demo: help(
    "Serve a sample chronicle from a throwaway folder",
    "Sirve una crónica de ejemplo desde una carpeta temporal",
    "demo",
  ),
  token: help(
    "Reissue the owner's token, or issue, list and revoke others",
    "Renueva el acceso del propietario, o emite, lista y revoca otros",
    "token",
    "token issue Ana --role player --characters irena",
    "token list",
  ),
  tokenOwner: help("Replace the owner's token", "Sustituye el acceso del propietario", "token"),
  tokenIssue: help(
    "Issue a token for this chronicle",
    "Emite un acceso a esta crónica",
    "token issue Ana --role player --characters irena",
    "token issue Grafana --role viewer --npcs",
  ),
  tokenList: help("List this chronicle's tokens", "Lista los accesos a esta crónica", "token list"),
  tokenChange: help(
    "Give a player other characters, under the same link",
    "Da a un jugador otros personajes, con el mismo enlace",
    "token change Ana --characters irena,rafael",
  ),
  tokenRevoke: help(
    "Revoke a token, by name or id",
    "Revoca un acceso, por nombre o identificador",
    "token revoke Ana",
  ),
  together: help(
    "Record several commands on characters as one action",
    "Anota varias órdenes sobre personajes como una sola acción",
    "together hit irena 2 lethal + hit rafael 1 lethal",
    "together condition rafael dead + change irena --generation 9",
  ),
  diff: help(
    "What changed on each sheet between two points, and by which entries",
    "Qué cambió en cada ficha entre dos puntos, y por qué entradas",
    "diff session:1 session:2",
    "diff irena#3 --character irena",
  ),
  whatIf: help(
    "Decide the later commands again, with one entry changed; writes nothing",
    "Decide de nuevo las órdenes posteriores, con una entrada cambiada; no escribe nada",
    "whatif irena#3 1 bashing",
    "whatif irena#3 --without --until session:2",
    "whatif irena#1 change generation 8 --mended",
  ),
  refusals: help(
    "Who was refused what, when and why",
    "Las órdenes rechazadas: de quién, cuándo y por qué",
    "refusals",
    "refusals irena --session 2",
  ),
};

export const DELIMITER_WORD = { comma: text("comma", ","), semicolon: text("semicolon", ";") };

export const FLAG = {
  help: text("show help", "muestra la ayuda"),
  version: text("show the version", "muestra la versión"),
  data: text("the data folder", "la carpeta de datos"),
  postgresLog: text("keep the log in PostgreSQL", "guarda el registro en PostgreSQL"),
  backups: text("the folder for automatic backups", "la carpeta de las copias automáticas"),
  esdb: text("keep the log in EventStoreDB", "guarda el registro en EventStoreDB"),
  chronicle: text("which chronicle, if there are several", "qué crónica, si hay varias"),
  lang: text("en or es", "en o es"),
  as: text("the actor that the audit names", "el autor que consta en el historial"),
  json: text("answer in JSON", "responde en JSON"),

  dryRun: text("show the result and record nothing", "muestra el resultado sin anotar nada"),
  dryRunEach: text("judge each line alone and record nothing", "juzga cada línea por separado sin anotar nada"),

  characterId: text("the id, if not made from the name", "el identificador, si no sale del nombre"),
  blood: text("opening blood; full by default", "sangre inicial; por defecto, la reserva llena"),
  track: text("opening damage; repeatable", "daño inicial; repetible"),
  count: text("this many, numbered", "cuántos crear, numerados"),
  everyNpc: text("every NPC at the table", "todos los PNJ de la mesa"),

  at: text(
    "irena#5, session:3, night:12, fight:3.2, seq:120 or a time",
    "irena#5, sesión:3, noche:12, combate:3.2, seq:120 o una fecha",
  ),
  withClosed: text("with the closed ones", "con las cerradas"),
  withRetired: text("with the retired", "con los retirados"),
  withNpcs: text("with the NPCs", "con los PNJ"),
  session: text("only this session", "solo esta sesión"),
  night: text("only this night, from 0", "solo esta noche, desde 0"),
  fight: text("only this fight", "solo este combate"),
  turn: text("only this turn", "solo este turno"),
  onlyCharacters: text("only these characters: irena,rafael", "solo estos personajes: irena,rafael"),
  mended: text("as if every slip had been entered right", "como si cada error se hubiera anotado bien"),
  mendedTimeline: text(
    "the timeline as mended; the other reports always are",
    "la cronología enmendada; los demás informes siempre lo están",
  ),
  actor: text("only this actor's entries", "solo las entradas de este autor"),
  command: text("only this command: hit, heal, ApplyDamage…", "solo esta orden: hit, heal, ApplyDamage…"),
  damage: text("only this damage type", "solo este tipo de daño"),
  from: text("from this date or time", "desde esta fecha u hora"),
  to: text("up to this date or time", "hasta esta fecha u hora"),
  text: text("words in an entry's line or note", "palabras de la línea o la nota de una entrada"),
  levels: text("a row for each level", "una fila por nivel"),
  limit: text("only the latest so many; 50 on a terminal", "solo las últimas; 50 en una terminal"),
  all: text("every row", "todas las filas"),
  everySession: text("the whole chronicle, not only the latest session", "toda la crónica, no solo la última sesión"),
  by: text(
    "chronicle, character, session, night, fight or turn, or such as fight-character",
    "chronicle, character, session, night, fight o turn, o combinados como fight-character",
  ),
  format: text("csv or jsonl", "csv o jsonl"),
  delimiter: text("comma, or semicolon for a European Excel", "comma, o semicolon para un Excel europeo"),
  cursor: text("only what is newer than an earlier export", "solo lo posterior a una exportación anterior"),
  output: text("write to a file", "escribe en un fichero"),

  modifier: text("dice to add or take; repeatable", "dados que sumar o restar; repetible"),
  noPenalty: text("leave the character's wound penalty out", "sin la penalización por heridas"),
  attack: text("attack successes", "éxitos de ataque"),
  defence: text("dodge, block or parry successes", "éxitos de esquiva, bloqueo o parada"),
  damageRolled: text("damage successes", "éxitos de daño"),
  soak: text("soak successes", "éxitos de absorción"),
  weaponDice: text("the weapon's dice, for the note", "los dados del arma, para la nota"),
  halve: text("halve a vampire's bashing", "divide por dos el daño contundente de un vampiro"),
  kind: text("vampire, ghoul or mortal", "vampiro, ghoul o mortal"),
  apply: text("record the result on the character", "anota el resultado al personaje"),

  seal: text("a seal that you kept", "un sello que guardaste"),
  noViews: text("only the chains and seals, which is quicker", "solo cadenas y sellos, que es más rápido"),
  restoreLost: text("put them back", "las repone"),
  asCopy: text("where both have gone on, keep both", "si ambas han seguido, conserva las dos"),
  overwrite: text("replace the file if it exists", "sustituye el fichero si existe"),
  port: text(
    "7420 by default, 7421 for the demo; 0 for any free one",
    "7420 por defecto, 7421 en la demo; 0 para cualquiera libre",
  ),
  host: text("0.0.0.0 lets phones on your network in", "0.0.0.0 deja entrar a los móviles de tu red"),
  open: text("open the app in the browser, on a desktop", "abre la aplicación en el navegador, si hay escritorio"),
  cors: text(
    "a site whose pages may call the API, such as https://example.org; repeat it for more",
    "un sitio cuyas páginas pueden usar la API, como https://example.org; repítelo para varios",
  ),
  trustProxy: text(
    "how many proxies stand in front, or their addresses",
    "cuántos proxies hay delante, o sus direcciones",
  ),
  logLevel: text("info, warn, error or silent; warn on a terminal", "info, warn, error o silent; warn en una terminal"),
  url: text(
    "where others reach the server, for links",
    "la dirección por la que los demás llegan al servidor, para los enlaces",
  ),
  role: text("storyteller, player or viewer", "storyteller, player o viewer"),
  characters: text("a player's own characters, with commas", "los personajes del jugador, con comas"),

  ofCommand: text("only the entries of the command with this id", "solo las entradas de la orden con este id"),
  ofAction: text("only the entries of this action", "solo las entradas de esta acción"),
  character: text("only this character", "solo este personaje"),
  entries: text("the most entries to list for each; 20 by default", "máximo de entradas por personaje; 20 por defecto"),
  code: text("only refusals with this code, such as turn-limit", "solo los rechazos con este código, como turn-limit"),
  latest: text("how many of the latest; 100 by default", "cuántos de los últimos; 100 por defecto"),
  script: text("print the session as commands for vitae exec", "escribe la sesión como órdenes para vitae exec"),
  test: text("print the session as a Vitest file", "escribe la sesión como un archivo de Vitest"),
  redecide: text("run every stored command through today's rules", "pasa cada orden guardada por las reglas de hoy"),
  chronicleEntries: text(
    "with --json, add sessions, nights, house rules and turns",
    "con --json, añade sesiones, noches, reglas de la casa y turnos",
  ),
  noChronicleEntries: text("only the characters' entries", "solo las entradas de los personajes"),
};
