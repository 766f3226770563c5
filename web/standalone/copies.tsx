import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { alone } from "../../wording/web/standalone.ts";
import { DownloadButton } from "../kit/download.tsx";
import { Notice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t, timeText } from "../state/language.ts";
import { inBrowser } from "../state/storage.ts";
import { Persistence } from "./keeping.tsx";

// A browser may evict its storage, so a file that the reader holds is the only safe copy.

const SAVED = "saved.";

/** When each chronicle's file was last handed to the browser. */
const savedAt = signal<ReadonlyMap<string, string | null>>(new Map());

const note = (chronicle: string, time: string | null): void =>
  void (savedAt.value = new Map(savedAt.peek()).set(chronicle, time));
inBrowser.watch(SAVED, note);

export const lastSaved = (chronicle: string): string => {
  const time = savedAt.value.get(chronicle);
  return t(time ? alone.savedAt(timeText(time)) : alone.neverSaved);
};

const SaveButton = ({ onSaved }: { onSaved?: () => void }) => {
  const { chronicle, reader } = useChronicle();
  const saved = (): void => {
    const now = new Date().toISOString();
    inBrowser.write(SAVED + chronicle, now);
    note(chronicle, now);
    onSaved?.();
  };
  return (
    <DownloadButton path={`${reader.root}/archive`} file={`${chronicle}.jsonl`} onSaved={saved}>
      {t(alone.save)}
    </DownloadButton>
  );
};

export const CopyPanel = () => (
  <Panel title={t(alone.file)} hint={`${lastSaved(useChronicle().chronicle)} ${t(alone.fileHint)}`}>
    <div class="inline">
      <SaveButton />
    </div>
    <Persistence />
  </Panel>
);

/** Offers the file whenever a session is sealed, in whatever way, until it is saved or declined. */
export const OfferingCopy = ({ children }: { children: ComponentChildren }) => {
  const { chronicle, sessions } = useChronicle();
  const latest = sessions.findLast(({ seal }) => seal !== null)?.seal;
  const [settled, settle] = useState(latest);
  return (
    <>
      {latest !== settled && (
        <div class="banner">
          <Notice tone="mind" onDismiss={() => settle(latest)}>
            <p>
              {t(alone.sessionOver)} {lastSaved(chronicle)}
            </p>
            <SaveButton onSaved={() => settle(latest)} />
          </Notice>
        </div>
      )}
      {children}
    </>
  );
};
