import { useId } from "preact/hooks";
import type { Sheet } from "../../domain/sheet.ts";
import { CONDITION, LEVEL, levelsOf } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { RULING, table } from "../../wording/web/table.ts";
import { TextField } from "../kit/fields.tsx";
import { given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { addressOf, useSeat } from "../state/seat.ts";
import { useDock } from "../state/sender.ts";
import { Strip } from "./standing.tsx";

type Case = Sheet["openCases"][number];

const Outcome = ({ option, boxes }: { option: Case["options"][number]; boxes: number }) => (
  <>
    <b>{t(RULING[option.outcome])}</b> <Strip counts={option.track} boxes={boxes} />{" "}
    <small>
      {t(option.condition === "active" ? LEVEL[option.level ?? "unhurt"] : CONDITION[option.condition])}
      {option.dropped > 0 && `, ${t(table.dropped(option.dropped))}`}
    </small>
  </>
);

/** Damage past the last box, with what each ruling would leave. None is put forward. */
export const OpenCase = ({ sheet, open }: { sheet: Sheet; open: Case }) => {
  const { runsTheGame } = useSeat();
  const dock = useDock();
  const id = useId();
  const [{ reason }, bind] = useForm({ reason: "" });
  const rule = ({ outcome }: Case["options"][number]): void =>
    void dock.send({ type: "RuleOnOverflow", ...addressOf(sheet), case: open.case, outcome, reason: given(reason) });
  return (
    <section class="case" aria-labelledby={id}>
      <div class="case-head">
        <h2 id={id}>
          <span class="tag gold">{t(table.openCase)}</span>{" "}
          {t(table.overflow(sheet.name, levelsOf(open.levels, open.damage)))}
        </h2>
        <p class="hint">{t(runsTheGame ? table.yourRuling : table.awaitingRuling)}</p>
      </div>
      {runsTheGame && <TextField label={t(forms.reason)} placeholder={t(forms.optional)} {...bind("reason")} />}
      <div class="outcomes">
        {open.options.map((option) => {
          const face = <Outcome option={option} boxes={sheet.track.boxes.length} />;
          return runsTheGame ? (
            <button key={option.outcome} type="button" class="outcome" onClick={() => rule(option)}>
              {face}
            </button>
          ) : (
            <div class="outcome">{face}</div>
          );
        })}
      </div>
    </section>
  );
};
