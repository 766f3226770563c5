import type { Sheet } from "../../domain/character/sheet.ts";
import type { Counts, Damage } from "../../domain/character/track.ts";
import type { Vitals } from "../../projections/vitals.ts";
import { CONDITION, countsText, IGNORING_PAIN, LEVEL, statusText } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
import { table } from "../../wording/web/table.ts";
import { Icon } from "../kit/icon.tsx";
import { t } from "../state/language.ts";

export const DAMAGES = ["bashing", "lethal", "aggravated"] as const;

/** With a true minus sign, which a screen reader says aloud. */
export const signed = (number: number): string => String(number).replace("-", "−");

export const Box = ({ damage }: { damage: Damage | null }) => (
  <span class={`box ${damage ?? "empty"}`}>{damage && <Icon name={damage} />}</span>
);

/** A track in a row, drawn to at least `boxes` boxes. */
export const Strip = ({ counts, boxes = 0 }: { counts: Counts; boxes?: number }) => {
  const filled = DAMAGES.toReversed().flatMap((damage) => Array.from({ length: counts[damage] }, () => damage));
  return (
    <span class="strip" role="img" aria-label={t(countsText(counts)) || t(LEVEL.unhurt)}>
      {Array.from({ length: Math.max(boxes, filled.length) }, (_, index) => (
        <Box damage={filled[index] ?? null} />
      ))}
    </span>
  );
};

const vitalsOf = ({ track, level, penalty, blood, condition }: Sheet): Vitals => ({
  ...track,
  level,
  penalty,
  condition,
  blood: blood?.current ?? null,
});

/** A character's health and blood, in one line. */
export const VitalsLine = ({
  vitals,
  boxes,
  marks = [],
}: {
  vitals: Vitals;
  boxes?: number;
  marks?: readonly Text[];
}) => {
  const { level, penalty, blood, condition } = vitals;
  return (
    <span class="vitals">
      <Strip counts={vitals} boxes={boxes} />
      <span>
        {t(LEVEL[level ?? "unhurt"])}
        {penalty ? ` ${signed(penalty)}` : ""}
        {condition !== "active" && <b>, {t(CONDITION[condition])}</b>}
        {marks.map((mark) => (
          <span>, {t(mark)}</span>
        ))}
      </span>
      {blood !== null && (
        <span class="vitals-blood">
          <span class="drop full" />
          <span class="unseen">{t(table.blood)} </span>
          {blood}
        </span>
      )}
    </span>
  );
};

/** What else bears on how a character acts. */
const marksOf = ({ ignoringPain, statuses, willpower }: Sheet): Text[] => [
  ...(ignoringPain ? [IGNORING_PAIN] : []),
  ...statuses.map(statusText),
  ...(willpower ? [table.willpowerOf(willpower.current, willpower.max)] : []),
];

export const SheetLine = ({ sheet }: { sheet: Sheet }) => (
  <VitalsLine vitals={vitalsOf(sheet)} boxes={sheet.track.boxes.length} marks={marksOf(sheet)} />
);
