import type { Sheet } from "../../domain/character/sheet.ts";
import { WILLPOWER } from "../../wording/terms.ts";
import { sight } from "../../wording/sight.ts";
import { table } from "../../wording/web/table.ts";
import { aids } from "../../wording/web/aids.ts";
import { forms } from "../../wording/web/forms.ts";
import { VIEW } from "../../wording/web/shell.ts";
import { AidsDialog } from "../aids/aids.tsx";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { t } from "../state/language.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { useSender } from "../state/sender.ts";
import { SheetLine } from "../table/vitals.tsx";
import { BloodDialog } from "./blood.tsx";
import { StatusDialog } from "./status.tsx";
import { WillpowerDialog } from "./willpower.tsx";
import { EditDialog } from "./character.tsx";
import { ConditionDialog } from "./condition.tsx";
import { RecoveryDialog } from "./recovery.tsx";
import { SenderNotice } from "../outbox/action-notice.tsx";

/** What is done to a character too seldom for a button on the card. */
export const MoreDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { open, close, href, runsTheGame } = useChronicle();
  const sender = useSender(close);
  const address = addressOf(sheet);
  return (
    <Dialog title={sheet.name} onClose={close}>
      <SheetLine sheet={sheet} />
      <div class="menu">
        <Button onClick={() => sender.send({ type: "IgnorePain", ...address, on: !sheet.ignoringPain })}>
          {t(sheet.ignoringPain ? forms.feelPain : forms.ignorePain)}
        </Button>
        <Button onClick={() => open(<StatusDialog sheet={sheet} />)}>{t(forms.statuses)}</Button>
        {sheet.willpower && <Button onClick={() => open(<WillpowerDialog sheet={sheet} />)}>{t(WILLPOWER)}</Button>}
        {!sheet.blood && <Button onClick={() => open(<BloodDialog sheet={sheet} />)}>{t(table.blood)}</Button>}
        <a class="button plain" href={href("history", { character: sheet.character })}>
          {t(VIEW.history)}
        </a>
        <Button onClick={() => open(<AidsDialog character={sheet.character} />)}>{t(aids.worksheet)}</Button>
        <Button onClick={() => open(<AidsDialog character={sheet.character} aid="pool" />)}>{t(aids.dicePool)}</Button>
        {runsTheGame && (
          <>
            <Button onClick={() => open(<RecoveryDialog sheet={sheet} />)}>{t(forms.recovery)}</Button>
            <Button onClick={() => open(<ConditionDialog sheet={sheet} />)}>{t(forms.condition)}</Button>
            <Button onClick={() => open(<EditDialog sheet={sheet} />)}>{t(forms.edit)}</Button>
            {sheet.npc && (
              <Button onClick={() => sender.send({ type: "ChangeCharacter", ...address, seen: !sheet.seen })}>
                {t(sheet.seen ? sight.hide : sight.show)}
              </Button>
            )}
            <Button onClick={() => sender.send({ type: "ChangeCharacter", ...address, retired: true })}>
              {t(forms.retire)}
            </Button>
          </>
        )}
      </div>
      <SenderNotice sender={sender} />
    </Dialog>
  );
};
