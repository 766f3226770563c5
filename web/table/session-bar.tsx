import type { ComponentChildren } from "preact";
import { sessionText } from "../../wording/terms.ts";
import { table } from "../../wording/web/table.ts";
import { AidsDialog } from "../aids/aids.tsx";
import { NightDialog } from "../dialogs/night.tsx";
import { EndSessionDialog, StartSessionDialog } from "../dialogs/session.tsx";
import { Button } from "../kit/button.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";

const TurnControl = () => {
  const { number, set } = useChronicle().turn;
  return (
    <div class="turn" role="group" aria-label={t(table.turnGroup)}>
      <Button
        look="quiet"
        once
        icon="previous"
        label={t(table.previousTurn)}
        disabled={number === 1}
        onClick={() => set(number - 1)}
      />
      <output>{t(table.turn(number))}</output>
      <Button once look="quiet" onClick={() => set(number + 1)}>
        {t(table.nextTurn)}
      </Button>
    </div>
  );
};

export const SessionBar = ({ children }: { children: ComponentChildren }) => {
  const { summary, sessions, me, runsTheGame, open } = useChronicle();
  const title = sessions.find(({ number }) => number === summary.session)?.title;
  return (
    <div class="session-bar">
      <p class="session">
        <span>{t(summary.session === null ? table.noSession : sessionText(summary.session))}</span>{" "}
        {title && <i>{title}</i>}
      </p>
      <div class="session-actions">
        <Button icon="die" onClick={() => open(<AidsDialog />)}>
          {t(table.aids)}
        </Button>
        {runsTheGame && (
          <>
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
      {children}
      {me.role !== "viewer" && <TurnControl />}
    </div>
  );
};
