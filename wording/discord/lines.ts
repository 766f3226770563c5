import type { Sheet } from "../../domain/character/sheet.ts";
import type { CharacterEvent } from "../../domain/events.ts";
import { cli } from "../cli.ts";
import { entryText } from "../entries.ts";
import { inert } from "../markdown.ts";
import { standingText } from "../recap.ts";
import { CONDITION, LEVEL, levelsOf, MARK, marksOf, OUTCOME } from "../terms.ts";
import { joined, type Lang, type Text } from "../text.ts";

// Sheets and entries as lines of Markdown. No line starts with users' text, where a `#` or a `-` would be markup.

export const bold = (name: string): string => `**${inert(name).trim()}**`;

/** The track, the penalty and the blood. */
export const vitalsLine = (sheet: Sheet, lang: Lang): string => {
  const { track, effectivePenalty, penalty } = sheet;
  const boxes = track.boxes.map(({ damage }) => `[${damage ? MARK[damage] : " "}]`).join("");
  const eased = effectivePenalty !== null && effectivePenalty !== penalty && cli.effective(effectivePenalty);
  return `\`${boxes}\` ${inert(joined([standingText(sheet), eased], "; ")[lang])}`;
};

export const sheetLine = (sheet: Sheet, lang: Lang): string => `${bold(sheet.name)} ${vitalsLine(sheet, lang)}`;

interface Entry {
  readonly name: string;
  readonly entry: number;
  readonly events: readonly CharacterEvent[];
}

export const entryLine = ({ name, entry, events }: Entry, lang: Lang, said: Text = entryText(events)): string =>
  `${bold(name)} #${entry}: ${inert(said[lang])}`;

/** An open case, with what each ruling would leave. */
export const caseLines = (open: Sheet["openCases"][number], lang: Lang): string[] => [
  bold(cli.openCase(open.case, levelsOf(open.levels, open.damage))[lang]),
  ...open.options.map(({ outcome, track, level, condition, dropped }) => {
    const left = [
      LEVEL[level ?? "unhurt"],
      condition !== "active" && CONDITION[condition],
      dropped > 0 && cli.dropped(dropped),
    ];
    return `- ${OUTCOME[outcome][lang]}: \`${marksOf(track) || " "}\` ${joined(left, ", ")[lang]}`;
  }),
];
