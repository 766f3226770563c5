import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Choice, NumberField, TextField } from "../kit/fields.tsx";
import { Fields, figure, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { SheetLine } from "../table/vitals.tsx";
import { CommandForm } from "./command-form.tsx";

export const RecoveryDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { close } = useChronicle();
  const [values, bind] = useForm({
    damage: sheet.track.boxes[0]?.damage ?? "bashing",
    levels: "1",
    blood: "",
    reason: t(forms.recoveryReason),
  });
  const [levels, reason] = [Number(values.levels), given(values.reason)];
  const fields = { ...addressOf(sheet), damage: values.damage, levels, blood: figure(values.blood) };
  return (
    <Dialog title={t(forms.recoveryOf(sheet.name))} onClose={close}>
      <SheetLine sheet={sheet} />
      <p class="hint">{t(forms.recoveryHint)}</p>
      <CommandForm
        command={reason && levels > 0 ? { type: "GrantRecovery", ...fields, reason } : null}
        submit={t(forms.record)}
        previewed
        onAccepted={close}
      >
        <Choice label={t(forms.damage)} options={damageOptions()} {...bind("damage")} />
        <Fields>
          <NumberField label={t(forms.levels)} min={1} required {...bind("levels")} />
          {sheet.blood && <NumberField label={t(forms.bloodCost)} placeholder={t(forms.usual)} {...bind("blood")} />}
        </Fields>
        <TextField label={t(forms.reason)} required {...bind("reason")} />
        <p class="hint">{t(forms.reasonIsPublic)}</p>
      </CommandForm>
    </Dialog>
  );
};
