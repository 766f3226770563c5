import type { Sheet } from "../../domain/character/sheet.ts";
import { CONDITION } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Choice, TextField } from "../kit/fields.tsx";
import { given, useForm } from "../kit/form.tsx";
import { capitalised, t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { CommandForm } from "./command-form.tsx";

const CONDITIONS = ["active", "torpor", "dead"] as const;

export const ConditionDialog = ({ sheet }: { sheet: Sheet }) => {
  const { close } = useChronicle();
  const [{ condition, reason }, bind] = useForm({ condition: sheet.condition, reason: "" });
  return (
    <Dialog title={t(forms.conditionOf(sheet.name))} onClose={close}>
      <CommandForm
        command={{ type: "SetCondition", ...addressOf(sheet), condition, reason: given(reason) }}
        submit={t(forms.record)}
        previewed
        onAccepted={close}
      >
        <Choice
          label={t(forms.condition)}
          options={CONDITIONS.filter((each) => each !== "torpor" || sheet.kind === "vampire").map((each) => [
            each,
            capitalised(t(CONDITION[each])),
          ])}
          {...bind("condition")}
        />
        <TextField
          label={t(forms.reason)}
          placeholder={t(sheet.npc ? forms.optional : forms.optionalPublic)}
          {...bind("reason")}
        />
      </CommandForm>
    </Dialog>
  );
};
