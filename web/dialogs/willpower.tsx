import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Choice, NumberField, TextField } from "../kit/fields.tsx";
import { Fields, given, useForm } from "../kit/form.tsx";
import { addressOf, useChronicle, useLiveSheet } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { SheetLine } from "../table/vitals.tsx";
import { CommandForm } from "./command-form.tsx";

export const WillpowerDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { close } = useChronicle();
  const [{ type, ...typed }, bind] = useForm<{
    type: "SpendWillpower" | "RegainWillpower";
    points: string;
    purpose: string;
  }>({
    type: "SpendWillpower",
    points: "1",
    purpose: "",
  });
  const points = Number(typed.points);
  return (
    <Dialog title={t(forms.willpowerOf(sheet.name))} onClose={close}>
      <SheetLine sheet={sheet} />
      <CommandForm
        command={points > 0 ? { type, ...addressOf(sheet), points, purpose: given(typed.purpose) } : null}
        submit={t(forms.record)}
        previewed
        onAccepted={close}
      >
        <Choice
          label={t(forms.action)}
          options={[
            ["SpendWillpower", t(forms.spend)],
            ["RegainWillpower", t(forms.regain)],
          ]}
          {...bind("type")}
        />
        <Fields>
          <NumberField label={t(forms.willpowerPoints)} min={1} required {...bind("points")} />
          <TextField
            label={t(forms.reason)}
            placeholder={t(sheet.npc ? forms.optional : forms.optionalPublic)}
            {...bind("purpose")}
          />
        </Fields>
      </CommandForm>
    </Dialog>
  );
};
