import { useMemo } from "preact/hooks";
import type { Session } from "../../projections/chronicles.ts";
import type { Text } from "../../wording/text.ts";
import { debugging } from "../../wording/web/debug.ts";
import { history } from "../../wording/web/history.ts";
import { EntryChange, EntryWords, RawEvents } from "../history/entry.tsx";
import { PastTable } from "../history/past-table.tsx";
import { Button } from "../kit/button.tsx";
import { Actions, Fold } from "../kit/form.tsx";
import { DiffersMark } from "../kit/history-switch.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { type Query, route, shift } from "../state/route.ts";
import { Changes } from "./changes.tsx";
import { FightJumps } from "./fights.tsx";
import { Refusal, useRefusals } from "./refusals.tsx";
import { momentOf, pointOf, positionAfter, positionOf, type Steps } from "./steps.ts";
import { Transport } from "./transport.tsx";
import { WhatIfPanel } from "./what-if.tsx";

interface PlayerProps extends Steps {
  readonly session: Session | undefined;
  readonly linkTo: (query: Query) => string;
}

/** The address holds the position, as the step's `seq`, and also the step to compare from and any what-if. */
export const Player = ({ steps, differing, session, linkTo }: PlayerProps) => {
  const { runsTheGame } = useChronicle();
  const { query } = route.value;
  const position = positionOf(steps, Number(query.get("seq")));
  const pinned = positionOf(steps, Number(query.get("from")));
  const step = steps[position - 1];
  const here = { seq: step?.seq, from: steps[pinned - 1]?.seq };
  const moveTo = (to: number): void => shift(linkTo({ ...here, seq: steps[to - 1]?.seq }));
  const moment = momentOf(steps, position, session);
  const mended = useMended();
  const pointAt = (at: number): string => pointOf(steps, at, session, mended);
  const [earlier, later] = [Math.min(pinned, position), Math.max(pinned, position)];

  const refusals = useRefusals(session, momentOf(steps, 0, session));
  const refusedAt = useMemo(() => refusals?.map(({ seq }) => positionAfter(steps, seq)) ?? [], [refusals, steps]);
  const jump = (positions: readonly number[], words: Text) =>
    positions.length > 0 && (
      <Button
        look="quiet"
        icon="next"
        hint={t(debugging.goToNext)}
        onClick={() => moveTo(positions.find((each) => each > position) ?? positions[0] ?? 0)}
      >
        {t(words)}
      </Button>
    );
  const [character, entry] = [query.get("character"), Number(query.get("entry"))];

  return (
    <>
      {steps.length > 0 && <Transport steps={steps} position={position} moveTo={moveTo} />}
      <FightJumps steps={steps} position={position} moveTo={moveTo} />
      <Actions>
        {jump(differing, debugging.nextDiffering(differing.length))}
        {jump(refusedAt, debugging.nextRefusal(refusedAt.length))}
      </Actions>
      {steps.length === 0 ? (
        <p class="empty-note">{t(history.nothingToReplay)}</p>
      ) : (
        <div class="moment">
          {step ? (
            <>
              <EntryWords row={step} />
              <EntryChange row={step} />
              <div class="moment-tools">
                {differing.includes(position) && !step.differs && <DiffersMark />}
                {runsTheGame && (
                  <Button onClick={() => shift(linkTo({ ...here, character: step.character, entry: step.entry }))}>
                    {t(debugging.whatIf)}
                  </Button>
                )}
                {moment < (step.place ?? step.seq) && <p class="hint">{t(debugging.afterTheEnd)}</p>}
              </div>
              <RawEvents row={step} />
            </>
          ) : (
            <p class="hint">{t(history.beginning)}</p>
          )}
        </div>
      )}
      {refusals?.map((row, nth) => refusedAt[nth] === position && <Refusal key={row.number} row={row} />)}
      {runsTheGame && character !== null && (
        <WhatIfPanel
          key={`${character}#${entry}`}
          character={character}
          entry={entry}
          onClose={() => shift(linkTo(here))}
        />
      )}
      {steps.length > 0 && (
        <>
          <PastTable at={pointAt(position)} marked={step?.character} />
          <Fold title={t(debugging.changesBetween(earlier, later))} open={pinned > 0}>
            <Changes from={pointAt(earlier)} to={pointAt(later)} />
            <Actions>
              <Button disabled={pinned === position} onClick={() => shift(linkTo({ ...here, from: step?.seq }))}>
                {t(debugging.pin)}
              </Button>
            </Actions>
          </Fold>
        </>
      )}
    </>
  );
};
