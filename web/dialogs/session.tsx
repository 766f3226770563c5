import { useState } from "preact/hooks";
import type { Accepted } from "../../ledger/commands/answer.ts";
import { statusText } from "../../wording/terms.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { CopyButton } from "../kit/copy.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { NumberField, TextField } from "../kit/fields.tsx";
import { Actions, Fields, figure, given, useForm } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { CommandDialog, CommandForm } from "./command-form.tsx";
import { usePreview } from "./preview.tsx";

export const StartSessionDialog = () => {
  const { chronicle } = useChronicle();
  const [{ title, number }, bind] = useForm({ title: "", number: "" });
  return (
    <CommandDialog
      title={t(table.startSession)}
      command={{ type: "StartSession", chronicle, title: given(title), number: figure(number) }}
      submit={t(table.startSession)}
    >
      <Fields>
        <TextField label={t(forms.title)} placeholder={t(forms.optional)} {...bind("title")} />
        <NumberField label={t(forms.number)} placeholder={t(forms.nextFree)} {...bind("number")} />
      </Fields>
    </CommandDialog>
  );
};

const LooseEnds = ({ answer: { openCases = [], ignoringPain = [], statuses = [] } }: { answer: Accepted }) => {
  const ends = [
    ...openCases.map(({ name }) => forms.stillOpen(name)),
    ...ignoringPain.map(({ name }) => forms.stillNumb(name)),
    ...statuses.map(({ name, status }) => forms.stillOn(name, statusText(status))),
  ];
  return ends.length === 0 ? null : (
    <Notice tone="mind">
      {ends.map((end) => (
        <p>{t(end)}</p>
      ))}
    </Notice>
  );
};

export const EndSessionDialog = () => {
  const { chronicle, close, href, outbox } = useChronicle();
  const [ended, setEnded] = useState<Accepted>();
  const command = { type: "EndSession", chronicle } as const;
  const show = (answer: Accepted): void => {
    setEnded(answer);
    outbox.dismiss(answer.id);
  };
  const foreseen = usePreview(ended ? null : command).data;
  return (
    <Dialog title={t(ended ? forms.sealed : table.endSession)} onClose={close}>
      {ended ? (
        <>
          <p>{t(forms.sealHint)}</p>
          <code class="seal">{ended.seal}</code>
          <LooseEnds answer={ended} />
          <Actions>
            <CopyButton words={ended.seal ?? ""}>{t(forms.copySeal)}</CopyButton>
            <a class="button primary" href={href("manage/recap")}>
              {t(forms.readRecap)}
            </a>
          </Actions>
        </>
      ) : (
        <CommandForm command={command} submit={t(table.endSession)} onAccepted={show}>
          <p>{t(forms.endHint)}</p>
          {foreseen && <LooseEnds answer={foreseen} />}
        </CommandForm>
      )}
    </Dialog>
  );
};
