import { shell } from "../../wording/web/shell.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Tray } from "../outbox/tray.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useReversal } from "../state/undo.ts";

const Latest = () => {
  const { runsTheGame } = useChronicle();
  const [undo, redo] = [useReversal("UndoLatest"), useReversal("RedoLatest")];
  return (
    <div class="undo-bar-latest">
      <p id="undoable">{undo.words}</p>
      <Button once icon="undo" describedBy="undoable" disabled={!undo.send} onClick={() => undo.send?.()}>
        {t(table.undo)}
      </Button>
      {runsTheGame && (
        <Button
          once
          icon="redo"
          label={t(table.redo)}
          hint={`${t(table.redo)}: ${redo.words}`}
          disabled={!redo.send}
          onClick={() => redo.send?.()}
        />
      )}
    </div>
  );
};

/** The foot of every view: the outbox, the latest action, and the way to take it back. */
export const UndoBar = ({ online }: { online: boolean }) => {
  const { me, sheets } = useChronicle();
  return (
    <footer class="undo-bar">
      <Tray />
      {!online && (
        <p class="undo-bar-offline" role="status">
          {t(shell.offlineHint)}
        </p>
      )}
      {me.role !== "viewer" && sheets.length > 0 && <Latest />}
    </footer>
  );
};
