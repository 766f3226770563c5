import { backups } from "../../wording/web/backups.ts";
import { safety } from "../client/backups.ts";
import { CommandForm } from "../dialogs/command-form.tsx";
import { DownloadButton } from "../kit/download.tsx";
import { Actions } from "../kit/form.tsx";
import { Panel } from "../kit/panel.tsx";
import { Restore } from "../shell/restore.tsx";
import { CopyPanel } from "../standalone/copies.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t, timeText } from "../state/language.ts";
import { useAskedEvery, useQuery } from "../state/query.ts";
import { standalone } from "../state/standalone.ts";

const ASK_MS = 5000;

const LastBackup = () => {
  const { reader, chronicle } = useChronicle();
  const query = useQuery(["last backup", chronicle], () => safety(reader.root));
  useAskedEvery(ASK_MS, query);
  const at = query.data?.backedUpAt;
  return at === undefined ? null : <p>{t(at === null ? backups.notYet : backups.backedUpAt(timeText(at)))}</p>;
};

const Closing = () => {
  const { chronicle, summary } = useChronicle();
  const [type, words] = summary.closed
    ? (["ReopenChronicle", backups.reopen] as const)
    : (["CloseChronicle", backups.close] as const);
  return (
    <Panel title={t(words)} hint={t(backups.closeHint)}>
      <CommandForm key={type} command={{ type, chronicle }} submit={t(words)} />
    </Panel>
  );
};

const Download = () => {
  const { reader, chronicle } = useChronicle();
  return (
    <Panel title={t(backups.thisChronicle)} hint={t(backups.downloadHint)}>
      <LastBackup />
      <Actions>
        <DownloadButton path={`${reader.root}/archive`} file={`${chronicle}.jsonl`}>
          {t(backups.download)}
        </DownloadButton>
      </Actions>
    </Panel>
  );
};

export const Backups = () => {
  const isOwner = useChronicle().me.role === "owner";
  return (
    <>
      {standalone.value ? <CopyPanel /> : <Download />}
      {isOwner && <Restore />}
      {isOwner && <Closing />}
    </>
  );
};
