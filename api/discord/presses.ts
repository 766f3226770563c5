import * as E from "fp-ts/lib/Either.js";
import { runsTheGame, type Sheet } from "../../ledger/door.ts";
import { decode, type Given, param, type Params, place } from "../../verbs/params.ts";
import { choice, number } from "../../verbs/words.ts";
import { bot } from "../../wording/discord/bot.ts";
import { sheetLine } from "../../wording/discord/lines.ts";
import { OUTCOME } from "../../wording/terms.ts";
import { casesOf, sheetWithKey } from "./buttons.ts";
import { type Call, type Post, privately, refused, remark } from "./call.ts";
import { record } from "./recording.ts";

// What each kind of button does.

/** The words of its id are a character's key, and then `params`. */
const button =
  <P extends Params>(params: P, act: (call: Call, sheet: Sheet, values: Given<P>) => Promise<Post[]>) =>
  async (call: Call, [key, ...words]: readonly string[]): Promise<Post[]> => {
    const sheet = await sheetWithKey(call, key);
    const values = E.flatMap(place(params, words), (typed) => decode(params, typed));
    return sheet && E.isRight(values) ? act(call, sheet, values.right) : refused(call, bot.oldButton);
  };

const entry = param("<entry>", number);

/** The Storyteller takes back that whole action, if it is still the latest. A player reverts their own entry. */
const undo = button({ entry }, async (call, { character }, { entry }) => {
  const revert = { type: "RevertEntry", character, entry } as const;
  if (!runsTheGame(call.ledger.caller)) return record(call, revert);
  const [row] = (await call.ledger.audit(call.chronicle, { character, entry })).rows;
  if (!row) return refused(call, bot.oldButton);
  return record(call, { type: "UndoLatest", expectedAction: row.action }, [[bot.undoAnyway, revert]]);
});

/** If the sheet has changed under its previews, the way out is the cases as they stand now. */
const rule = button(
  { expectedEntry: entry, case: param("<case>", number), outcome: param("<outcome>", choice(OUTCOME)) },
  async (call, sheet, ruling) => {
    if (sheet.entry === ruling.expectedEntry || !runsTheGame(call.ledger.caller))
      return record(call, { type: "RuleOnOverflow", character: sheet.character, ...ruling });
    const { lines, buttons } = casesOf(sheet, call.lang);
    return [privately([remark(bot.changedSince[call.lang]), sheetLine(sheet, call.lang), ...lines], buttons)];
  },
);

export const pressed = async (call: Call, id: string): Promise<Post[]> => {
  const [kind, ...words] = id.split(" ");
  if (kind === "undo") return undo(call, words);
  if (kind === "rule") return rule(call, words);
  const draft = call.waysOut.behind(call, id);
  return draft ? record(call, draft) : refused(call, bot.oldButton);
};
