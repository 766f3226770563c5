import { givesAway } from "../../domain/giveaways.ts";
import { forms } from "../../wording/web/forms.ts";
import { TextField } from "../kit/fields.tsx";
import { type Bind, Fields } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";

export type Blow = Readonly<Record<"source" | "attacker", string>>;

/** Whether players will see an attacker. Only for those who see the NPCs, and only on a character whom players see. */
export const AttackerHint = ({ attacker, target }: { attacker: string; target?: string }) => {
  const { sheets, runsTheGame } = useChronicle();
  const npcs = sheets.filter(({ npc }) => npc);
  if (!runsTheGame || attacker.trim() === "" || npcs.some(({ character }) => character === target)) return null;
  const names = (unseen: boolean): string[] =>
    sheets.filter(({ npc, seen }) => (npc && !seen) === unseen).flatMap(({ name, character }) => [name, character]);
  const hidden = givesAway(names(true), names(false))(attacker);
  return (
    <p class="hint" role="status">
      {t(hidden ? forms.attackerHidden : forms.attackerShown)}
    </p>
  );
};

/** What a hit came from, and who dealt it. */
export const BlowFields = ({ bind, target }: { bind: Bind<Blow>; target?: string }) => {
  const attackers = useChronicle().sheets.filter(({ retired, character }) => !retired && character !== target);
  return (
    <>
      <Fields>
        <TextField label={t(forms.source)} placeholder={t(forms.sourceExample)} {...bind("source")} />
        <TextField
          label={t(forms.attacker)}
          placeholder={t(forms.optional)}
          suggestions={attackers.map(({ name }) => name)}
          {...bind("attacker")}
        />
      </Fields>
      <AttackerHint attacker={bind("attacker").value} target={target} />
    </>
  );
};
