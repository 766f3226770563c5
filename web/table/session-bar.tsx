import { useState } from "preact/hooks";
import type { ComponentChildren } from "preact";
import { sessionText } from "../../wording/terms.ts";
import { table } from "../../wording/web/table.ts";
import { AidsDialog } from "../aids/aids.tsx";
import { NightDialog } from "../dialogs/night.tsx";
import { EndSessionDialog, StartSessionDialog } from "../dialogs/session.tsx";
import { Button } from "../kit/button.tsx";
import { Disclosure } from "../kit/disclosure.tsx";
import { isNarrow } from "../state/screen.ts";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";

const TurnControl = () => {
  const {
    turn: { number, set },
    runsTheGame,
  } = useChronicle();
  return (
    <div class="turn" role="group" aria-label={t(table.turnGroup)}>
      {runsTheGame && (
        <Button
          once
          look="quiet"
          icon="previous"
          label={t(table.previousTurn)}
          disabled={number <= 1}
          onClick={() => set(number - 1)}
        />
      )}
      <output>{t(table.turn(number))}</output>
      {runsTheGame && (
        <Button once look="quiet" onClick={() => set(number + 1)}>
          {t(table.nextTurn)}
        </Button>
      )}
    </div>
  );
};

const SessionActions = () => {
  const { summary, runsTheGame, open, turn } = useChronicle();
  return (
    <div class="session-actions">
      <Button icon="die" onClick={() => open(<AidsDialog />)}>
        {t(table.aids)}
      </Button>
      {runsTheGame && (
        <>
          <Button once disabled={turn.number <= 1} onClick={() => turn.set(null)}>
            {t(table.newFight)}
          </Button>
          <Button icon="moon" onClick={() => open(<NightDialog />)}>
            {t(table.newNight)}
          </Button>
          {summary.session === null ? (
            <Button look="primary" onClick={() => open(<StartSessionDialog />)}>
              {t(table.startSession)}
            </Button>
          ) : (
            <Button onClick={() => open(<EndSessionDialog />)}>{t(table.endSession)}</Button>
          )}
        </>
      )}
    </div>
  );
};

/** On a phone all but the turn is folded away, to leave the screen to the characters. */
export const SessionBar = ({ children }: { children: ComponentChildren }) => {
  const { summary, sessions } = useChronicle();
  const [open, setOpen] = useState(false);
  const session = t(summary.session === null ? table.noSession : sessionText(summary.session));
  const title = sessions.find(({ number }) => number === summary.session)?.title;
  return isNarrow.value ? (
    <div class="session-bar">
      <p class="session">
        <Disclosure open={open} onChange={setOpen}>
          {session}
        </Disclosure>
      </p>
      <TurnControl />
      {open && (
        <div class="session-panel">
          {title && <i>{title}</i>}
          <SessionActions />
          {children}
        </div>
      )}
    </div>
  ) : (
    <div class="session-bar">
      <p class="session">
        <span>{session}</span> {title && <i>{title}</i>}
      </p>
      <SessionActions />
      {children}
      <TurnControl />
    </div>
  );
};
