import type { Command, GroupMember } from "../../domain/commands.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { entryText, type Names } from "../entries.ts";
import { CONDITION, levelsOf, statusText, WILLPOWER } from "../terms.ts";
import { counted, joined, type Text, text } from "../text.ts";
import { forms } from "./forms.ts";
import { ENTRY_TYPE } from "./history.ts";
import { RULING, table } from "./table.ts";

export const outbox = {
  title: text("Outbox", "Bandeja de salida"),
  sending: text("Sending:", "Enviando:"),
  waiting: text("Not recorded yet:", "Aún sin anotar:"),
  cancel: text("Cancel", "Cancelar"),
  cancelIt: (what: string) => text(`Cancel: ${what}`, `Cancelar: ${what}`),
  cancelled: text("Cancelled, unless it had arrived:", "Cancelado, si no había llegado ya:"),
  tooLate: text(
    "It had arrived before you cancelled it. Undo takes it back.",
    "Ya había llegado cuando lo cancelaste. Puedes deshacerlo.",
  ),
  more: (count: number, waiting: number, refused: number) =>
    joined(
      [
        text(`${count} more`, `${count} más`),
        waiting > 0 && text(`${waiting} not recorded yet`, `${waiting} aún sin anotar`),
        refused > 0 && text(`${refused} refused`, counted(refused, "rechazado", "rechazados")),
      ],
      " · ",
    ),
  closeAll: text("Close all the answers", "Cerrar todos los avisos"),
  mayClose: text(
    "The ledger has not answered. You can close this: it is kept, and will count once.",
    "El libro no responde. Puedes cerrar esto: queda guardado y contará una sola vez.",
  ),
  notSent: text("Not sent:", "Sin enviar:"),
  stillWanted: (time: string) =>
    text(
      `You entered this on ${time}. Is it still wanted? Later entries wait for your answer.`,
      `Lo anotaste el ${time}. ¿Sigue valiendo? Las entradas posteriores esperan tu respuesta.`,
    ),
  sendNow: text("Send it now", "Enviarlo ahora"),
  discard: text("Discard", "Descartar"),
  refused: text("Refused:", "Rechazado:"),
  waysOut: text("Other ways to spend it", "Otras formas de gastarla"),
  recorded: text("Recorded:", "Anotado:"),
  undone: text("Undone:", "Deshecho:"),
};

const MOST_NAMED = 3;

const same = (words: string): Text => text(words, words);

const firstFew = (parts: readonly Text[]): Text => {
  const more = parts.length - MOST_NAMED;
  return joined([...parts.slice(0, MOST_NAMED), more > 0 && text(`and ${more} more`, `y ${more} más`)], "; ");
};

const deedText = (command: Command | GroupMember, nameOf: Names): Text => {
  switch (command.type) {
    case "ApplyDamage":
      return joined([levelsOf(command.levels, command.damage), !!command.source && same(`(${command.source})`)], " ");
    case "SpendBloodToHeal":
      return text(`heal with ${command.points} blood`, `curar con ${command.points} de sangre`);
    case "SpendBlood":
      return text(
        `spend ${command.points} blood on ${command.purpose}`,
        `gastar ${command.points} de sangre en ${command.purpose}`,
      );
    case "GainBlood":
      return text(`gain ${command.points} blood`, `ganar ${command.points} de sangre`);
    case "GrantRecovery":
      return joined([text("recover", "recuperar"), levelsOf(command.levels, command.damage)], " ");
    case "SetCondition":
      return joined([text("set as", "dejar"), CONDITION[command.condition]], " ");
    case "RuleOnOverflow":
      return RULING[command.outcome];
    case "RegisterCharacter":
      return text(`Add ${command.name}`, `Añadir a ${command.name}`);
    case "MoveHit":
      return text(`move a hit to ${nameOf(command.to)}`, `mover un golpe a ${nameOf(command.to)}`);
    case "StartNight":
      return forms.wake(command.nights ?? 1);
    case "SetTurn":
      if (command.turn === null) return table.endFight;
      if (command.title) return text(`Name the fight ${command.title}`, `Llamar al combate ${command.title}`);
      return command.turn === 1 && !command.sameFight
        ? table.newFight
        : text(`Go to turn ${command.turn}`, `Pasar al turno ${command.turn}`);
    case "TransferBlood":
      return text(
        `${command.points} blood to ${nameOf(command.to)}`,
        `${command.points} de sangre para ${nameOf(command.to)}`,
      );
    case "LoseBlood":
      return text(`lose ${command.points} blood`, `perder ${command.points} de sangre`);
    case "SpendWillpower":
      return joined([text("spend", "gastar"), same(String(command.points)), WILLPOWER], " ");
    case "RegainWillpower":
      return joined([text("regain", "recuperar"), same(String(command.points)), WILLPOWER], " ");
    case "SetStatus":
      return joined(
        [command.on ? text("put on", "poner") : text("take off", "quitar"), statusText(command.status)],
        " ",
      );
    case "StartSession":
      return table.startSession;
    case "EndSession":
      return table.endSession;
    case "UndoLatest":
      return table.undo;
    case "RedoLatest":
      return table.redo;
    case "Retcon":
      return text("change the past and carry it forward", "cambiar el pasado y arrastrarlo");
    case "RecordTogether":
      return firstFew(command.commands.map((member) => commandText(member, nameOf)));
    default:
      return Object.entries(ENTRY_TYPE).find(([type]) => type === command.type)?.[1] ?? text("An entry", "Una entrada");
  }
};

/** What a command asks for, such as "Irena, 2 lethal". It never reads as something that has happened. */
export const commandText = (command: Command | GroupMember, nameOf: Names): Text => {
  const character = command.type !== "RegisterCharacter" && "character" in command ? command.character : undefined;
  return joined([character !== undefined && same(nameOf(character)), deedText(command, nameOf)], ", ");
};

export interface EntrySummary {
  readonly character: string;
  readonly events: readonly CharacterEvent[];
}

/** What the entries of one action did. */
export const entriesText = (entries: readonly EntrySummary[], nameOf: Names): Text =>
  entries.length > 1 && entries.every(({ events }) => events.some(({ type }) => type === "WakingPaid"))
    ? (entries.some(({ events }) => events.some((event) => "hunting" in event)) ? table.hunters : table.wakingCharges)(
        entries.length,
      )
    : firstFew(
        entries.map(({ character, events }) => joined([same(nameOf(character)), entryText(events, nameOf)], " ")),
      );
