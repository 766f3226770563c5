import { useState } from "preact/hooks";
import type { PutBack } from "../../ledger/maintenance/lost/put-back.ts";
import { missingText, putBackText } from "../../wording/losses.ts";
import { backups } from "../../wording/web/backups.ts";
import { shell } from "../../wording/web/shell.ts";
import { acceptLosses, failedBackups, restoreLost, safety } from "../client/backups.ts";
import * as ledger from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { DownloadButton } from "../kit/download.tsx";
import { Actions, Fold } from "../kit/form.tsx";
import { Notice, ProblemNotice } from "../kit/notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { askAgain, useAskedEvery, useQuery } from "../state/query.ts";
import { useTask } from "../state/task.ts";

const ASK_MS = 30_000;

const Warnings = ({ warnings = [] }: { warnings: readonly string[] | undefined }) =>
  warnings.length > 0 ? (
    <div class="loss-banner">
      <Notice tone="bad">
        {warnings.map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </Notice>
    </div>
  ) : null;

const Losses = () => {
  const losses = useQuery(["losses"], ledger.losses);
  useAskedEvery(ASK_MS, losses);
  const task = useTask();
  const [done, setDone] = useState<PutBack>();
  const seeTo = (work: () => Promise<unknown>) => () =>
    task.run(() => work().finally(() => Promise.all([askAgain("losses"), askAgain("chronicles")])));
  if (!done && !losses.data?.length) return null;
  return (
    <div class="loss-banner stack">
      {done && (
        <Notice tone={done.refused.length > 0 ? "mind" : "good"} onDismiss={() => setDone(undefined)}>
          <p>{t(putBackText(done))}</p>
          {done.refused.map(({ detail }) => (
            <p key={detail}>{detail}</p>
          ))}
        </Notice>
      )}
      {losses.data?.length ? (
        <Notice tone="bad">
          {losses.data.map(({ copy, chronicles, lastStore, detail }) => (
            <p key={copy}>{lastStore === null ? t(missingText(chronicles)) : detail}</p>
          ))}
          <Actions>
            <Button look="primary" disabled={task.busy} onClick={seeTo(() => restoreLost().then(setDone))}>
              {t(backups.putBack)}
            </Button>
            <DownloadButton path="/v1/losses/entries" file="lost-entries.csv">
              {t(shell.lostEntries)}
            </DownloadButton>
          </Actions>
          <Fold title={t(backups.goOnWithout)}>
            <p>{t(backups.acceptHint)}</p>
            <Button disabled={task.busy} onClick={seeTo(acceptLosses)}>
              {t(backups.accept)}
            </Button>
          </Fold>
        </Notice>
      ) : null}
      <ProblemNotice problem={task.problem} />
    </div>
  );
};

/** Tells the owner of lost entries and of failed backups, for as long as the ledger does. */
export const LossBanner = () => {
  const failed = useQuery(["failed backups"], failedBackups);
  useAskedEvery(ASK_MS, failed);
  return (
    <>
      <Losses />
      <Warnings warnings={failed.data?.map(({ detail }) => detail)} />
    </>
  );
};

const StorytellersWarnings = () => {
  const { reader, chronicle } = useChronicle();
  const query = useQuery(["safety", chronicle], () => safety(reader.root));
  useAskedEvery(ASK_MS, query);
  return <Warnings warnings={query.data?.warnings} />;
};

/** An invited Storyteller is told the same of their own chronicle. Everyone is told that it is closed. */
export const ChronicleBanner = () => {
  const { me, summary } = useChronicle();
  return (
    <>
      {me.role === "storyteller" && <StorytellersWarnings />}
      {summary.closed && (
        <div class="loss-banner">
          <Notice tone="mind">{t(backups.isClosed)}</Notice>
        </div>
      )}
    </>
  );
};
