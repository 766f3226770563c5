import type { ProofCheck } from "../ledger/proofs/check.ts";
import { counted, type Text, text } from "./text.ts";
import { help } from "./verbs.ts";

/** What the check of a proof says. */
export const proofs = {
  notAProof: text(
    "This is not a Vitae Ledger proof. vitae proof writes one.",
    "No es una prueba de Vitae Ledger. vitae proof escribe una.",
  ),
  newer: (format: number) =>
    text(
      `The proof is of format ${format}. Upgrade vitae-ledger.`,
      `La prueba tiene el formato ${format}. Actualiza vitae-ledger.`,
    ),
  badLine: (line: number) =>
    text(`line ${line} is cut, or is not an event.`, `la línea ${line} está cortada o no es un evento.`),
  missing: text("the entry is missing from its place.", "la entrada no está en su lugar."),
  added: text("the proof has a line that does not belong here.", "la prueba tiene una línea que no va aquí."),
  unknownEvent: text(
    "this version does not know its event. Upgrade vitae-ledger.",
    "esta versión no conoce su evento. Actualiza vitae-ledger.",
  ),
  cutOff: (session: number) =>
    text(
      `session ${session} sealed this entry, and the proof lacks it.`,
      `la sesión ${session} selló esta entrada, y falta en la prueba.`,
    ),
  badSeal: (session: number) =>
    text(
      `The seal of session ${session} is missing, or does not match what it covers.`,
      `El sello de la sesión ${session} falta o no coincide con lo que cubre.`,
    ),
  changed: (session: number) =>
    text(
      `Session ${session} no longer has the seal that was seen before. The history up to its end was rewritten or cut off.`,
      `La sesión ${session} ya no tiene el sello que se vio antes. La historia hasta su final se reescribió o se cortó.`,
    ),
  earlierSeal: (session: number) =>
    text(
      `That seal is of session ${session}, which an earlier version sealed, so no proof covers it. The Storyteller can check it with vitae verify --seal.`,
      `Ese sello es de la sesión ${session}, que selló una versión anterior, y ninguna prueba la cubre. El Narrador puede comprobarlo con vitae verify --seal.`,
    ),
};

/** What a sound proof shows, and what it does not. */
export const provedText = ({ seals, entries, unsealed, uncovered, partial }: ProofCheck, hadSeal: boolean): Text[] => {
  const last = seals.at(-1)?.session;
  const [sessions, names] = [uncovered.join(", "), partial.join(", ")];
  return [
    last === undefined
      ? text(
          "The proof has no seal yet, so it proves nothing.",
          "La prueba aún no tiene sellos, así que no demuestra nada.",
        )
      : text(
          `Checked up to session ${last}: ${counted(entries, "entry", "entries")}.`,
          `Comprobado hasta la sesión ${last}: ${counted(entries, "entrada", "entradas")}.`,
        ),
    last !== undefined &&
      !hadSeal &&
      text(
        "Without a seal that you kept, this shows only that the proof agrees with itself.",
        "Sin un sello que hayas guardado, esto solo indica que la prueba es coherente.",
      ),
    unsealed > 0 &&
      text(
        `Not proved: ${counted(unsealed, "entry", "entries")} that these seals do not cover.`,
        `Sin demostrar: ${counted(unsealed, "entrada", "entradas")} que estos sellos no cubren.`,
      ),
    sessions !== "" &&
      text(
        `Not covered, since an earlier version sealed them: sessions ${sessions}.`,
        `Sin cubrir, porque las selló una versión anterior: sesiones ${sessions}.`,
      ),
    names !== "" &&
      text(
        `No sheet for ${names}: an entry from an earlier version cannot be shown whole.`,
        `Sin ficha de ${names}: una entrada de una versión anterior no puede mostrarse entera.`,
      ),
  ].filter((line) => line !== false);
};

export const PROOF_HELP = {
  proof: help(
    "Write a proof of the history, which anyone can check against a seal",
    "Escribe una prueba de la historia, que cualquiera puede comprobar con un sello",
    "proof --no-npcs --output proof.jsonl",
  ),
  file: text("check this proof, with no data folder", "comprueba esta prueba, sin carpeta de datos"),
};
