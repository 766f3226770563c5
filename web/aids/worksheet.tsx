import type { ExchangeRequest } from "../../ledger/queries/aids.ts";
import type { Damage } from "../../domain/character/track.ts";
import { SOAK_POOL } from "../../wording/aids.ts";
import { levelsOf } from "../../wording/terms.ts";
import { aids } from "../../wording/web/aids.ts";
import { forms } from "../../wording/web/forms.ts";
import * as ledger from "../client/ledger.ts";
import { AttackerHint } from "../dialogs/blow-fields.tsx";
import { SenderNotice } from "../outbox/action-notice.tsx";
import { Button } from "../kit/button.tsx";
import { Check, NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { Fields, figure, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { characterOptions, damageOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useSender } from "../state/sender.ts";

const ROLLS = ["attack", "defence", "damageRolled", "soak"] as const;

export const Worksheet = ({ character }: { character: string }) => {
  const { chronicle, sheets, plays, close } = useChronicle();
  const sender = useSender(close);
  const [blow, bindBlow] = useForm<{ damage: Damage; halve: boolean }>({ damage: "lethal", halve: false });
  const [typed, bind] = useForm({
    ...{ character, source: "", attacker: "" },
    ...{ attack: "", defence: "", damageRolled: "", soak: "" },
  });
  const present = sheets.filter(({ retired }) => !retired);
  const target = present.find((sheet) => sheet.character === typed.character);
  const request: ExchangeRequest = {
    ...{
      ...blow,
      chronicle,
      character: target?.character,
      source: given(typed.source),
      attacker: given(typed.attacker),
    },
    ...{ attack: Number(typed.attack), defence: figure(typed.defence) },
    ...{ damageRolled: figure(typed.damageRolled), soak: figure(typed.soak) },
  };
  const { data, problem } = useLiveQuery(["exchange", request], () => ledger.exchange(request), 100);
  const command = data?.command;

  return (
    <div class="form">
      <Fields>
        <SelectField
          label={t(aids.target)}
          options={[["", t(aids.nobody)], ...characterOptions(present)]}
          {...bind("character")}
        />
        <SelectField label={t(forms.damage)} options={damageOptions()} {...bindBlow("damage")} />
        <TextField label={t(forms.attacker)} suggestions={present.map(({ name }) => name)} {...bind("attacker")} />
        <TextField label={t(forms.source)} placeholder={t(forms.sourceExample)} {...bind("source")} />
        {ROLLS.map((roll) => (
          <NumberField label={t(aids[roll])} placeholder="0" {...bind(roll)} />
        ))}
      </Fields>
      {target && <AttackerHint attacker={typed.attacker} target={target.character} />}
      {blow.damage === "bashing" && <Check label={t(aids.halve)} {...bindBlow("halve")} />}
      <div class="sum" aria-live="polite">
        {problem?.message}
        {data && (typed.attack === "" ? <p>{t(aids.enterAttack)}</p> : data.steps.map((step) => <p>{step}</p>))}
      </div>
      {data && (
        <p class="hint">
          {t(aids.innateSoak(SOAK_POOL[data.innateSoak]))}. {t(forms.isPublic)}
        </p>
      )}
      {(sender.busy || JSON.stringify(sender.action?.command) === JSON.stringify(command)) && (
        <SenderNotice sender={sender} />
      )}
      {command && target && plays(target) && (
        <Button once look="primary" disabled={sender.busy} onClick={() => sender.send(command)}>
          {t(aids.record(levelsOf(data.levels, data.damage), target.name))}
        </Button>
      )}
    </div>
  );
};
