import { shell } from "../../wording/web/shell.ts";
import { table } from "../../wording/web/table.ts";
import { ReversalDialog } from "../dialogs/reversal.tsx";
import { Button } from "../kit/button.tsx";
import { Tray } from "../outbox/tray.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { type Offer, useReversal } from "../state/undo.ts";

const Latest = () => {
  const { runsTheGame, outbox, open } = useChronicle();
  const [undo, redo] = [useReversal("UndoLatest"), useReversal("RedoLatest")];
  const ask = (offer: Offer | undefined) => () => offer && open(<ReversalDialog offer={offer} />);
  return (
    <div class="undo-bar-latest">
      {undo.others && <Button look="quiet" icon="more" label={t(table.undoOthers)} onClick={ask(undo.others)} />}
      <p id="undoable">{undo.words}</p>
      <Button
        once
        icon="undo"
        describedBy="undoable"
        disabled={!undo.first}
        onClick={() => undo.first && outbox.send(undo.first.command)}
      >
        {t(table.undo)}
      </Button>
      {runsTheGame && (
        <Button
          icon="redo"
          label={t(table.redo)}
          hint={`${t(table.redo)}: ${redo.words}`}
          disabled={!redo.first}
          onClick={ask(redo.first)}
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
