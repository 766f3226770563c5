import type { Scene } from "../../projections/queries/scene.ts";
import { story } from "../../wording/story.ts";
import { forms } from "../../wording/web/forms.ts";
import { shell } from "../../wording/web/shell.ts";
import { TextField } from "../kit/fields.tsx";
import { useForm } from "../kit/form.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { CommandDialog } from "./command-form.tsx";

/** Names the fight that is going on, and leaves its marker where it is. */
export const FightDialog = ({ fight, title: was }: Pick<Scene, "title"> & { fight: number }) => {
  const {
    chronicle,
    turn: { number: turn },
  } = useChronicle();
  const [{ title }, bind] = useForm({ title: was ?? "" });
  return (
    <CommandDialog
      title={t(story.fight(fight))}
      command={turn === null ? null : { type: "SetTurn", chronicle, turn, expectedTurn: turn, sameFight: true, title }}
      submit={t(shell.save)}
    >
      <TextField label={t(forms.title)} required {...bind("title")} />
    </CommandDialog>
  );
};
