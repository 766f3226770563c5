import type { Search } from "../../projections/queries/search.ts";
import { chronicleEntryText, entryText } from "../../wording/entries.ts";
import { storyTimeText } from "../../wording/story.ts";
import { CONDITION, LEVEL } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
import { history } from "../../wording/web/history.ts";

const inEveryLanguage = (...texts: readonly (Text | false)[]): string =>
  texts.flatMap((text) => (text ? Object.values(text) : [])).join("\n");

/** Seeks words in entries as they read on screen. */
export const searchFor = (words: string): Search => ({
  words,
  describe: ({ events, actor, late, revertedBy, story, health }, nameOf) =>
    inEveryLanguage(
      entryText(events, nameOf),
      history.by(actor),
      late && history.late,
      revertedBy !== null && history.revertedBy(revertedBy),
      storyTimeText(story),
      ...health.flatMap(({ level, condition }) => [
        LEVEL[level ?? "unhurt"],
        condition !== "active" && CONDITION[condition],
      ]),
    ),
  describeOwn: (events, actor) => inEveryLanguage(chronicleEntryText(events), history.by(actor)),
});
