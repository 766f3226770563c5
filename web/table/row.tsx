import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Sheet } from "../../domain/character/sheet.ts";
import { story } from "../../wording/story.ts";
import { WILLPOWER } from "../../wording/terms.ts";
import { table } from "../../wording/web/table.ts";
import { Disclosure } from "../kit/disclosure.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { CardBody, cardId, kindText, looksOf, type Shown, Tags, useGlow } from "./card.tsx";
import { signed, Strip } from "./vitals.tsx";

const Figures = ({ sheet: { track, canAct, effectivePenalty, blood } }: { sheet: Sheet }) => (
  <p class="row-figures">
    <Strip counts={track} boxes={track.boxes.length} />
    {canAct && effectivePenalty !== null ? (
      <b class={effectivePenalty < 0 ? "row-penalty grave" : "row-penalty"}>
        <span class="unseen">{t(table.penalty)}</span>
        {signed(effectivePenalty)}
      </b>
    ) : (
      <b class="row-penalty grave">
        <span class="unseen">{t(table.cannotAct)}</span>
        <span aria-hidden="true">—</span>
      </b>
    )}
    {blood && (
      <span class="vitals-blood">
        <span class={blood.current > 0 ? "drop full" : "drop"} />
        <span class="unseen">{t(table.blood)}</span>
        <span>
          <b>{blood.current}</b>/{blood.max}
        </span>
      </span>
    )}
  </p>
);

interface RowProps extends Shown {
  readonly marked?: boolean;
  readonly actions?: (brief: boolean) => ComponentChildren;
}

/** A card in two lines, for a phone. It opens into the whole card. */
export const Row = ({ sheet, now, marked, actions }: RowProps) => {
  const id = useId();
  const [open, setOpen] = useState(false);
  const looks = `${looksOf(sheet, marked)} ${open ? "row open" : "row"}`;
  return (
    <article id={cardId(sheet)} tabIndex={-1} ref={useGlow(sheet.entry)} class={looks} aria-labelledby={id}>
      <div class="row-summary">
        <div class="row-head">
          <h3 id={id}>
            <Disclosure open={open} onChange={setOpen}>
              {useChronicle().nameOf(sheet.character)}
            </Disclosure>
          </h3>
          {!open && sheet.willpower && (
            <span class="row-willpower">
              <abbr title={t(WILLPOWER)}>{t(table.willpowerShort)}</abbr> <b>{sheet.willpower.current}</b>
            </span>
          )}
          {!open && sheet.blood && !!now?.spent && (
            <span class="limit spent">{t(story.spent(now.spent, sheet.blood.perTurn))}</span>
          )}
          <Tags sheet={sheet} now={now} />
        </div>
        {open ? <p class="hint">{kindText(sheet)}</p> : <Figures sheet={sheet} />}
      </div>
      {open && <CardBody sheet={sheet} now={now} />}
      {actions?.(!open)}
    </article>
  );
};
