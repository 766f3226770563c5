import type { Opponent } from "../../domain/character/rough.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { easedText, openCaseText, optionText } from "../answers.ts";
import { entryText } from "../entries.ts";
import { inert } from "../markdown.ts";
import { standingText } from "../recap.ts";
import { HEALTH } from "../sight.ts";
import { MARK, marksOf, OUTCOME } from "../terms.ts";
import { joined, type Lang, type Text } from "../text.ts";

// Sheets and entries as lines of Markdown. No line starts with users' text, where a `#` or a `-` would be markup.

export const bold = (name: string): string => `**${inert(name).trim()}**`;

/** The track, the penalty and the blood. */
export const vitalsLine = (sheet: Sheet, lang: Lang): string => {
  const boxes = sheet.track.boxes.map(({ damage }) => `[${damage ? MARK[damage] : " "}]`).join("");
  return `\`${boxes}\` ${inert(joined([standingText(sheet), easedText(sheet)], "; ")[lang])}`;
};

export const sheetLine = (sheet: Sheet, lang: Lang): string => `${bold(sheet.name)} ${vitalsLine(sheet, lang)}`;

export const opponentLine = ({ name, health }: Opponent, lang: Lang): string => `${bold(name)} ${HEALTH[health][lang]}`;

interface Entry {
  readonly name: string;
  readonly entry: number;
  readonly events: readonly CharacterEvent[];
}

export const entryLine = ({ name, entry, events }: Entry, lang: Lang, said: Text = entryText(events)): string =>
  `${bold(name)} #${entry}: ${inert(said[lang])}`;

/** An open case, with what each ruling would leave. */
export const caseLines = (open: Sheet["openCases"][number], lang: Lang): string[] => [
  bold(openCaseText(open)[lang]),
  ...open.options.map(
    (each) => `- ${OUTCOME[each.outcome][lang]}: \`${marksOf(each.track) || " "}\` ${optionText(each)[lang]}`,
  ),
];
