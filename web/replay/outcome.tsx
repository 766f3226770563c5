import type { WhatIf } from "../../ledger/debug/what-if.ts";
import { caseText, debug, eventsText, otherwiseText } from "../../wording/debug.ts";
import { debugging } from "../../wording/web/debug.ts";
import { history } from "../../wording/web/history.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { SheetChange, Sides } from "./changes.tsx";

/** What a what-if found: where everyone would end, and each entry that would have gone otherwise. */
export const Outcome = ({
  found: { commands, differing, differences, cases, sheets },
  mended,
}: {
  found: WhatIf;
  mended: boolean;
}) => {
  const { nameOf } = useChronicle();
  const was = mended ? debugging.asItStands : debugging.asRecorded;
  const placeOf = (character: string | null, entry: number | null): string =>
    `${nameOf(character ?? "")}${entry === null ? "" : ` #${entry}`}`;
  const apart = sheets.filter(({ recorded, otherwise, changes }) => changes.length > 0 || !recorded !== !otherwise);
  return (
    <>
      <p role="status">{t(debug.decidedAgain(commands, differing))}</p>
      {cases.map((each) => (
        <p class="tip">{t(caseText(placeOf(each.character, each.case), each.recorded, each.otherwise))}</p>
      ))}
      <h3>{t(debugging.wouldEnd)}</h3>
      <ul class="comparisons">
        {apart.length === 0 && <li class="hint">{t(debug.endsTheSame)}</li>}
        {apart.map(({ character, recorded, otherwise, changes }) => (
          <li key={character}>
            <SheetChange
              name={nameOf(character)}
              changes={changes}
              from={[was, recorded]}
              to={[debugging.wouldBe, otherwise]}
            />
          </li>
        ))}
      </ul>
      {differing > 0 && <h3>{t(debugging.differences)}</h3>}
      <ul class="comparisons">
        {differences.map((each) => (
          <li class={each.refusal ? "refused" : undefined}>
            <p>
              <b>{placeOf(each.character, each.entry)}</b>{" "}
              {each.actor && <span class="hint">{t(history.by(each.actor))}</span>}
            </p>
            <Sides
              sides={[
                [was, t(eventsText(each.recorded, nameOf))],
                [debugging.wouldBe, t(otherwiseText(each, nameOf))],
              ]}
            />
          </li>
        ))}
        {differing > differences.length && <li class="hint">{t(debug.more(differing - differences.length))}</li>}
      </ul>
    </>
  );
};
