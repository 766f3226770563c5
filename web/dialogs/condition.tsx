import type { Sheet } from "../../domain/character/sheet.ts";
import { CONDITION } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { Choice } from "../kit/fields.tsx";
import { given, useForm } from "../kit/form.tsx";
import { capitalised, t } from "../state/language.ts";
import { addressOf } from "../state/chronicle-context.ts";
import { CommandDialog, ReasonField } from "./command-form.tsx";

const CONDITIONS = ["active", "torpor", "dead"] as const;

export const ConditionDialog = ({ sheet }: { sheet: Sheet }) => {
  const [{ condition, reason }, bind] = useForm({ condition: sheet.condition, reason: "" });
  return (
    <CommandDialog
      title={t(forms.conditionOf(sheet.name))}
      command={{ type: "SetCondition", ...addressOf(sheet), condition, reason: given(reason) }}
      previewed
    >
      <Choice
        label={t(forms.condition)}
        options={CONDITIONS.filter((each) => each !== "torpor" || sheet.kind === "vampire").map((each) => [
          each,
          capitalised(t(CONDITION[each])),
        ])}
        {...bind("condition")}
      />
      <ReasonField sheet={sheet} {...bind("reason")} />
    </CommandDialog>
  );
};
