import type { Caller } from "../../ledger/access/caller.ts";
import { type Text, text } from "../text.ts";

export const ROLE: Readonly<Record<Caller["role"], Text>> = {
  owner: text("Owner", "Propietario"),
  storyteller: text("Storyteller", "Narrador"),
  player: text("Player", "Jugador"),
  viewer: text("Viewer", "Espectador"),
};

export const VIEW = {
  table: text("Table", "Mesa"),
  history: text("History", "Historial"),
  replay: text("Replay", "Repaso"),
  dashboard: text("Charts", "Gráficos"),
  manage: text("Manage", "Gestión"),
  recap: text("Recap", "Resumen"),
};

/** The frame around every view, the way in, and the small parts that all views share. */
export const shell = {
  tagline: text(
    "Wounds and blood for Vampire: The Masquerade V20. The table rolls; the ledger remembers.",
    "Heridas y sangre para Vampiro: La Mascarada V20. La mesa tira los dados y el libro lleva la cuenta.",
  ),
  fanTool: text("An unofficial fan tool.", "Una herramienta de aficionados, no oficial."),
  skip: text("Skip to the content", "Saltar al contenido"),
  views: text("Views", "Vistas"),
  menu: text("Menu", "Menú"),
  language: text("Language", "Idioma"),
  chronicles: text("Chronicles", "Crónicas"),
  apiDocs: text("API reference", "Referencia de la API"),
  signedInAs: (name: string, role: Text) =>
    text(`Signed in as ${name} (${role.en})`, `Has entrado como ${name} (${role.es})`),
  backToOwner: text("Go back to being the owner", "Volver a ser el propietario"),
  signOut: text("Sign out", "Salir"),
  signOutHint: text(
    "Signing out forgets every link that this browser holds, in all its tabs.",
    "Al salir, este navegador olvida todos sus enlaces, en todas las pestañas.",
  ),
  otherInvitations: text("Other invitations in this browser", "Otras invitaciones en este navegador"),
  lostEntries: text("Download the missing entries", "Descargar las entradas perdidas"),
  signIn: text("Sign in", "Entrar"),
  signInHint: text(
    "Open the invitation that your Storyteller sent, or the link that the server printed when it started. You can also paste it here.",
    "Abre la invitación de tu Narrador, o el enlace que mostró el servidor al arrancar. También puedes pegarlo aquí.",
  ),
  linkOrToken: text("Link or token", "Enlace o clave"),
  lostLink: text("Lost the owner's link? Get a new one with", "¿Perdiste el enlace del propietario? Obtén otro con"),
  turnedAway: text(
    "That link is not valid, or it was revoked. Ask for a new one.",
    "Ese enlace no es válido o se ha revocado. Pide uno nuevo.",
  ),
  beginChronicle: text("Begin a chronicle", "Empieza una crónica"),
  chronicleName: text("Name of the chronicle", "Nombre de la crónica"),
  chronicleExample: text("Madrid by Night", "Madrid nocturno"),
  create: text("Create", "Crear"),
  tryDemo: text(
    "To look round a chronicle with five sessions behind it, run",
    "Para curiosear una crónica con cinco sesiones jugadas, ejecuta",
  ),
  live: text("Live", "En directo"),
  offline: text("Offline", "Sin conexión"),
  offlineHint: text("This may be out of date. Reconnecting…", "Puede haber cambios. Reconectando…"),
  unreachable: text("The ledger did not answer. Check the connection.", "El libro no responde. Comprueba la conexión."),
  broken: text(
    "This view could not be shown. Reload the page.",
    "No se ha podido mostrar esta vista. Recarga la página.",
  ),
  reload: text("Reload", "Recargar"),
  loading: text("Loading…", "Cargando…"),
  tryAgain: text("Try again", "Reintentar"),
  close: text("Close", "Cerrar"),
  dismiss: text("Close the message", "Cerrar el aviso"),
  save: text("Save", "Guardar"),
  copied: text("Copied", "Copiado"),
  notCopied: text("Copy it by hand", "Cópialo a mano"),
};
