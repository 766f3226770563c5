import type { Accepted } from "../../ledger/commands/answer.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Dialog } from "../kit/dialog.tsx";
import { Check, Checks, NumberField } from "../kit/fields.tsx";
import { Fold, useForm } from "../kit/form.tsx";
import { Grid } from "../kit/grid.tsx";
import { t } from "../state/language.ts";
import { characterOptions } from "../state/options.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { CommandForm } from "./command-form.tsx";
import { usePreview } from "./preview.tsx";

const Charges = ({ answer: { charges = [], sheets = [] } }: { answer: Accepted }) =>
  charges.length === 0 ? (
    <p class="hint">{t(forms.nobodyPays)}</p>
  ) : (
    <Grid
      label={t(table.newNight)}
      columns={[t(forms.character), t(forms.pays), t(forms.leftWith)]}
      rows={charges.map(({ character, name, due, paid, short }) => [
        name,
        short ? <span class="tag gold">{t(forms.short(paid, due))}</span> : paid,
        sheets.find((sheet) => sheet.character === character)?.blood?.current,
      ])}
    />
  );

export const NightDialog = () => {
  const { chronicle, sheets, close } = useChronicle();
  const [{ except, hunting, ...values }, bind] = useForm<{
    nights: string;
    hunting: boolean;
    except: readonly string[];
  }>({
    nights: "1",
    hunting: false,
    except: [],
  });
  const nights = Number(values.nights) || 1;
  const command = { type: "StartNight", chronicle, nights, ...(hunting ? { hunting } : { except }) } as const;
  const foreseen = usePreview(command).data;
  const charged = foreseen?.charges?.map(({ character }) => character) ?? [];
  const sleepers = sheets.filter(({ character }) => charged.includes(character) || except.includes(character));
  return (
    <Dialog title={t(table.newNight)} onClose={close}>
      <CommandForm command={command} submit={t(forms.wake(nights))} onAccepted={close}>
        <NumberField label={t(forms.nights)} min={1} required {...bind("nights")} />
        <Check label={t(forms.hunting)} {...bind("hunting")} />
        {foreseen && !hunting && <Charges answer={foreseen} />}
        {!hunting && (
          <Fold title={t(forms.excused)}>
            <Checks label={t(forms.character)} options={characterOptions(sleepers)} {...bind("except")} />
          </Fold>
        )}
      </CommandForm>
    </Dialog>
  );
};
