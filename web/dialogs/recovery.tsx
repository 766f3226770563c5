import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { Choice, NumberField, TextField } from "../kit/fields.tsx";
import { Fields, figure, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { addressOf, useLiveSheet } from "../state/chronicle-context.ts";
import { CommandDialog } from "./command-form.tsx";

export const RecoveryDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const [values, bind] = useForm({
    damage: sheet.track.boxes[0]?.damage ?? "bashing",
    levels: "1",
    blood: "",
    reason: t(forms.recoveryReason),
  });
  const [levels, reason] = [Number(values.levels), given(values.reason)];
  const fields = { ...addressOf(sheet), damage: values.damage, levels, blood: figure(values.blood) };
  return (
    <CommandDialog
      title={t(forms.recoveryOf(sheet.name))}
      sheet={sheet}
      command={reason && levels > 0 ? { type: "GrantRecovery", ...fields, reason } : null}
    >
      <p class="hint">{t(forms.recoveryHint)}</p>
      <Choice label={t(forms.damage)} options={damageOptions()} {...bind("damage")} />
      <Fields>
        <NumberField label={t(forms.levels)} min={1} required {...bind("levels")} />
        {sheet.blood && <NumberField label={t(forms.bloodCost)} placeholder={t(forms.usual)} {...bind("blood")} />}
      </Fields>
      <TextField label={t(forms.reason)} required {...bind("reason")} />
      <p class="hint">{t(forms.isPublic)}</p>
    </CommandDialog>
  );
};
