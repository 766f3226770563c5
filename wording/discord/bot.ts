import { text } from "../text.ts";
import { help } from "../verbs.ts";

/** What the bot says besides sheets and entries. */
export const bot = {
  howToJoin: text(
    "You have no seat here. Ask the Storyteller to /seat you. If you are the Storyteller, get a code from Manage or " +
      "with vitae discord link, and give it to /link.",
    "No tienes sitio en esta mesa. Pide al Narrador que te lo dé con /sentar. Si eres el Narrador, pide un código en " +
      "Gestión o con vitae discord link, y dáselo a /vincular.",
  ),
  linked: (chronicle: string) =>
    text(
      `This channel now keeps the ledger of ${chronicle}, and you are its Storyteller. Seat the players with /seat.`,
      `Este canal lleva ahora el libro de ${chronicle}, y tú eres su Narrador. Sienta a los jugadores con /sentar.`,
    ),
  cannotPost: text(
    "The bot may not post here, so each session's seal will wait until it may. In the channel's permissions, let it " +
      "view the channel and send messages.",
    "El bot no puede publicar aquí, y el sello de cada sesión esperará hasta que pueda. En los permisos del canal, " +
      "déjale ver el canal y enviar mensajes.",
  ),
  seated: text("Seated", "Con asiento"),
  oldButton: text(
    "That button is too old. Type the command again.",
    "Ese botón ha caducado. Vuelve a escribir la orden.",
  ),
  unknownCommand: text(
    "The bot does not know that command. Reload Discord to get the current ones.",
    "El bot no conoce esa orden. Recarga Discord para ver las actuales.",
  ),
  failed: text(
    "The bot failed, and has logged why. Check /log before you try again.",
    "El bot falló y ha anotado la causa. Mira /registro antes de reintentar.",
  ),
  changedSince: text(
    "The sheet has changed since those buttons were made, so nothing was ruled. It now stands like this.",
    "La ficha ha cambiado desde que se crearon esos botones, y no se ha resuelto nada. Ahora está así.",
  ),
  below: text("The answer is in the channel.", "La respuesta está en el canal."),
  undo: text("Undo", "Deshacer"),
  undoAnyway: text("Take back that entry alone", "Anular solo esa entrada"),
  spread: text("It is out of combat", "Fuera de combate"),
  allow: text("Allow it", "Permitirlo"),
  allowed: text("allowed by the Storyteller", "permitido por el Narrador"),
  healOnly: (points: number) => text(`Heal ${points}`, `Curar ${points}`),
  keepSeal: text(
    "Leave this message here: vitae verify --seal proves the history up to it.",
    "Deja aquí este mensaje: con él, vitae verify --seal comprueba que nada anterior ha cambiado.",
  ),
};

/** What the command line says of the bot. */
export const running = {
  elsewhere: text(
    "Another server runs this Discord bot. This one will take over if that stops.",
    "Otro servidor lleva este bot de Discord. Este lo relevará si aquel se detiene.",
  ),
  noToken: text(
    "Set VITAE_DISCORD_TOKEN to the bot's token. docs/discord.md says how to get one.",
    "Pon el token del bot en VITAE_DISCORD_TOKEN. docs/discord.md explica cómo obtenerlo.",
  ),
  badApi: text(
    "The address of Discord's API must start with https:// or http://.",
    "La dirección de la API de Discord debe empezar por https:// o http://.",
  ),
  wrongToken: text(
    "Discord refused VITAE_DISCORD_TOKEN. Reset the token on the application's Bot page, and set the new one.",
    "Discord rechazó VITAE_DISCORD_TOKEN. Renueva el token en la página Bot de la aplicación y pon el nuevo.",
  ),
  dismissed: (cause: string) =>
    text(`Discord ended the bot's connection (${cause}).`, `Discord cerró la conexión del bot (${cause}).`),
  trouble: (cause: string) => text(`Discord: ${cause}`, `Discord: ${cause}`),
  retrying: (cause: string) =>
    text(
      `Discord cannot be reached (${cause}). Trying again.`,
      `No se puede conectar con Discord (${cause}). Se reintentará.`,
    ),
  commandsRefused: (cause: string) =>
    text(
      `Discord refused the bot's commands (${cause}). It keeps those that it had, and sends them again when it next starts.`,
      `Discord rechazó las órdenes del bot (${cause}). Conserva las que tenía, y las reenviará cuando vuelva a arrancar.`,
    ),
  sealKept: (channel: string, session: number, cause: string) =>
    text(
      `The seal of session ${session} could not be posted in the Discord channel ${channel} (${cause}). It is kept, and ` +
        "tried again. Check that the bot may view that channel and send messages there, or unlink it.",
      `No se pudo publicar el sello de la sesión ${session} en el canal de Discord ${channel} (${cause}). Se guarda y se ` +
        "reintentará. Comprueba que el bot puede ver ese canal y enviar mensajes, o desvincúlalo.",
    ),
  ready: (name: string) =>
    text(
      `The bot ${name} is in Discord. To add it to a server, open:`,
      `El bot ${name} está en Discord. Para añadirlo a un servidor, abre:`,
    ),
};

export const DISCORD_HELP = {
  discord: help(
    "Run the Discord bot, or manage its channels and seats",
    "Ejecuta el bot de Discord, o gestiona sus canales y asientos",
    "discord",
    "discord link",
    "discord --print-commands",
  ),
  link: help("Make a one-time code that links a channel", "Crea un código para vincular un canal", "discord link"),
  list: help("List this chronicle's channels and seats", "Lista los canales y asientos de la crónica", "discord list"),
  unlink: help("Unlink a channel, by name or id", "Desvincula un canal, por nombre o id", "discord unlink combat"),
  unseat: help("Revoke a seat, by name or id", "Revoca un asiento, por nombre o id", "discord unseat Ana"),
};

export const DISCORD_FLAG = {
  discord: text(
    "run the Discord bot too, with the token in VITAE_DISCORD_TOKEN",
    "ejecuta también el bot de Discord, con el token de VITAE_DISCORD_TOKEN",
  ),
  api: text(
    "the address of Discord's API, for a proxy or a test",
    "la dirección de la API de Discord, para un proxy o una prueba",
  ),
  printCommands: text("print the slash commands as JSON, and stop", "muestra las órdenes en JSON y termina"),
};
