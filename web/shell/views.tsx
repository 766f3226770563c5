import type { ComponentChildren } from "preact";
import { shell, VIEW } from "../../wording/web/shell.ts";
import { History } from "../history/history.tsx";
import { Loaded } from "../kit/notice.tsx";
import { Tabs } from "../kit/tabs.tsx";
import { Manage } from "../manage/manage.tsx";
import { Proof } from "../manage/proof.tsx";
import { Recap } from "../manage/recap.tsx";
import { Replay } from "../replay/replay.tsx";
import { OfferingCopy } from "../standalone/copies.tsx";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Table } from "../table/table.tsx";
import { UndoBar } from "./undo-bar.tsx";
import { Witnessed } from "./witness.tsx";
import { Frame } from "./frame.tsx";
import { ChronicleBanner } from "./loss-banner.tsx";

/** The charting library is half the app's weight, so a phone fetches it only when it is wanted. */
const Dashboard = () => (
  <Loaded query={useQuery(["charts code"], () => import("../dashboard/dashboard.tsx"))}>
    {(loaded) => <loaded.Dashboard />}
  </Loaded>
);

const RecapAndProof = () => (
  <div class="stack">
    <Recap />
    <Proof />
  </div>
);

const VIEWS = {
  table: Table,
  history: History,
  replay: Replay,
  dashboard: Dashboard,
  manage: Manage,
  recap: RecapAndProof,
};

export const Views = ({ online, children }: { online: boolean; children: ComponentChildren }) => {
  const { me, summary, runsTheGame, href } = useChronicle();
  const offered = ["table", "history", "replay", "dashboard", runsTheGame ? "manage" : "recap"] as const;
  const view = offered.find((name) => name === route.value.path[2]) ?? "table";
  const View = VIEWS[view];
  // A witness guards against a host, and with no server the reader is the host.
  const Around = standalone.value ? OfferingCopy : Witnessed;
  const tabs = offered.map((name) => ({ href: href(name), words: t(VIEW[name]), current: name === view }));
  return (
    <Frame
      me={me}
      name={summary.name}
      home={href("table")}
      title={t(VIEW[view])}
      tabs={<Tabs look="views" label={t(shell.views)} tabs={tabs} />}
      status={<span class={online ? "link" : "link lost"}>{t(online ? shell.live : shell.offline)}</span>}
      footer={<UndoBar online={online} />}
    >
      <h1 class="unseen">{t(VIEW[view])}</h1>
      <ChronicleBanner />
      <Around>
        <View />
      </Around>
      {children}
    </Frame>
  );
};
