import { sight } from "../../wording/sight.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { shell } from "../../wording/web/shell.ts";
import { CommandForm } from "../dialogs/command-form.tsx";
import { Check, NumberField } from "../kit/fields.tsx";
import { Fields, useForm } from "../kit/form.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";

const RulesForm = () => {
  const { chronicle, summary } = useChronicle();
  const [typed, bind] = useForm({
    aggravated: String(summary.houseRules.aggravatedBloodCost),
    waking: String(summary.houseRules.wakingBloodCost),
    privateSheets: summary.houseRules.privateSheets ?? false,
  });
  const costs = { aggravatedBloodCost: Number(typed.aggravated), wakingBloodCost: Number(typed.waking) };
  return (
    <Panel title={t(SECTION.rules)} hint={t(manage.rulesHint)}>
      <CommandForm
        command={{ type: "SetHouseRules", chronicle, ...costs, privateSheets: typed.privateSheets }}
        submit={t(shell.save)}
      >
        <Fields>
          <NumberField label={t(manage.aggravatedCost)} required {...bind("aggravated")} />
          <NumberField label={t(manage.wakingCost)} required {...bind("waking")} />
        </Fields>
        <Check label={t(sight.privateSheets)} {...bind("privateSheets")} />
      </CommandForm>
    </Panel>
  );
};

/** The form starts afresh when the rules change, so that it never saves old figures over new ones. */
export const HouseRules = () => <RulesForm key={JSON.stringify(useChronicle().summary.houseRules)} />;
