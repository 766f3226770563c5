import { Halt, runsTheGame } from "../../ledger/door.ts";
import { bot } from "../../wording/discord/bot.ts";
import { sheetLine } from "../../wording/discord/lines.ts";
import { casesOf, sheetWithKey } from "./buttons.ts";
import { type Call, type Post, privately } from "./call.ts";
import { record, remark } from "./recording.ts";

// What each kind of button does.

/** The Storyteller takes back that whole action, if it is still the latest. A player reverts their own entry. */
const undo = async (call: Call, [key, number]: readonly string[]): Promise<Post[]> => {
  const { ledger, chronicle } = call;
  const { character } = await sheetWithKey(call, key);
  const revert = { type: "RevertEntry", character, entry: Number(number) };
  if (!runsTheGame(ledger.caller)) return record(call, revert);
  const [row] = (await ledger.audit(chronicle, { character, entry: revert.entry })).rows;
  if (!row) throw new Halt("not-found", bot.oldButton);
  return record(call, { type: "UndoLatest", expectedAction: row.action }, () => [[bot.undoAnyway, revert]]);
};

/** If the sheet has changed under its previews, the way out is the cases as they stand now. */
const rule = async (call: Call, [key, entry, number, outcome]: readonly string[]): Promise<Post[]> => {
  const sheet = await sheetWithKey(call, key);
  const expectedEntry = Number(entry);
  if (sheet.entry === expectedEntry || !runsTheGame(call.ledger.caller))
    return record(call, {
      type: "RuleOnOverflow",
      character: sheet.character,
      case: Number(number),
      outcome,
      expectedEntry,
    });
  const { lines, buttons } = casesOf(sheet, call.lang);
  return [privately([remark(bot.changedSince[call.lang]), sheetLine(sheet, call.lang), ...lines], buttons)];
};

export const pressed = (call: Call, button: string): Promise<Post[]> => {
  const [kind, ...fields] = button.split(" ");
  if (kind === "undo") return undo(call, fields);
  if (kind === "rule") return rule(call, fields);
  const command = call.waysOut.behind(button);
  if (command?.chronicle !== call.chronicle) throw new Halt("not-found", bot.oldButton);
  return record(call, command);
};
