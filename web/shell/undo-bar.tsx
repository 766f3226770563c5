import { useEffect } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { entryText } from "../../wording/entries.ts";
import { shell } from "../../wording/web/shell.ts";
import { table } from "../../wording/web/table.ts";
import { RefusalNotice } from "../dialogs/refusal.tsx";
import { Button } from "../kit/button.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { usePageSender } from "../state/sender.ts";
import { undo, useUndoable } from "../state/undo.ts";

const NOTICE_MS = 6000;

type Entries = readonly Pick<NonNullable<Accepted["undone"]>[number], "name" | "events">[];

/** Only a night is more than one entry. */
const EntriesText = ({ entries: [first, ...rest] }: { entries: Entries }) => {
  if (!first) return <>{t(table.nothingYet)}</>;
  if (rest.length > 0) return <>{t(table.wakingCharges(rest.length + 1))}</>;
  return (
    <>
      <b>{first.name}</b> {t(entryText(first.events))}
    </>
  );
};

/** The foot of every view: the latest entry, the way to take it back, and what became of the last tap. */
export const UndoBar = ({ online }: { online: boolean }) => {
  const context = useChronicle();
  const sender = usePageSender();
  const undoable = useUndoable();
  const undone = sender.accepted?.undone;
  useEffect(() => {
    const timer = undone && setTimeout(sender.clear, NOTICE_MS);
    return () => clearTimeout(timer);
  }, [undone]);

  return (
    <footer class="undo-bar">
      <div class="undo-bar-notices">
        <RefusalNotice sender={sender} dismissable />
        {undone && (
          <Notice tone="good" onDismiss={sender.clear}>
            {t(table.undone)} <EntriesText entries={undone} />
          </Notice>
        )}
      </div>
      {!online && (
        <p class="undo-bar-offline" role="status">
          {t(shell.offlineHint)}
        </p>
      )}
      {context.me.role !== "viewer" && context.sheets.length > 0 && (
        <div class="undo-bar-latest">
          <p>{undoable && <EntriesText entries={undoable} />}</p>
          <Button icon="undo" disabled={undoable?.length === 0} onClick={() => void undo(context, sender)}>
            {t(table.undo)}
          </Button>
        </div>
      )}
    </footer>
  );
};
