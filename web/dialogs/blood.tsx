import type { Replacement } from "../../domain/commands.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Check, Choice, NumberField, TextField } from "../kit/fields.tsx";
import { Fields, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { SheetLine } from "../table/vitals.tsx";
import { CommandForm } from "./command-form.tsx";

type Action = "spend" | "feed" | "heal";

export const BloodDialog = (props: { sheet: Sheet; action?: Action }) => {
  const sheet = useLiveSheet(props.sheet);
  const { close, turn } = useChronicle();
  const [values, bind] = useForm({
    action: props.action ?? "spend",
    points: "1",
    purpose: "",
    source: "",
    spread: false,
  });
  const { action } = values;
  const [points, purpose] = [Number(values.points), given(values.purpose)];
  const timing = values.spread ? { spread: true } : { turn: turn.label };
  const orders: Record<Action, Replacement | undefined> = {
    spend: purpose === undefined ? undefined : { type: "SpendBlood", points, purpose, ...timing },
    feed: { type: "GainBlood", points, source: given(values.source) },
    heal: { type: "SpendBloodToHeal", points, ...timing },
  };
  const order = orders[action];

  return (
    <Dialog title={t(table.bloodOn(sheet.name))} onClose={close}>
      <SheetLine sheet={sheet} />
      <CommandForm
        command={order && points > 0 ? { ...order, ...addressOf(sheet) } : null}
        submit={t(forms.record)}
        previewed
        onAccepted={close}
      >
        <Choice
          label={t(forms.action)}
          options={[
            ["spend", t(forms.spend)],
            ["feed", t(forms.feed)],
            ["heal", t(table.heal)],
          ]}
          {...bind("action")}
        />
        <Fields>
          <NumberField label={t(forms.points)} min={1} required {...bind("points")} />
          {action === "spend" && <TextField label={t(forms.purpose)} required {...bind("purpose")} />}
          {action === "feed" && (
            <TextField label={t(forms.source)} placeholder={t(forms.feedExample)} {...bind("source")} />
          )}
        </Fields>
        {action === "spend" && (
          <div class="chips">
            {forms.purposes.map(t).map((usual) => (
              <Button onClick={() => bind("purpose").onChange(usual)}>{usual}</Button>
            ))}
          </div>
        )}
        {action !== "feed" && <Check label={t(table.outOfCombat)} {...bind("spread")} />}
        {action !== "heal" && <p class="hint">{t(forms.reasonIsPublic)}</p>}
      </CommandForm>
    </Dialog>
  );
};
