import { useId } from "preact/hooks";
import type { Restored } from "../../ledger/maintenance/restore.ts";
import { backups } from "../../wording/web/backups.ts";
import { restore } from "../client/backups.ts";
import { Button } from "../kit/button.tsx";
import { Check } from "../kit/fields.tsx";
import { FilePicker } from "../kit/file-picker.tsx";
import { useForm } from "../kit/form.tsx";
import { Notice, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { hrefOf } from "../state/route.ts";
import { useTask } from "../state/task.ts";

const Done = ({ outcomes }: Restored) => (
  <Notice tone="good">
    {outcomes.map(({ chronicle, detail }) => (
      <p key={chronicle}>
        {detail} <a href={hrefOf(["c", chronicle])}>{t(backups.open)}</a>
      </p>
    ))}
  </Notice>
);

/** An archive and the part that goes on from it are sent as one. */
const Preview = ({ files }: { files: readonly File[] }) => {
  const [{ asCopy }, bind] = useForm({ asCopy: false });
  const send = (dryRun: boolean): Promise<Restored> => restore(new Blob([...files]), { asCopy, dryRun });
  const trial = useQuery(["restore", useId(), asCopy], () => send(true));
  const task = useTask<Restored>();
  if (task.result) return <Done {...task.result} />;

  const outcomes = trial.data?.outcomes ?? [];
  const parted = outcomes.some(({ outcome }) => outcome === "parted");
  // One that is the same as here may be a restore that stopped just short of its end.
  const isWorthIt = !parted && outcomes.some(({ outcome }) => outcome !== "older");
  return (
    <>
      {outcomes.length > 0 && (
        <Notice tone={parted ? "mind" : "wait"}>
          <p>{t(backups.wouldBe)}</p>
          {outcomes.map(({ chronicle, detail }) => (
            <p key={chronicle}>{detail}</p>
          ))}
        </Notice>
      )}
      {(parted || asCopy) && <Check label={t(backups.asCopy)} {...bind("asCopy")} />}
      <ProblemNotice problem={task.problem ?? trial.problem} />
      {(!trial.fresh || task.busy) && <p role="status">{t(task.busy ? backups.restoring : backups.checking)}</p>}
      {isWorthIt && (
        <Button look="primary" disabled={!trial.fresh || task.busy} onClick={() => task.run(() => send(false))}>
          {t(backups.restoreNow)}
        </Button>
      )}
    </>
  );
};

/** For the owner. */
export const Restore = () => (
  <Panel title={t(backups.restore)} hint={t(backups.restoreHint)}>
    <FilePicker label={t(backups.chooseArchive)} accept=".jsonl,.json,.txt" multiple>
      {(files) => <Preview files={files} />}
    </FilePicker>
  </Panel>
);
