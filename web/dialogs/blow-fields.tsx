import { forms } from "../../wording/web/forms.ts";
import { TextField } from "../kit/fields.tsx";
import { type Bind, Fields } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";

export type Blow = Readonly<Record<"source" | "attacker", string>>;

/** What a hit came from, and who dealt it. */
export const BlowFields = ({ bind, target }: { bind: Bind<Blow>; target?: string }) => {
  const attackers = useChronicle().sheets.filter(({ retired, character }) => !retired && character !== target);
  return (
    <Fields>
      <TextField label={t(forms.source)} placeholder={t(forms.sourceExample)} {...bind("source")} />
      <TextField
        label={t(forms.attacker)}
        placeholder={t(forms.optional)}
        suggestions={attackers.map(({ name }) => name)}
        {...bind("attacker")}
      />
    </Fields>
  );
};
