import { quoted } from "./faults.ts";
import { counted, text } from "./text.ts";
import { help } from "./verbs.ts";

export const webhooks = {
  badUrl: text(
    "The address must start with https:// or http://, and hold no user name or password.",
    "La dirección debe empezar por https:// o http://, sin usuario ni contraseña.",
  ),
  noNpcsInDiscord: text(
    'Nothing about an NPC is posted in a Discord channel. Leave out "npcs".',
    'En un canal de Discord no se publica nada de los PNJ. Quita "npcs".',
  ),
  entriesAnyway: text(
    '"entries" is for the discord format. The json format always sends every action.',
    '"entries" es para el formato discord. El formato json siempre envía todas las acciones.',
  ),
  needsFolder: text(
    "A ledger in memory has nowhere to keep a webhook.",
    "Un libro en memoria no tiene dónde guardar un webhook.",
  ),
  tooMany: (most: number) =>
    text(`A ledger has ${most} webhooks at most. Remove one.`, `Un libro admite ${most} webhooks. Quita alguno.`),
  twice: (id: string) =>
    text(
      `The webhook ${id} sends this chronicle to that address already. Remove it first.`,
      `El webhook ${id} ya envía esta crónica a esa dirección. Quítalo primero.`,
    ),
  unknown: (id: string) =>
    text(`This chronicle has no webhook ${quoted(id)}.`, `Esta crónica no tiene el webhook ${quoted(id)}.`),
  damaged: (file: string) =>
    text(
      `${file} is damaged, or from a newer version. Delete it and add the webhook again.`,
      `${file} está dañado o es de una versión posterior. Bórralo y añade el webhook de nuevo.`,
    ),
  busy: text(
    "Another process, such as a server, is delivering this ledger's webhooks.",
    "Otro proceso, quizá un servidor, está entregando los webhooks de este libro.",
  ),
  added: (id: string) =>
    text(
      `Added the webhook ${id}. It is delivered while vitae serve or vitae webhook deliver runs.`,
      `Añadido el webhook ${id}. Se entrega mientras esté en marcha vitae serve o vitae webhook deliver.`,
    ),
  secret: text("Its signing secret, shown this once:", "Su secreto de firma; solo se muestra esta vez:"),
  removed: (id: string) => text(`Removed the webhook ${id}.`, `Quitado el webhook ${id}.`),
  nothingYet: text("nothing sent yet", "aún sin envíos"),
  lastSent: (time: string) => text(`last sent ${time}`, `último envío: ${time}`),
  failing: (failures: number, error: string) =>
    text(`failed ${counted(failures, "time", "times")}: ${error}`, `${counted(failures, "fallo", "fallos")}: ${error}`),
  switchedOff: (id: string, error: string) =>
    text(
      `switched off, with nothing lost (${error}). To go on, run vitae webhook resume ${id}, with a new address if need be.`,
      `desactivado, sin perder nada (${error}). Para seguir, ejecuta vitae webhook resume ${id}, con otra dirección si hace falta.`,
    ),
  resumed: (id: string) =>
    text(`The webhook ${id} goes on from where it stopped.`, `El webhook ${id} sigue desde donde se detuvo.`),
  otherFormat: text(
    "This webhook sends JSON, which a Discord channel does not take. Add another for that address.",
    "Este webhook envía JSON, que un canal de Discord no admite. Añade otro para esa dirección.",
  ),
  delivering: text("Delivering webhooks. Ctrl+C stops.", "Entregando webhooks. Ctrl+C lo detiene."),
  reset: text(
    "The ledger's history was put back or replaced. Check the seals above with vitae verify.",
    "La historia del libro se ha restaurado o sustituido. Comprueba los sellos anteriores con vitae verify.",
  ),
};

export const WEBHOOK_HELP = {
  webhook: help(
    "Send what happens to another address",
    "Envía lo que ocurre a otra dirección",
    "webhook add https://example.org/vitae",
    "webhook list",
  ),
  add: help(
    "Add an address for this chronicle",
    "Añade una dirección para esta crónica",
    "webhook add https://example.org/vitae --npcs",
  ),
  list: help(
    "List this chronicle's webhooks, and how they fare",
    "Lista los webhooks de la crónica y su estado",
    "webhook list",
  ),
  resume: help(
    "Go on with a webhook that was switched off, at the same address or a new one",
    "Reanuda un webhook desactivado, en la misma dirección o en otra",
    "webhook resume 3f2a9c1b77d0",
  ),
  remove: help("Remove a webhook", "Quita un webhook", "webhook remove 3f2a9c1b77d0"),
  deliver: help(
    "Deliver every webhook without a server",
    "Entrega todos los webhooks sin servidor",
    "webhook deliver --once",
  ),
};

export const WEBHOOK_FLAG = {
  format: text(
    "json or discord; a Discord channel's address is recognised",
    "json o discord; la dirección de un canal de Discord se reconoce sola",
  ),
  entries: text("post each public entry in the channel too", "publica también cada entrada pública en el canal"),
  once: text("send what is waiting, then stop", "envía lo pendiente y termina"),
};
