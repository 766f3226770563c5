import { quoted } from "./faults.ts";
import { text } from "./text.ts";

/** What the HTTP API refuses with before a request reaches the ledger. */
export const http = {
  noToken: text(
    'Send a token as "Authorization: Bearer TOKEN". The owner gets one from vitae token.',
    'Envía un acceso como "Authorization: Bearer ACCESO". El propietario obtiene uno con vitae token.',
  ),
  badToken: text(
    "That token is unknown or was revoked. Ask the Storyteller for a new one.",
    "Ese acceso no existe o fue revocado. Pide uno nuevo al Narrador.",
  ),
  tooManyFailures: text(
    "Too many sign-ins have failed from this address. Wait a minute.",
    "Han fallado demasiados accesos desde esta dirección. Espera un minuto.",
  ),
  tooManyFeeds: text("Too many feeds are open. Close one first.", "Hay demasiados canales abiertos. Cierra alguno."),
  tooManyReads: (most: number) =>
    text(
      `This token has ${most} long reads under way. Wait for one to end.`,
      `Este acceso tiene ${most} lecturas largas en curso. Espera a que termine alguna.`,
    ),
  tooLarge: (kibibytes: number) =>
    text(`A request holds ${kibibytes} KiB at most.`, `Una petición admite ${kibibytes} KiB como mucho.`),
  badRequest: (cause: string) =>
    text(`The request cannot be read (${cause}).`, `No se puede leer la petición (${cause}).`),
  compressed: text("Send the body as it is, not compressed.", "Envía el cuerpo tal cual, sin comprimir."),
  twoIds: text(
    'Idempotency-Key and "id" differ. Give one of them, or the same in both.',
    'Idempotency-Key e "id" no coinciden. Indica solo uno, o el mismo en ambos.',
  ),
  noRoute: (path: string) =>
    text(
      `Nothing is served at ${quoted(path)}. See /openapi.json.`,
      `No hay nada en ${quoted(path)}. Consulta /openapi.json.`,
    ),
  wrongMethod: (allowed: string) => text(`This route takes ${allowed}.`, `Esta ruta admite ${allowed}.`),
  noNetwork: (cause: string) =>
    text(
      `This computer is on no network that can be listened on. Join the table's Wi-Fi and try again. ${cause}`.trim(),
      `Este ordenador no está en ninguna red en la que escuchar. Conéctalo al wifi de la mesa y reintenta. ${cause}`.trim(),
    ),
  notReady: text(
    "The log or the views cannot be read. The server's log says why.",
    "No se pueden leer el registro o las vistas. El diario del servidor da la causa.",
  ),
  internal: text(
    "The server failed, and has logged why. A command may be sent again with the same id.",
    "El servidor falló y ha anotado la causa. Una orden puede reenviarse con el mismo id.",
  ),
};
