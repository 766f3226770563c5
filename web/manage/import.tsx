import { useId, useState } from "preact/hooks";
import type { ImportReport } from "../../ledger/import/report.ts";
import { COLUMN, importing } from "../../wording/import.ts";
import { forms } from "../../wording/web/forms.ts";
import { manage } from "../../wording/web/manage.ts";
import { Button } from "../kit/button.tsx";
import { DownloadButton } from "../kit/download.tsx";
import { Check, Choice, SelectField, TextField } from "../kit/fields.tsx";
import { FilePicker } from "../kit/file-picker.tsx";
import { Fold, given, useForm } from "../kit/form.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useTask } from "../state/task.ts";
import { ImportReportView } from "./import-report.tsx";

/** A dry run follows each change of the options. An option shows once the ledger has said that the file needs it. */
const Upload = ({ file }: { file: File }) => {
  const { reader } = useChronicle();
  const [chosen, bind] = useForm({
    create: false,
    npc: false,
    update: false,
    endSession: false,
    dates: "",
    changed: "",
    sheet: "",
    encoding: "",
  });
  const [meanings, setMeanings] = useState<Readonly<Record<string, string>>>({});
  const columns = Object.entries(meanings).flatMap(([heading, meant]) =>
    meant ? `${heading.replace(/[,=]/g, " ")}=${meant}` : [],
  );
  const options = {
    ...chosen,
    columns: given(columns.join(",")),
    sheet: given(chosen.sheet),
    encoding: given(chosen.encoding),
    name: file.name,
  };
  const trial = useQuery(["import", useId(), options], () => reader.import(file, { ...options, dryRun: true }), 250);
  const task = useTask<ImportReport>();
  if (task.result) return <ImportReportView report={task.result} />;

  const report = trial.data;
  const record = ({ preview }: ImportReport): Promise<ImportReport> =>
    reader.import(file, { ...options, preview: preview ?? undefined });
  const offers = (option: Exclude<ImportReport["needs"][number], "columns">): boolean =>
    Boolean(chosen[option]) || report?.needs.includes(option) === true;
  return (
    <>
      {offers("create") && <Check label={t(manage.createUnknown)} {...bind("create")} />}
      {(chosen.create || (report && report.kind !== "log")) && <Check label={t(manage.asNpcs)} {...bind("npc")} />}
      {offers("update") && <Check label={t(manage.updateSheets)} {...bind("update")} />}
      {offers("endSession") && <Check label={t(manage.endOpenSession)} {...bind("endSession")} />}
      {offers("dates") && (
        <Choice
          label={t(manage.dates)}
          options={[
            ["dmy", t(manage.dayFirst)],
            ["mdy", t(manage.monthFirst)],
          ]}
          {...bind("dates")}
        />
      )}
      {offers("changed") && (
        <Choice
          label={t(manage.changed)}
          options={[
            ["merge", t(manage.merge)],
            ["separate", t(manage.separate)],
          ]}
          {...bind("changed")}
        />
      )}
      {[...new Set([...Object.keys(meanings), ...(report?.unread.headings ?? [])])].sort().map((heading) => (
        <SelectField
          key={heading}
          label={t(importing.unreadColumn(heading))}
          options={[
            ["", t(importing.notSaid)],
            ["ignore", t(importing.nothingToRead)],
            ...Object.entries(COLUMN).flatMap(([column, words]) =>
              column === meanings[heading] || report?.unread.meanings.includes(column)
                ? [[column, t(words)] as const]
                : [],
            ),
          ]}
          value={meanings[heading] ?? ""}
          onChange={(meant) => setMeanings({ ...meanings, [heading]: meant })}
        />
      ))}
      {/\.xlsx$/i.test(file.name) && (
        <TextField label={t(manage.workbookSheet)} placeholder={t(forms.optional)} {...bind("sheet")} />
      )}
      {/\.(csv|tsv|txt|md)$/i.test(file.name) && (
        <Fold title={t(manage.wrongLetters)}>
          <TextField label={t(manage.encoding)} placeholder="windows-1250" {...bind("encoding")} />
        </Fold>
      )}
      {report && <ImportReportView report={report} />}
      <ProblemNotice problem={task.problem ?? trial.problem} />
      {(!trial.fresh || task.busy) && <p role="status">{t(task.busy ? manage.importing : manage.checking)}</p>}
      {report?.ok && (report.imported > 0 || report.sessionsEnded.length > 0) && (
        <Button look="primary" disabled={!trial.fresh || task.busy} onClick={() => task.run(() => record(report))}>
          {t(manage.import)}
        </Button>
      )}
    </>
  );
};

const Templates = () => (
  <div class="picker">
    <DownloadButton path="/v1/import-template.csv" file="import-template.csv">
      {t(manage.logTemplate)}
    </DownloadButton>
    <DownloadButton path="/v1/import-template.csv" query={{ kind: "roster" }} file="roster-template.csv">
      {t(manage.rosterTemplate)}
    </DownloadButton>
  </div>
);

export const Import = () => (
  <Panel title={t(manage.import)} hint={t(manage.importHint)}>
    <FilePicker label={t(manage.chooseFile)} accept=".csv,.tsv,.txt,.md,.xlsx,.json" aside={<Templates />}>
      {([file]) => <Upload file={file} />}
    </FilePicker>
  </Panel>
);
