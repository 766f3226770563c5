import { table } from "../../wording/web/table.ts";
import { AddDialog, NewCharacterForm } from "../dialogs/character.tsx";
import { Button } from "../kit/button.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useScene } from "../state/scene.ts";
import { isNarrow } from "../state/screen.ts";
import { CardActions } from "./card-actions.tsx";
import { Cards } from "./cards.tsx";
import { KeyboardLine } from "./keyboard-line.tsx";
import { OpenCase } from "./open-case.tsx";
import { Opponents } from "./opponents.tsx";
import { SessionBar } from "./session-bar.tsx";

const EmptyTable = () => {
  const { runsTheGame, href } = useChronicle();
  if (!runsTheGame) return <p class="empty-note">{t(table.nobodyYet)}</p>;
  return (
    <div class="entry-page">
      <div class="entry-page-panel">
        <h2>{t(table.firstCharacter)}</h2>
        <p>{t(table.firstCharacterHint)}</p>
      </div>
      <div class="panel">
        <NewCharacterForm npc={false} />
      </div>
      <p class="hint">
        <a href={href("manage/files")}>{t(table.orImport)}</a>
      </p>
    </div>
  );
};

export const Table = () => {
  const { sheets: everyone, opponents, plays, runsTheGame, open } = useChronicle();
  const scene = useScene();
  if (everyone.length + opponents.length === 0) return <EmptyTable />;
  const sheets = everyone.filter(({ retired }) => !retired);
  const played = sheets.filter(plays);
  const adder = (npc: boolean) => (
    <Button look="quiet" icon="plus" onClick={() => open(<AddDialog npc={npc} />)}>
      {t(npc ? table.addNpc : table.addCharacter)}
    </Button>
  );
  return (
    <>
      <SessionBar>
        {played.length > 0 && <KeyboardLine sheets={played} />}
        {runsTheGame && isNarrow.value && <div class="session-actions">{[false, true].map(adder)}</div>}
      </SessionBar>
      {runsTheGame && everyone.every(({ entry }) => entry === 1) && <p class="tip">{t(table.firstHit)}</p>}
      {everyone.flatMap((sheet) =>
        sheet.openCases.map((each) => <OpenCase key={`${sheet.character}#${each.case}`} sheet={sheet} open={each} />),
      )}
      <Cards
        key="cards"
        sheets={sheets}
        scene={scene}
        actions={(sheet, brief) => plays(sheet) && <CardActions sheet={sheet} brief={brief} />}
        adder={runsTheGame && !isNarrow.value ? adder : undefined}
      />
      <Opponents />
    </>
  );
};
