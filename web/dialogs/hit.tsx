import type { Sheet } from "../../domain/character/sheet.ts";
import type { Damage } from "../../domain/character/track.ts";
import { levelsOf } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { NumberField, SelectField, TextField } from "../kit/fields.tsx";
import { figure, Fold, Form, given, useForm } from "../kit/form.tsx";
import { t } from "../state/language.ts";
import { damageOptions, sessionOptions } from "../state/options.ts";
import { addressOf, useLiveSheet, useChronicle } from "../state/chronicle-context.ts";
import { Box, SheetLine } from "../table/vitals.tsx";
import { BlowFields } from "./blow-fields.tsx";
import { SecretField } from "./command-form.tsx";
import { ForgottenHitDialog } from "./forgotten-hit.tsx";
import { GroupHitDialog } from "./group-hit.tsx";

const AMOUNTS = [1, 2, 3, 4, 5, 6, 7];

/** One tap gives both the type and the amount. */
export const HitDialog = (props: { sheet: Sheet }) => {
  const sheet = useLiveSheet(props.sheet);
  const { open, close, outbox, plays, sheets, sessions, summary, runsTheGame } = useChronicle();
  const [blow, bindBlow] = useForm({ source: "", attacker: "" });
  const [values, bind] = useForm({ note: "", secret: "", session: "" });
  const [other, bindOther] = useForm<{ damage: Damage; levels: string }>({ damage: "lethal", levels: "" });
  const earlier = sessions.filter(({ number }) => number !== summary.session);

  const hit = (damage: Damage, levels: number): void => {
    const session = figure(values.session);
    const command = {
      type: "ApplyDamage",
      ...addressOf(sheet),
      ...{ damage, levels, source: given(blow.source), attacker: given(blow.attacker) },
      ...{ note: given(values.note), secret: given(values.secret) },
    } as const;
    if (session !== undefined) {
      open(<ForgottenHitDialog hit={command} session={session} />);
      return;
    }
    close();
    outbox.send(command);
  };

  return (
    <Dialog title={t(table.hitOn(useChronicle().nameOf(sheet.character)))} onClose={close}>
      <SheetLine sheet={sheet} />
      <BlowFields bind={bindBlow} target={sheet.character} />
      <Fold title={t(runsTheGame ? forms.noteOrSession : forms.note)}>
        <TextField label={t(forms.note)} {...bind("note")} />
        {runsTheGame && <SecretField {...bind("secret")} />}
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
            <Button once look="primary">
              {t(forms.record)}
            </Button>
          </div>
        </Form>
      </Fold>
      {sheets.filter((each) => plays(each) && !each.retired).length > 1 && (
        <Button onClick={() => open(<GroupHitDialog blow={blow} />)}>{t(table.hitSeveral)}</Button>
      )}
    </Dialog>
  );
};
