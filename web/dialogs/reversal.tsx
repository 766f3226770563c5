import { entriesText } from "../../wording/web/outbox.ts";
import { table } from "../../wording/web/table.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t, timeText } from "../state/language.ts";
import type { Offer } from "../state/undo.ts";
import { CommandDialog } from "./command-form.tsx";

/** Names a redo, or the undo of someone else's action, before it is done. */
export const ReversalDialog = ({ offer: { command, entries, made } }: { offer: Offer }) => {
  const { nameOf } = useChronicle();
  const isRedo = command.type === "RedoLatest";
  const time = made && timeText(made.recordedAt);
  return (
    <CommandDialog
      title={t(isRedo ? table.redo : table.undoOthers)}
      command={command}
      submit={t(isRedo ? table.redo : table.undo)}
    >
      <p>
        {t(isRedo ? table.bringsBack : table.takesBack)} <b>{t(entriesText(entries, nameOf))}</b>
      </p>
      {time && <p class="hint">{t(isRedo ? table.takenBackOn(time) : table.enteredBy(made.actor, time))}</p>}
    </CommandDialog>
  );
};
