import { useState } from "preact/hooks";
import type { Damage } from "../../domain/character/track.ts";
import type { GroupMember } from "../../domain/commands.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { Button } from "../kit/button.tsx";
import { Choice } from "../kit/fields.tsx";
import { given, useForm } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { Strip } from "../table/vitals.tsx";
import { type Blow, BlowFields } from "./blow-fields.tsx";
import { CommandDialog } from "./command-form.tsx";

/** One blow on several characters, as one action. Each soaks apart, so each has an amount of their own. */
export const GroupHitDialog = (props: { blow: Blow }) => {
  const { chronicle, sheets, plays, nameOf } = useChronicle();
  const [blow, bindBlow] = useForm(props.blow);
  const [{ damage }, bind] = useForm<{ damage: Damage }>({ damage: "lethal" });
  const [amounts, setAmounts] = useState<ReadonlyMap<string, number>>(new Map());
  const add = (character: string, levels: number): void =>
    setAmounts((all) => new Map(all).set(character, Math.max(0, (all.get(character) ?? 0) + levels)));

  const targets = sheets
    .filter((sheet) => plays(sheet) && !sheet.retired && sheet.condition !== "dead")
    .map((sheet) => ({ ...sheet, name: nameOf(sheet.character), levels: amounts.get(sheet.character) ?? 0 }));
  const cause = { damage, source: given(blow.source), attacker: given(blow.attacker) };
  const commands = targets
    .filter(({ levels }) => levels > 0)
    .map(({ character, levels }): GroupMember => ({ type: "ApplyDamage", character, levels, ...cause }));

  return (
    <CommandDialog
      title={t(table.hitSeveral)}
      command={commands.length > 0 ? { type: "RecordTogether", chronicle, commands } : null}
      submit={t(table.recordHits(commands.length))}
    >
      <BlowFields bind={bindBlow} />
      <Choice label={t(forms.damage)} options={damageOptions()} {...bind("damage")} />
      <p class="hint">{t(table.eachSoaks)}</p>
      <ul class={`targets ${damage}`}>
        {targets.map(({ character, name, track, levels }) => (
          <li key={character} class={levels > 0 ? "struck" : undefined}>
            <div>
              <b>{name}</b> <Strip counts={track} boxes={track.boxes.length} />
            </div>
            <Button
              icon="minus"
              label={t(table.oneLess(name))}
              disabled={levels === 0}
              onClick={() => add(character, -1)}
            />
            <output aria-label={t(table.levelsOn(name))}>{levels}</output>
            <Button icon="plus" label={t(table.oneMore(name))} onClick={() => add(character, 1)} />
          </li>
        ))}
      </ul>
    </CommandDialog>
  );
};
