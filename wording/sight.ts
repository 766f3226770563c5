import type { Opponent } from "../domain/character/rough.ts";
import type { ImportReport } from "../ledger/import/report.ts";
import { type Text, text } from "./text.ts";

export const HEALTH: Readonly<Record<Opponent["health"], Text>> = {
  unhurt: text("unhurt", "sin heridas"),
  hurt: text("hurt", "con heridas"),
  "badly-hurt": text("badly hurt", "con heridas graves"),
  down: text("down", "fuera de combate"),
};

const FIELDS = new Map([
  ["note", text("note", "nota")],
  ["source", text("source", "origen")],
  ["attacker", text("attacker", "atacante")],
  ["purpose", text("purpose", "propósito")],
  ["reason", text("reason", "motivo")],
  ["status", text("status", "estado")],
  ["turn", text("turn", "turno")],
  ["override", text("override", "permiso")],
  ["title", text("title", "título")],
]);

export const sight = {
  opponents: text("In sight", "A la vista"),
  seen: text("seen by players", "a la vista"),
  show: text("Show to the players", "Mostrar a los jugadores"),
  hide: text("Hide from the players", "Ocultar a los jugadores"),
  isSeen: text("Players see the name, and roughly how hurt", "Los jugadores ven su nombre y su estado aproximado"),
  privateSheets: text(
    "Private sheets: players see each other only by name, and roughly how hurt",
    "Fichas privadas: de los demás, cada jugador solo ve el nombre y el estado aproximado",
  ),
  secret: text("Secret", "Secreto"),
  secretHint: text("players never see it", "los jugadores nunca lo ven"),
  /** The Storyteller's mark on an entry. */
  withheld: (fields: readonly string[]): Text => {
    const listed = (lang: keyof Text): string => fields.map((field) => FIELDS.get(field)?.[lang] ?? field).join(", ");
    return text(`hidden from players: ${listed("en")}`, `oculto a los jugadores: ${listed("es")}`);
  },
};

const MOST_NAMED = 50;

/** For an import's preview: which of the file's characters the players will see, and which not. */
export const whoIsPublic = ({ dryRun, sheets }: ImportReport): Text[] => {
  const names = (npc: boolean): string => {
    const all = sheets.filter((sheet) => sheet.npc === npc).map(({ name }) => name);
    return all.slice(0, MOST_NAMED).join(", ") + (all.length > MOST_NAMED ? ` (+${all.length - MOST_NAMED})` : "");
  };
  const [open, hidden] = [names(false), names(true)];
  return [
    open !== "" &&
      text(`Public, so players will see them: ${open}.`, `Públicos, a la vista de los jugadores: ${open}.`),
    hidden !== "" && text(`NPCs, hidden from players: ${hidden}.`, `PNJ, ocultos a los jugadores: ${hidden}.`),
  ].flatMap((line) => (dryRun && line) || []);
};
