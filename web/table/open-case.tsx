import { useId, useState } from "preact/hooks";
import type { Sheet } from "../../domain/character/sheet.ts";
import { CONDITION, LEVEL, levelsOf } from "../../wording/terms.ts";
import { RULING, table } from "../../wording/web/table.ts";
import { ReasonField } from "../dialogs/command-form.tsx";
import { Disclosure } from "../kit/disclosure.tsx";
import { given, useForm } from "../kit/form.tsx";
import { capitalised, t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { isNarrow } from "../state/screen.ts";
import { cardId } from "./card.tsx";
import { Strip } from "./vitals.tsx";

type Case = Sheet["openCases"][number];

export const caseId = ({ character }: Sheet, open: Case): string => `case:${character}:${open.case}`;

const Outcome = ({ option, boxes }: { option: Case["options"][number]; boxes: number }) => (
  <>
    <b>{t(RULING[option.outcome])}</b> <Strip counts={option.track} boxes={boxes} />{" "}
    <small>
      {capitalised(t(option.condition === "active" ? LEVEL[option.level ?? "unhurt"] : CONDITION[option.condition]))}
      {option.dropped > 0 && `, ${t(table.dropped(option.dropped))}`}
    </small>
  </>
);

/** Damage past the last box, with what each ruling would leave. None is put forward. On a phone it is a line that opens. */
export const OpenCase = ({ sheet, open }: { sheet: Sheet; open: Case }) => {
  const { runsTheGame, outbox } = useChronicle();
  const id = useId();
  const [{ reason }, bind] = useForm({ reason: "" });
  const rule = ({ outcome }: Case["options"][number]): void => {
    const ruling = { ...addressOf(sheet), case: open.case, outcome, reason: given(reason) };
    outbox.send({ type: "RuleOnOverflow", ...ruling });
    document.getElementById(cardId(sheet))?.focus();
  };
  const [opened, setOpened] = useState(false);
  const isWhole = opened || !isNarrow.value;
  const overflow = t(table.overflow(useChronicle().nameOf(sheet.character), levelsOf(open.levels, open.damage)));
  return (
    <section
      id={caseId(sheet, open)}
      tabIndex={-1}
      class="case"
      aria-labelledby={id}
      onFocus={(event) => event.target === event.currentTarget && setOpened(true)}
    >
      <div class="case-head">
        <h2 id={id}>
          {isNarrow.value ? (
            <Disclosure open={opened} onChange={setOpened}>
              {overflow}
            </Disclosure>
          ) : (
            <>
              <span class="tag gold">{t(table.openCase)}</span> {overflow}
            </>
          )}
        </h2>
        {isWhole && <p class="hint">{t(runsTheGame ? table.yourRuling : table.awaitingRuling)}</p>}
      </div>
      {isWhole && runsTheGame && (
        <>
          <ReasonField sheet={sheet} {...bind("reason")} />
          <div class="outcomes">
            {open.options.map((option) => (
              <button key={option.outcome} type="button" class="outcome" data-once onClick={() => rule(option)}>
                <Outcome option={option} boxes={sheet.track.boxes.length} />
              </button>
            ))}
          </div>
        </>
      )}
    </section>
  );
};
