import type { Command, GroupMember } from "../../domain/commands.ts";
import { numbered } from "../../domain/names.ts";
import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { shell } from "../../wording/web/shell.ts";
import { table } from "../../wording/web/table.ts";
import { Dialog } from "../kit/dialog.tsx";
import { NumberField } from "../kit/fields.tsx";
import { Fields, figure, Fold, useForm } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { addressOf, useChronicle, useLiveSheet } from "../state/chronicle-context.ts";
import { CommandDialog, CommandForm } from "./command-form.tsx";
import { usePreview } from "./preview.tsx";
import { BLANK, ProfileFields, ProfileFigures, profileOf } from "./profile.tsx";

const MOST_AT_ONCE = 30;

export const NewCharacterForm = ({ npc }: { npc: boolean }) => {
  const { chronicle, sheets, close } = useChronicle();
  const [values, bind] = useForm({ ...BLANK, npc });
  const [opening, bindOpening] = useForm({ count: "1", blood: "", bashing: "", lethal: "", aggravated: "" });
  const hasPool = values.kind !== "mortal";

  const count = values.npc ? Math.min(Number(opening.count), MOST_AT_ONCE) : 1;
  const { bashing, lethal, aggravated } = opening;
  const track = { bashing: figure(bashing), lethal: figure(lethal), aggravated: figure(aggravated) };
  const blood = hasPool ? figure(opening.blood) : undefined;
  const one = { type: "RegisterCharacter", ...profileOf(values), track, blood } as const;
  const several = (): GroupMember[] => numbered(values.name.trim(), count, sheets).map((name) => ({ ...one, name }));
  const command: Command =
    count > 1 ? { type: "RecordTogether", chronicle, commands: several() } : { ...one, chronicle };

  return (
    <CommandForm command={command} submit={t(forms.add)} onAccepted={close}>
      <ProfileFields values={values} bind={bind} />
      {values.npc && <NumberField label={t(forms.howMany)} min={1} max={MOST_AT_ONCE} {...bindOpening("count")} />}
      <div>
        <ProfileFigures values={values} bind={bind} />
        <Fold title={t(forms.openingDamage)}>
          <Fields>
            {damageOptions().map(([damage, name]) => (
              <NumberField label={name} placeholder="0" {...bindOpening(damage)} />
            ))}
            {hasPool && <NumberField label={t(forms.bloodNow)} placeholder={t(forms.full)} {...bindOpening("blood")} />}
          </Fields>
        </Fold>
      </div>
    </CommandForm>
  );
};

export const AddDialog = ({ npc }: { npc: boolean }) => (
  <Dialog title={t(npc ? table.addNpc : table.addCharacter)} onClose={useChronicle().close}>
    <NewCharacterForm npc={npc} />
  </Dialog>
);

export const EditDialog = ({ sheet }: { sheet: Sheet }) => {
  const [values, bind] = useForm({ ...BLANK, name: sheet.name, kind: sheet.kind, npc: sheet.npc, seen: !!sheet.seen });
  const { name, kind, npc, seen, ...figures } = profileOf(values);
  const changes = {
    ...figures,
    ...(name !== sheet.name && { name }),
    ...(kind !== sheet.kind && { kind }),
    ...(npc !== sheet.npc && { npc }),
    ...(seen !== sheet.seen && { seen: seen ?? false }),
  };
  const command = { type: "ChangeCharacter", ...addressOf(sheet), ...changes, spill: true } as const;
  const held = useLiveSheet(sheet).blood?.current ?? 0;
  const foreseen = usePreview(command).data?.sheet;
  const spilt = foreseen ? held - (foreseen.blood?.current ?? 0) : 0;
  return (
    <CommandDialog title={t(forms.editOf(sheet.name))} command={command} submit={t(shell.save)}>
      <ProfileFields values={values} bind={bind} sheet={sheet} />
      <div>
        <ProfileFigures values={values} bind={bind} sheet={sheet} />
      </div>
      {spilt > 0 && <Notice tone="mind">{t(forms.spills(spilt))}</Notice>}
    </CommandDialog>
  );
};
