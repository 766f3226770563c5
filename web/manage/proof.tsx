import { useId } from "preact/hooks";
import type { ProofCheck } from "../../ledger/proofs/check.ts";
import { provedText } from "../../wording/proofs.ts";
import { forms } from "../../wording/web/forms.ts";
import { proofPanel } from "../../wording/web/proofs.ts";
import { DownloadButton } from "../kit/download.tsx";
import { TextField } from "../kit/fields.tsx";
import { given, useForm } from "../kit/form.tsx";
import { Loading, Notice, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useTask } from "../state/task.ts";
import { checkProof } from "../state/witness.ts";
import { SheetLine } from "../table/vitals.tsx";

const Verdict = ({ found, seal }: { found: ProofCheck; seal: string }) =>
  found.fault ? (
    <Notice tone="bad">{found.fault.detail}</Notice>
  ) : (
    <Notice tone="good">
      <p>
        {provedText(found, given(seal) !== undefined)
          .map(t)
          .join(" ")}
      </p>
      {found.sheets.map((sheet) => (
        <p key={sheet.character}>
          <b>{sheet.name}</b> <SheetLine sheet={sheet} />
        </p>
      ))}
    </Notice>
  );

/** Checks any proof, without sending it anywhere. */
export const ProofChecker = () => {
  const [{ seal }, bind] = useForm({ seal: "" });
  const id = useId();
  const task = useTask<{ found: ProofCheck; seal: string }>();
  const check = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (file) task.run(async () => ({ seal, found: await checkProof(file.stream(), { seal: given(seal) }) }));
    input.value = "";
  };
  return (
    <>
      <TextField label={t(proofPanel.seal)} placeholder={t(forms.optional)} {...bind("seal")} />
      <div class="picker">
        <input id={id} class="unseen" type="file" onChange={({ currentTarget }) => check(currentTarget)} />
        <label for={id} class="button plain">
          {t(proofPanel.check)}
        </label>
      </div>
      {task.busy && <Loading />}
      {task.result?.seal === seal && <Verdict {...task.result} />}
      <ProblemNotice problem={task.problem} />
    </>
  );
};

/** Gives this reader's proof too. */
export const Proof = () => {
  const { chronicle, reader } = useChronicle();
  return (
    <Panel title={t(proofPanel.title)} hint={t(proofPanel.hint)}>
      <div class="inline">
        <DownloadButton path={`${reader.root}/proof`} file={`${chronicle}-proof.jsonl`}>
          {t(proofPanel.download)}
        </DownloadButton>
      </div>
      <ProofChecker />
    </Panel>
  );
};
