import type { FeedMessage } from "../../projections/queries/feed.ts";
import { chronicleEntryText, entryText, type Names } from "../../wording/entries.ts";
import { levelText } from "../../wording/terms.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";

const spoken = (heard: FeedMessage | undefined, nameOf: Names): string => {
  if (heard?.type === "chronicle") return t(chronicleEntryText(heard.events));
  if (heard?.type !== "entry") return "";
  const { name, entry, events, after } = heard.step;
  return `${name} #${entry}: ${t(entryText(events, nameOf))}. ${t(levelText(after))}.`;
};

/** Tells a screen reader what the others see change. */
export const Announcer = ({ heard }: { heard: FeedMessage | undefined }) => (
  <p class="unseen" aria-live="polite" aria-atomic="true">
    {spoken(heard, useChronicle().nameOf)}
  </p>
);
