import { useState } from "preact/hooks";
import type { ComponentChildren } from "preact";
import { story } from "../../wording/story.ts";
import { sessionText } from "../../wording/terms.ts";
import { table } from "../../wording/web/table.ts";
import { AidsDialog } from "../aids/aids.tsx";
import { FightDialog } from "../dialogs/fight.tsx";
import { NightDialog } from "../dialogs/night.tsx";
import { EndSessionDialog, StartSessionDialog } from "../dialogs/session.tsx";
import { Button } from "../kit/button.tsx";
import { Disclosure } from "../kit/disclosure.tsx";
import { useScene } from "../state/scene.ts";
import { isNarrow } from "../state/screen.ts";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";

const TurnControl = () => {
  const { turn, runsTheGame } = useChronicle();
  const { number } = turn;
  return (
    <div class="turn" role="group" aria-label={t(table.turnGroup)}>
      {runsTheGame && number !== null && (
        <Button
          once
          look="quiet"
          icon="previous"
          label={t(table.previousTurn)}
          disabled={number <= 1}
          onClick={() => turn.set(number - 1)}
        />
      )}
      <output>{t(number === null ? table.noFight : table.turn(number))}</output>
      {runsTheGame && (
        <Button once look="quiet" onClick={() => (number === null ? turn.startFight() : turn.set(number + 1))}>
          {t(number === null ? table.newFight : table.nextTurn)}
        </Button>
      )}
    </div>
  );
};

const FightName = () => {
  const { runsTheGame, open } = useChronicle();
  const { fight, title = null } = useScene() ?? {};
  if (!fight) return null;
  const name = t(story.fight(fight, title));
  return runsTheGame ? (
    <Button look="quiet" hint={t(table.nameFight)} onClick={() => open(<FightDialog fight={fight} title={title} />)}>
      {name}
    </Button>
  ) : (
    <i>{name}</i>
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
          {turn.number !== null && (
            <>
              <Button once onClick={turn.startFight}>
                {t(table.newFight)}
              </Button>
              <Button once onClick={() => turn.set(null)}>
                {t(table.endFight)}
              </Button>
            </>
          )}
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
          <FightName />
          <SessionActions />
          {children}
        </div>
      )}
    </div>
  ) : (
    <div class="session-bar">
      <p class="session">
        <span>{session}</span> {title && <i>{title}</i>} <FightName />
      </p>
      <SessionActions />
      {children}
      <TurnControl />
    </div>
  );
};
