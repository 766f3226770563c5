import * as E from "fp-ts/lib/Either.js";
import type { Sheet } from "../../domain/character/sheet.ts";
import { Command } from "../../domain/commands.ts";
import { meantBy } from "../../domain/names.ts";
import { readLine } from "../../verbs/line.ts";
import type { Table } from "../../verbs/table.ts";
import type { Text } from "../../wording/text.ts";
import { line } from "../../wording/web/line.ts";
import { table } from "../../wording/web/table.ts";
import type { OpenChronicle } from "../state/chronicle-context.ts";

export type Reading =
  | { readonly is: "command"; readonly command: Command }
  | { readonly is: "refused"; readonly detail: Text }
  | { readonly is: "undo" | "unclear" };

const tableOf = (sheets: readonly Sheet[], turn: number | null): Table => ({
  own: [],
  character: (name) => {
    const [sheet, ...others] = meantBy(name, sheets);
    const detail = sheet ? line.several([sheet, ...others].map((each) => each.name).join(", ")) : line.nobody(name);
    return Promise.resolve(
      sheet && others.length === 0 ? E.right(sheet.character) : E.left({ code: "not-found", detail }),
    );
  },
  sheets: () => Promise.resolve(sheets),
  sheet: (id) => Promise.resolve(sheets.find(({ character }) => character === id)),
  events: () => Promise.resolve([]),
  turn: () => Promise.resolve(turn),
});

/** What a typed line means at this table. It asks the server nothing, so it works offline. */
export const readingOf = async (
  typed: string,
  sheets: readonly Sheet[],
  { chronicle, turn, runsTheGame }: Pick<OpenChronicle, "chronicle" | "turn" | "runsTheGame">,
): Promise<Reading> => {
  const draft = await readLine(typed, tableOf(sheets, turn.number));
  if (E.isLeft(draft))
    return draft.left.code === "usage" ? { is: "unclear" } : { is: "refused", detail: draft.left.detail };
  if (draft.right.type === "UndoLatest" && Object.keys(draft.right).length === 1) return { is: "undo" };
  if (draft.right.type === "SetTurn" && !runsTheGame) return { is: "refused", detail: table.storytellersTurn };
  const command = { ...draft.right, chronicle };
  return Command.is(command) ? { is: "command", command } : { is: "unclear" };
};
