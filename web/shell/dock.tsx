import { useEffect } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { entryText } from "../../wording/entries.ts";
import { shell } from "../../wording/web/shell.ts";
import { table } from "../../wording/web/table.ts";
import { RefusalNotice } from "../dialogs/refusal.tsx";
import { Button } from "../kit/button.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useSeat } from "../state/seat.ts";
import { useDock } from "../state/sender.ts";
import { undo, useUndoable } from "../state/undo.ts";

const NOTICE_MS = 6000;

type Deeds = readonly Pick<NonNullable<Accepted["undone"]>[number], "name" | "events">[];

/** Only a night is more than one entry. */
const Deed = ({ deeds: [first, ...rest] }: { deeds: Deeds }) => {
  if (!first) return <>{t(table.nothingYet)}</>;
  if (rest.length > 0) return <>{t(table.wakingCharges(rest.length + 1))}</>;
  return (
    <>
      <b>{first.name}</b> {t(entryText(first.events))}
    </>
  );
};

/** The foot of every view: the latest entry, the way to take it back, and what became of the last tap. */
export const Dock = ({ online }: { online: boolean }) => {
  const seat = useSeat();
  const dock = useDock();
  const undoable = useUndoable();
  const undone = dock.accepted?.undone;
  useEffect(() => {
    const timer = undone && setTimeout(dock.clear, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [undone]);

  return (
    <footer class="dock">
      <div class="dock-notices">
        <RefusalNotice sender={dock} dismissable />
        {undone && (
          <Notice tone="good" onDismiss={dock.clear}>
            {t(table.undone)} <Deed deeds={undone} />
          </Notice>
        )}
      </div>
      {!online && (
        <p class="dock-offline" role="status">
          {t(shell.offlineHint)}
        </p>
      )}
      {seat.me.role !== "viewer" && seat.sheets.length > 0 && (
        <div class="dock-bar">
          <p>{undoable && <Deed deeds={undoable} />}</p>
          <Button icon="undo" disabled={undoable?.length === 0} onClick={() => void undo(seat, dock)}>
            {t(table.undo)}
          </Button>
        </div>
      )}
    </footer>
  );
};
