import { inBrowser } from "../../wording/browser.ts";
import { alone } from "../../wording/web/standalone.ts";
import { json } from "../client/request.ts";
import { Button } from "../kit/button.tsx";
import { Notice, ProblemNotice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useAskedEvery, useQuery } from "../state/query.ts";
import { go, hrefOf } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { useTask } from "../state/task.ts";

// What the standalone app says of where it keeps its chronicles.

const ROOM_MS = 60_000;

const NoRoom = () => {
  const query = useQuery(["room"], () => json<{ room: boolean }>("/room"));
  useAskedEvery(ROOM_MS, query);
  return query.data?.room === false ? <Notice tone="bad">{t(inBrowser.full)}</Notice> : null;
};

/** On every page, for as long as what is entered may not be kept. */
export const StorageBanner = () => (
  <div class="banner">{standalone.value?.inMemory ? <Notice tone="mind">{t(alone.inMemory)}</Notice> : <NoRoom />}</div>
);

const StoredHere = () => {
  const { data: isPromised = false } = useQuery(["persistence"], () => navigator.storage.persist());
  return <p class="hint">{t(isPromised ? alone.keptHere : alone.mayBeEvicted)}</p>;
};

/** Asks the browser not to evict the ledger. No page can tell Chromium's private windows from others, so this names them. */
export const Persistence = () => (standalone.value?.inMemory ? null : <StoredHere />);

export const Sample = () => {
  const task = useTask();
  const open = async (): Promise<void> =>
    go(hrefOf(["c", await json<string>("/sample", { method: "POST", signal: null })]));
  return (
    <>
      <Button disabled={task.busy} onClick={() => task.run(open)}>
        {t(alone.sample)}
      </Button>
      <ProblemNotice problem={task.problem} />
    </>
  );
};

export const NeedsServer = () => <Notice tone="mind">{t(inBrowser.needsServer)}</Notice>;
