import type { ImportReport, Remark } from "../../ledger/import/report.ts";
import { sessionChanges } from "../../wording/import-sessions.ts";
import { whoIsPublic } from "../../wording/sight.ts";
import { manage } from "../../wording/web/manage.ts";
import { Fold } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { SheetLine } from "../table/vitals.tsx";

const MOST_SHOWN = 100;

const Remarks = ({ remarks }: { remarks: readonly Remark[] }) => (
  <ul class="remarks">
    {remarks.slice(0, MOST_SHOWN).map(({ line, detail }) => (
      <li>
        {line !== null && <b>{t(manage.line(line))}: </b>}
        {detail}
      </li>
    ))}
    {remarks.length > MOST_SHOWN && <li>{t(manage.andMore(remarks.length - MOST_SHOWN))}</li>}
  </ul>
);

export const ImportReportView = ({ report }: { report: ImportReport }) => (
  <>
    {report.ok ? (
      <Notice tone="good">
        {t(report.dryRun ? manage.wouldImport(report.imported, report.already) : manage.imported(report.imported))}
      </Notice>
    ) : (
      <Notice tone="mind">
        <p>{t(manage.notImportable)}</p>
        <Remarks remarks={report.problems} />
      </Notice>
    )}
    {[...sessionChanges(report), ...whoIsPublic(report)].map((line) => (
      <Notice key={line.en} tone="mind">
        {t(line)}
      </Notice>
    ))}
    {report.changes.length > 0 && (
      <Fold title={`${t(manage.sheetChanges)} (${report.changes.length})`} open>
        <ul class="remarks">
          {report.changes.map(({ character, name, detail }) => (
            <li key={character}>
              <b>{name}: </b>
              {detail}
            </li>
          ))}
        </ul>
      </Fold>
    )}
    {(["warnings", "skipped"] as const)
      .filter((kind) => report[kind].length > 0)
      .map((kind) => (
        <Fold key={kind} title={`${t(manage[kind])} (${report[kind].length})`} open={kind === "warnings"}>
          <Remarks remarks={report[kind]} />
        </Fold>
      ))}
    <ul class="rows">
      {report.sheets.slice(0, MOST_SHOWN).map((sheet) => (
        <li key={sheet.character}>
          <div>
            <b>{sheet.name}</b> {report.created.includes(sheet.character) && <span class="tag">{t(manage.isNew)}</span>}
          </div>
          <SheetLine sheet={sheet} />
        </li>
      ))}
    </ul>
  </>
);
