import type { Sheet } from "../../domain/character/sheet.ts";
import type { Command } from "../../domain/commands.ts";
import { statusText } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { NumberField, TextField } from "../kit/fields.tsx";
import { figure, Form, useForm } from "../kit/form.tsx";
import { SenderNotice } from "../outbox/action-notice.tsx";
import { addressOf, useChronicle, useLiveSheet } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useSender } from "../state/sender.ts";
import { SheetLine } from "../table/vitals.tsx";

const WITH_EFFECT = ["staked", "frenzy"];

export const StatusDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { close, runsTheGame } = useChronicle();
  const sender = useSender(close);
  const [{ label, turns }, bind] = useForm({ label: "", turns: "" });
  const setting = (status: string, on: boolean): Command => ({
    type: "SetStatus",
    ...addressOf(sheet),
    status,
    on,
    turns: on ? figure(turns) : undefined,
  });
  const offered = [...new Set([...WITH_EFFECT, ...sheet.statuses])]
    .map((status) => ({ status, on: !sheet.statuses.includes(status) }))
    .filter(({ status, on }) => runsTheGame || on || status !== "staked");
  return (
    <Dialog title={t(forms.statusesOf(sheet.name))} onClose={close}>
      <SheetLine sheet={sheet} />
      <NumberField label={t(forms.lastsTurns)} placeholder={t(forms.untilTakenOff)} min={1} {...bind("turns")} />
      <div class="menu">
        {offered.map(({ status, on }) => (
          <Button once key={status} disabled={sender.busy} onClick={() => sender.send(setting(status, on))}>
            {t((on ? forms.putOn : forms.takeOff)(statusText(status)))}
          </Button>
        ))}
      </div>
      <Form onSubmit={() => sender.send(setting(label, true))}>
        <div class="inline">
          <TextField label={t(forms.otherStatus)} required {...bind("label")} />
          <Button once look="primary" disabled={sender.busy}>
            {t(forms.add)}
          </Button>
        </div>
      </Form>
      <p class="hint">
        {t(forms.statusesHint)} {!sheet.npc && t(forms.isPublic)}
      </p>
      <SenderNotice sender={sender} />
    </Dialog>
  );
};
