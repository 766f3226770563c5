import { createHash } from "node:crypto";
import type { Sheet } from "../../ledger/door.ts";
import { latestCases } from "../../wording/answers.ts";
import { bot } from "../../wording/discord/bot.ts";
import { caseLines } from "../../wording/discord/lines.ts";
import { OUTCOME } from "../../wording/terms.ts";
import type { Lang } from "../../wording/text.ts";
import type { Button, Call, Post } from "./call.ts";

// A button's id holds all that it means, so it still works after a restart. It grants nothing: whoever presses it acts
// with their own role.

/** A character's id may be longer than a button's. With the chronicle in it, a key means nothing under another link. */
const keyOf = ({ chronicle, character }: Pick<Sheet, "chronicle" | "character">): string =>
  createHash("sha256").update(`${chronicle}/${character}`).digest("hex").slice(0, 16);

export const sheetWithKey = async ({ ledger, chronicle }: Call, key: string | undefined): Promise<Sheet | undefined> =>
  (await ledger.table(chronicle, { retired: true })).find((each) => keyOf(each) === key);

/** It names the action by one of its entries. */
export const undoButton = (sheet: Sheet, entry: number, lang: Lang): Button => ({
  label: bot.undo[lang],
  id: `undo ${keyOf(sheet)} ${entry}`,
});

/** The latest open cases. Each button holds the sheet's entry, so that no ruling is made on a preview that is out of date. */
export const casesOf = (sheet: Sheet, lang: Lang): Pick<Post, "lines" | "buttons"> => {
  const shown = latestCases(sheet);
  return {
    lines: shown.flatMap((open) => caseLines(open, lang)),
    buttons: shown.map((open) =>
      open.options.map(({ outcome }) => ({
        label: `#${open.case} ${OUTCOME[outcome][lang]}`,
        id: `rule ${keyOf(sheet)} ${sheet.entry} ${open.case} ${outcome}`,
      })),
    ),
  };
};
