import type { Accepted } from "../../ledger/commands/answer.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Check, Checks, NumberField } from "../kit/fields.tsx";
import { Fold, useForm } from "../kit/form.tsx";
import { Grid } from "../kit/grid.tsx";
import { t } from "../state/language.ts";
import { characterOptions } from "../state/options.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { CommandDialog } from "./command-form.tsx";
import { usePreview } from "./preview.tsx";

const chargesIn = ({ entries = [] }: Accepted) =>
  entries.flatMap(({ character, name, events }) =>
    events.flatMap((event) =>
      event.type === "WakingPaid" ? { character, name, due: event.due, paid: event.points } : [],
    ),
  );

const Charges = ({ answer }: { answer: Accepted }) =>
  chargesIn(answer).length === 0 ? (
    <p class="hint">{t(forms.nobodyPays)}</p>
  ) : (
    <Grid
      label={t(table.newNight)}
      columns={[t(forms.character), t(forms.pays), t(forms.leftWith)]}
      rows={chargesIn(answer).map(({ character, name, due, paid }) => [
        name,
        paid < due ? <span class="tag gold">{t(forms.short(paid, due))}</span> : paid,
        answer.sheets?.find((sheet) => sheet.character === character)?.blood?.current,
      ])}
    />
  );

export const NightDialog = () => {
  const { chronicle, sheets } = useChronicle();
  const [{ except }, bindExcept] = useForm<{ except: readonly string[] }>({ except: [] });
  const [{ hunting, ...values }, bind] = useForm({ nights: "1", hunting: false });
  const nights = Number(values.nights) || 1;
  const command = { type: "StartNight", chronicle, nights, ...(hunting ? { hunting } : { except }) } as const;
  const foreseen = usePreview(command).data;
  const charged = foreseen?.entries?.map(({ character }) => character) ?? [];
  const sleepers = sheets.filter(({ character }) => charged.includes(character) || except.includes(character));
  return (
    <CommandDialog title={t(table.newNight)} command={command} submit={t(forms.wake(nights))}>
      <NumberField label={t(forms.nights)} min={1} required {...bind("nights")} />
      <Check label={t(forms.hunting)} {...bind("hunting")} />
      {foreseen && !hunting && <Charges answer={foreseen} />}
      {!hunting && (
        <Fold title={t(forms.excused)}>
          <Checks label={t(forms.character)} options={characterOptions(sleepers)} {...bindExcept("except")} />
        </Fold>
      )}
    </CommandDialog>
  );
};
