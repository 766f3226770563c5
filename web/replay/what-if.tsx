import { askedIn } from "../../domain/corrections.ts";
import { useEffect, useRef } from "preact/hooks";
import type { WhatIf, WhatIfRequest } from "../../ledger/debug/what-if.ts";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { caseText, debug, eventsText, otherwiseText } from "../../wording/debug.ts";
import { debugging } from "../../wording/web/debug.ts";
import { history } from "../../wording/web/history.ts";
import { shell } from "../../wording/web/shell.ts";
import { corrected, CorrectionFields, typedOf } from "../history/mend.tsx";
import { Button } from "../kit/button.tsx";
import { Check, Choice } from "../kit/fields.tsx";
import { Fields, Form, useForm } from "../kit/form.tsx";
import { Loaded } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useLiveQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { SheetChange, Sides } from "./changes.tsx";

const TYPING_MS = 250;

const Outcome = ({ found: { commands, differing, differences, cases, sheets } }: { found: WhatIf }) => {
  const { nameOf } = useChronicle();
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
              from={[debugging.asRecorded, recorded]}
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
              <b>{placeOf(each.character, each.entry)}</b> <span class="hint">{t(history.by(each.actor))}</span>
            </p>
            <Sides
              sides={[
                [debugging.asRecorded, t(eventsText(each.recorded))],
                [debugging.wouldBe, t(otherwiseText(each))],
              ]}
            />
          </li>
        ))}
        {differing > differences.length && <li class="hint">{t(debug.more(differing - differences.length))}</li>}
      </ul>
    </>
  );
};

/** A link from a correction's preview brings along what was typed there. */
const Question = ({ row }: { row: AuditRow }) => {
  const { reader } = useChronicle();
  const { query } = route.value;
  const was = askedIn(row.events);
  const usual = typedOf(was);
  const linked = [...query].filter(([field]) => field in usual);
  const [typed, bindTyped] = useForm({ ...usual, ...Object.fromEntries(linked) });
  const [{ change, sessionOnly }, bind] = useForm({
    change: was && !query.has("without") ? "with" : "without",
    sessionOnly: false,
  });

  const { character, entry, session, late } = row;
  const request: WhatIfRequest = {
    character,
    entry,
    ...(was && change === "with" ? { with: corrected(was, typed) } : { without: true }),
    until: sessionOnly ? `session:${session}` : undefined,
  };
  const isWhole = change === "without" || typed.amount !== "";
  const answer = useLiveQuery(["what if", request], async () => (isWhole ? reader.whatIf(request) : null), TYPING_MS);
  return (
    <>
      <Form>
        <Choice
          label={t(debugging.suppose)}
          options={[...(was ? [["with", t(debugging.otherwise)] as const] : []), ["without", t(debugging.leftOut)]]}
          {...bind("change")}
        />
        <Fields>{was && change === "with" && <CorrectionFields was={was} bind={bindTyped} />}</Fields>
        {session !== null && !late && <Check label={t(debugging.sessionOnly)} {...bind("sessionOnly")} />}
      </Form>
      <Loaded query={answer}>{(found) => found && <Outcome found={found} />}</Loaded>
    </>
  );
};

export const WhatIfPanel = ({
  character,
  entry,
  onClose,
}: {
  character: string;
  entry: number;
  onClose: () => void;
}) => {
  const { reader, nameOf } = useChronicle();
  const query = useLiveQuery(["entry", character, entry], () => reader.audit({ character, entry }));
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest" }), [query.data === undefined]);
  return (
    <div ref={panel}>
      <Panel
        title={t(debugging.whatIfOf(nameOf(character), entry))}
        hint={t(debugging.whatIfHint)}
        action={<Button look="quiet" icon="close" label={t(shell.close)} onClick={onClose} />}
      >
        <Loaded query={query}>{({ rows: [row] }) => (row ? <Question row={row} /> : <p>{t(history.none)}</p>)}</Loaded>
      </Panel>
    </div>
  );
};
