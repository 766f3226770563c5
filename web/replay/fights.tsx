import type { ReplayStep } from "../../projections/queries/replay.ts";
import { forms } from "../../wording/web/forms.ts";
import { history } from "../../wording/web/history.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { SelectField } from "../kit/fields.tsx";
import { t } from "../state/language.ts";
import { fightOptions } from "../state/options.ts";
import { useFights } from "../state/scene.ts";

interface FightJumpsProps {
  readonly steps: readonly ReplayStep[];
  readonly position: number;
  readonly moveTo: (position: number) => void;
}

/** Leads to a fight's first step, and from the end of one turn to the end of the next. */
export const FightJumps = ({ steps, position, moveTo }: FightJumpsProps) => {
  const played = new Set(steps.map(({ fight }) => fight));
  const fights = useFights().filter(({ number }) => played.has(number));
  if (fights.length === 0) return null;
  const turnEnds = steps.flatMap(({ fight, turn }, at) =>
    fight === null || (steps[at + 1]?.fight === fight && steps[at + 1]?.turn === turn) ? [] : at + 1,
  );
  const [previous, next] = [turnEnds.findLast((end) => end < position), turnEnds.find((end) => end > position)];
  const stepTo = (end: number | undefined) => ({ disabled: end === undefined, onClick: () => moveTo(end ?? position) });
  return (
    <div class="inline fight-jumps">
      <SelectField
        label={t(history.fight)}
        value={String(steps[position - 1]?.fight ?? "")}
        options={[["", t(forms.choose)], ...fightOptions(fights).toReversed()]}
        onChange={(number) => moveTo(steps.findIndex(({ fight }) => String(fight) === number) + 1 || position)}
      />
      <Button {...stepTo(previous)}>{t(table.previousTurn)}</Button>
      <Button {...stepTo(next)}>{t(table.nextTurn)}</Button>
    </div>
  );
};
