import type { Sheet } from "../../domain/character/sheet.ts";
import type { Damage } from "../../domain/character/track.ts";
import { levelsOf } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { Fields, figure, Fold, Form, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { damageOptions, sessionOptions } from "../state/options.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { Box, SheetLine } from "../table/vitals.tsx";

const AMOUNTS = [1, 2, 3, 4, 5, 6, 7];

/** One tap gives both the type and the amount. */
export const HitDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { close, outbox, sheets, sessions, summary, runsTheGame } = useChronicle();
  const [values, bind] = useForm({ source: "", attacker: "", note: "", session: "" });
  const [other, bindOther] = useForm<{ damage: Damage; levels: string }>({ damage: "lethal", levels: "" });
  const attackers = sheets.filter(({ retired, character }) => !retired && character !== sheet.character);
  const earlier = sessions.filter(({ number }) => number !== summary.session);

  const hit = (damage: Damage, levels: number): void => {
    close();
    outbox.send({
      type: "ApplyDamage",
      ...addressOf(sheet),
      ...{ damage, levels, source: given(values.source), attacker: given(values.attacker) },
      ...{ note: given(values.note), forSession: figure(values.session) },
    });
  };

  return (
    <Dialog title={t(table.hitOn(sheet.name))} onClose={close}>
      <SheetLine sheet={sheet} />
      <Fields>
        <TextField label={t(forms.source)} placeholder={t(forms.sourceExample)} {...bind("source")} />
        <TextField
          label={t(forms.attacker)}
          placeholder={t(forms.optional)}
          suggestions={attackers.map(({ name }) => name)}
          {...bind("attacker")}
        />
      </Fields>
      <Fold title={t(runsTheGame ? forms.noteOrSession : forms.note)}>
        <TextField label={t(forms.note)} {...bind("note")} />
        {runsTheGame && earlier.length > 0 && (
          <SelectField
            label={t(forms.countsToward)}
            options={[["", t(forms.now)], ...sessionOptions(earlier)]}
            {...bind("session")}
          />
        )}
      </Fold>
      <p class="hint">
        {t(forms.tapLevels)} {t(forms.isPublic)}
      </p>
      {damageOptions().map(([damage, name]) => (
        <fieldset key={damage} class={`amounts ${damage}`}>
          <legend>
            <Box damage={damage} /> {name}
          </legend>
          <div>
            {AMOUNTS.map((levels) => (
              <Button once label={t(levelsOf(levels, damage))} onClick={() => hit(damage, levels)}>
                {levels}
              </Button>
            ))}
          </div>
        </fieldset>
      ))}
      <Fold title={t(forms.otherAmount)}>
        <Form onSubmit={() => hit(other.damage, Number(other.levels))}>
          <div class="inline">
            <NumberField label={t(forms.levels)} min={1} required {...bindOther("levels")} />
            <SelectField label={t(forms.damage)} options={damageOptions()} {...bindOther("damage")} />
            <Button look="primary">{t(forms.record)}</Button>
          </div>
        </Form>
      </Fold>
    </Dialog>
  );
};
