import { EXPORT, manage } from "../../wording/web/manage.ts";
import { DownloadButton } from "../kit/download.tsx";
import { Choice } from "../kit/fields.tsx";
import { Actions, useForm } from "../kit/form.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { useChronicle } from "../state/chronicle-context.ts";

export const Export = () => {
  const { reader, chronicle } = useChronicle();
  const [{ format }, bind] = useForm({ format: "csv" });
  return (
    <Panel title={t(manage.export)}>
      <Choice
        label={t(manage.format)}
        options={[
          ["csv", "CSV"],
          ["jsonl", t(manage.jsonLines)],
        ]}
        {...bind("format")}
      />
      <Actions>
        {Object.entries(EXPORT).map(([name, words]) => (
          <DownloadButton
            path={`${reader.root}/export/${name}`}
            query={{ format }}
            file={`${chronicle}-${name}.${format}`}
          >
            {t(words)}
          </DownloadButton>
        ))}
      </Actions>
    </Panel>
  );
};
