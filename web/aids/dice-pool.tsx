import { useState } from "preact/hooks";
import type { DicePoolRequest } from "../../ledger/queries/aids.ts";
import type { DicePool as Pool } from "../../domain/table-aids.ts";
import { aids } from "../../wording/web/aids.ts";
import { table } from "../../wording/web/table.ts";
import * as ledger from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { Fields, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { characterOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { signed } from "../table/vitals.tsx";

const Sum = ({ pool: { base, modifiers, penalty, dice } }: { pool: Pool }) => {
  const terms = [...modifiers, ...(penalty === null ? [] : [{ name: t(aids.wounds), dice: penalty }])];
  return (
    <>
      <p>
        {t(aids.base)} {base}
      </p>
      {terms.map((term) => (
        <p>
          {term.name} {term.dice > 0 && "+"}
          {signed(term.dice)}
        </p>
      ))}
      <p>{t(dice === null ? table.cannotAct : aids.dice(dice))}</p>
    </>
  );
};

export const DicePool = (props: { character: string }) => {
  const { chronicle, sheets } = useChronicle();
  const [{ base, character }, bind] = useForm({ base: "", character: props.character });
  const [modifiers, setModifiers] = useState<readonly { name: string; dice: string }[]>([]);
  const request: DicePoolRequest = {
    base: Number(base),
    modifiers: modifiers.map(({ name, dice }, index) => ({
      name: given(name) ?? t(aids.modifier(index + 1)),
      dice: Number(dice),
    })),
    ...(character !== "" && { chronicle, character, penalty: true }),
  };
  const { data, problem } = useLiveQuery(["dice pool", request], () => ledger.dicePool(request), 100);

  return (
    <div class="form">
      <Fields>
        <NumberField label={t(aids.base)} {...bind("base")} />
        <SelectField
          label={t(aids.penaltyOf)}
          options={[["", t(aids.nobody)], ...characterOptions(sheets.filter(({ retired }) => !retired))]}
          {...bind("character")}
        />
        {modifiers.map((modifier, index) => (
          <>
            <TextField
              label={t(aids.modifier(index + 1))}
              value={modifier.name}
              onChange={(name) => setModifiers(modifiers.with(index, { ...modifier, name }))}
            />
            <NumberField
              label={t(aids.modifierDice(index + 1))}
              min={-99}
              value={modifier.dice}
              onChange={(dice) => setModifiers(modifiers.with(index, { ...modifier, dice }))}
            />
          </>
        ))}
      </Fields>
      <Button icon="plus" onClick={() => setModifiers([...modifiers, { name: "", dice: "" }])}>
        {t(aids.addModifier)}
      </Button>
      <div class="sum" aria-live="polite">
        {problem?.message}
        {data && (base === "" ? <p>{t(aids.enterBase)}</p> : <Sum pool={data} />)}
      </div>
    </div>
  );
};
