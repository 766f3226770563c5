import type { Sheet } from "../../domain/character/sheet.ts";
import { forms } from "../../wording/web/forms.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { table } from "../../wording/web/table.ts";
import { AddDialog, EditDialog } from "../dialogs/character.tsx";
import { Button } from "../kit/button.tsx";
import { Actions } from "../kit/form.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { kindText } from "../table/card.tsx";

const Member = ({ sheet }: { sheet: Sheet }) => {
  const { open, outbox } = useChronicle();
  const { name, retired } = sheet;
  return (
    <li>
      <div>
        <b>{name}</b> {sheet.npc && <span class="tag">{t(table.npc)}</span>}
        <p class="hint">{kindText(sheet)}</p>
      </div>
      <Actions>
        <Button label={t(forms.editOf(name))} onClick={() => open(<EditDialog sheet={sheet} />)}>
          {t(forms.edit)}
        </Button>
        <Button
          once
          label={t(retired ? manage.bringBackOf(name) : manage.retireOf(name))}
          onClick={() => outbox.send({ type: "ChangeCharacter", ...addressOf(sheet), retired: !retired })}
        >
          {t(retired ? forms.bringBack : forms.retire)}
        </Button>
      </Actions>
    </li>
  );
};

const Members = ({ sheets }: { sheets: readonly Sheet[] }) => (
  <ul class="rows">
    {sheets.map((sheet) => (
      <Member key={sheet.character} sheet={sheet} />
    ))}
  </ul>
);

export const Characters = () => {
  const { sheets, open } = useChronicle();
  const retired = sheets.filter((sheet) => sheet.retired);
  const add = (
    <Button look="primary" icon="plus" onClick={() => open(<AddDialog npc={false} />)}>
      {t(table.addCharacter)}
    </Button>
  );
  return (
    <>
      <Panel title={t(SECTION.characters)} action={add}>
        <Members sheets={sheets.filter((sheet) => !sheet.retired)} />
      </Panel>
      {retired.length > 0 && (
        <Panel title={t(manage.retired)} hint={t(manage.retireHint)}>
          <Members sheets={retired} />
        </Panel>
      )}
    </>
  );
};
