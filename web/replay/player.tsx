import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AuditRow } from "../../projections/queries/entries.ts";
import { entryText } from "../../wording/entries.ts";
import { history } from "../../wording/web/history.ts";
import { EntryChange, EntryWords, RawEvents } from "../history/entry.tsx";
import { Button } from "../kit/button.tsx";
import { CopyButton } from "../kit/copy.tsx";
import { Loaded } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useLiveQuery } from "../state/query.ts";
import { route, shift } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Cards } from "../table/cards.tsx";

const BEAT_MS = 1600;

/** The server gives the table at each moment: entries of other sessions may lie between two steps. */
const TableAt = ({ seq, marked }: { seq: number; marked: string | undefined }) => {
  const { reader } = useChronicle();
  const query = useLiveQuery(["table at", seq], () => reader.table({ at: `seq:${seq}` }), 15);
  return (
    <div class="past" aria-busy={!query.fresh}>
      <Loaded query={query}>{(sheets) => <Cards sheets={sheets} marked={marked} />}</Loaded>
    </div>
  );
};

interface PlayerProps {
  readonly steps: readonly AuditRow[];
  readonly session: string;
  readonly children: ComponentChildren;
}

/** Position 0 is the table before the first step. The position lives in the address, as the step's `seq`. */
export const Player = ({ steps, session, children }: PlayerProps) => {
  const { href } = useChronicle();
  const [playing, setPlaying] = useState(false);
  const seq = Number(route.value.query.get("seq"));
  const position = steps.findLastIndex((step) => step.seq <= seq) + 1;
  const step = steps[position - 1];
  const atEnd = position === steps.length;
  const linkTo = (to: number): string => href("replay", { session, seq: steps[to - 1]?.seq });
  const moveTo = (to: number): void => shift(linkTo(to));

  useEffect(() => {
    if (atEnd) setPlaying(false);
    const timer = playing && !atEnd ? setTimeout(() => moveTo(position + 1), BEAT_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, position, atEnd, session]);

  const toggle = (): void => {
    if (!playing) moveTo(atEnd ? 0 : position + 1);
    setPlaying(!playing);
  };
  const count = t(history.stepOf(position, steps.length));

  return (
    <>
      <div class="replay-head">
        {children}
        <CopyButton words={new URL(linkTo(position), location.href).href}>{t(history.copyLink)}</CopyButton>
      </div>
      {steps[0] ? (
        <>
          <div class="transport">
            <Button icon="previous" label={t(history.previous)} disabled={!step} onClick={() => moveTo(position - 1)} />
            <Button
              look="primary"
              icon={playing ? "pause" : "play"}
              label={t(playing ? history.pause : history.play)}
              onClick={toggle}
            />
            <Button icon="next" label={t(history.next)} disabled={atEnd} onClick={() => moveTo(position + 1)} />
            <input
              type="range"
              min={0}
              max={steps.length}
              value={position}
              aria-label={t(history.step)}
              aria-valuetext={step ? `${count}: ${step.name} ${t(entryText(step.events))}` : count}
              onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
            />
            <span class="transport-count">{count}</span>
          </div>
          <div class="moment">
            {step ? (
              <>
                <EntryWords row={step} />
                <EntryChange row={step} />
                <RawEvents row={step} />
              </>
            ) : (
              <p class="hint">{t(history.beginning)}</p>
            )}
          </div>
          <TableAt seq={step?.seq ?? steps[0].seq - 1} marked={step?.character} />
        </>
      ) : (
        <p class="empty-note">{t(history.nothingToReplay)}</p>
      )}
    </>
  );
};
