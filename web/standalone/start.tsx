import { useEffect, useState } from "preact/hooks";
import { openFetch } from "../../browser/fetch.ts";
import { CallFailed } from "../../browser/link.ts";
import { inBrowser } from "../../wording/browser.ts";
import type { Text } from "../../wording/text.ts";
import { alone } from "../../wording/web/standalone.ts";
import { shell } from "../../wording/web/shell.ts";
import { Button } from "../kit/button.tsx";
import { Actions } from "../kit/form.tsx";
import { Loading, Notice } from "../kit/notice.tsx";
import { App } from "../shell/app.tsx";
import { EntryPage } from "../shell/entry-page.tsx";
import { Frame } from "../shell/frame.tsx";
import { t } from "../state/language.ts";
import { standalone } from "../state/standalone.ts";

const SLOW_MS = 15_000;

const start = async (inMemory: boolean): Promise<void> => {
  standalone.value = { fetch: await openFetch(inMemory), inMemory };
  // Only now, so that storing the app for use with no network does not delay its first screen.
  if ("serviceWorker" in navigator) navigator.serviceWorker.register("sw.js").catch(() => undefined);
};

/** Shows the app only once its ledger is open, so that nothing is entered that cannot be kept. */
export const Start = () => {
  const [inMemory, setInMemory] = useState(false);
  const [problem, setProblem] = useState<Text>();
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => void setTimeout(() => setIsSlow(true), SLOW_MS), []);
  useEffect(() => {
    setProblem(undefined);
    start(inMemory).catch((error: unknown) =>
      setProblem(error instanceof CallFailed ? error.failure.detail : inBrowser.notStarted(String(error))),
    );
  }, [inMemory]);

  if (standalone.value) return <App />;
  return (
    <Frame>
      {problem ? (
        <EntryPage title={t(alone.cannotKeep)}>
          <Notice tone="bad">{t(problem)}</Notice>
          <Actions>
            <Button onClick={() => location.reload()}>{t(shell.reload)}</Button>
            {isSecureContext && !inMemory && <Button onClick={() => setInMemory(true)}>{t(alone.tryInMemory)}</Button>}
          </Actions>
        </EntryPage>
      ) : (
        <>
          <Loading />
          {isSlow && <Notice tone="wait">{t(alone.slow)}</Notice>}
        </>
      )}
    </Frame>
  );
};
