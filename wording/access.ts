import { text } from "./text.ts";

/** What `ledger.as` says. */
export const access = {
  callerShape: text(
    'Every role but the owner needs a "chronicle". A player, and only a player, needs "characters". Only a viewer can choose "npcs".',
    'Todo rol salvo "owner" necesita "chronicle". Un jugador, y solo un jugador, necesita "characters". Solo un espectador puede elegir "npcs".',
  ),
  wider: text(
    "That caller could do something that this one cannot. Ask the ledger that was opened, or ask for less.",
    "Esa identidad podría hacer algo que esta no puede. Pídela al libro que abriste, o pide menos.",
  ),
};
