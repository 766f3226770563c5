import { shell } from "../../wording/web/shell.ts";
import * as ledger from "../client/ledger.ts";
import { DownloadButton } from "../kit/download.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useAskedEvery, useQuery } from "../state/query.ts";

const LOSSES_MS = 30_000;

/** Tells the owner of entries that the log has lost, for as long as the ledger does. */
export const LossBanner = () => {
  const losses = useQuery(["losses"], ledger.losses);
  useAskedEvery(LOSSES_MS, losses);
  return losses.data?.length ? (
    <div class="loss-banner">
      <Notice tone="bad">
        {losses.data.map(({ copy, detail }) => (
          <p key={copy}>{detail}</p>
        ))}
        <DownloadButton path="/v1/losses/entries" file="lost-entries.csv">
          {t(shell.lostEntries)}
        </DownloadButton>
      </Notice>
    </div>
  ) : null;
};
