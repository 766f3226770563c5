import type { Sheet } from "../../domain/character/sheet.ts";
import type { Counts, Damage } from "../../domain/character/track.ts";
import type { Vitals as Standing } from "../../projections/vitals.ts";
import { CONDITION, countsText, LEVEL } from "../../wording/terms.ts";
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

const standingOf = ({ track, level, penalty, blood, condition }: Sheet): Standing => ({
  ...track,
  level,
  penalty,
  condition,
  blood: blood?.current ?? null,
});

/** Where a character stands, in one line. */
export const StandingLine = ({ standing, boxes }: { standing: Standing; boxes?: number }) => {
  const { level, penalty, blood, condition } = standing;
  return (
    <span class="standing">
      <Strip counts={standing} boxes={boxes} />
      <span>
        {t(LEVEL[level ?? "unhurt"])}
        {penalty ? ` ${signed(penalty)}` : ""}
        {condition !== "active" && <b>, {t(CONDITION[condition])}</b>}
      </span>
      {blood !== null && (
        <span class="standing-blood">
          <span class="drop full" />
          <span class="unseen">{t(table.blood)} </span>
          {blood}
        </span>
      )}
    </span>
  );
};

export const SheetLine = ({ sheet }: { sheet: Sheet }) => (
  <StandingLine standing={standingOf(sheet)} boxes={sheet.track.boxes.length} />
);
