import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { Choice, NumberField } from "../kit/fields.tsx";
import { Fields, given, useForm } from "../kit/form.tsx";
import { addressOf, useLiveSheet } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { CommandDialog, ReasonField } from "./command-form.tsx";

export const WillpowerDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const [{ action, ...typed }, bind] = useForm({ action: "spend", points: "1", purpose: "" });
  const type = action === "spend" ? "SpendWillpower" : "RegainWillpower";
  const points = Number(typed.points);
  return (
    <CommandDialog
      title={t(forms.willpowerOf(sheet.name))}
      sheet={sheet}
      command={points > 0 ? { type, ...addressOf(sheet), points, purpose: given(typed.purpose) } : null}
    >
      <Choice
        label={t(forms.action)}
        options={[
          ["spend", t(forms.spend)],
          ["regain", t(forms.regain)],
        ]}
        {...bind("action")}
      />
      <Fields>
        <NumberField label={t(forms.willpowerPoints)} min={1} required {...bind("points")} />
        <ReasonField sheet={sheet} {...bind("purpose")} />
      </Fields>
    </CommandDialog>
  );
};
