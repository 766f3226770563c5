import { debugging } from "../../wording/web/debug.ts";
import { history } from "../../wording/web/history.ts";
import { CopyButton } from "../kit/copy.tsx";
import { DownloadButton } from "../kit/download.tsx";
import { SelectField } from "../kit/fields.tsx";
import { Actions } from "../kit/form.tsx";
import { HistorySwitch } from "../kit/history-switch.tsx";
import { Loaded } from "../kit/notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { historyInLink, useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { sessionOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { onLoopback, route, shift } from "../state/route.ts";
import { Player } from "./player.tsx";
import { MOST_STEPS, stepsOf } from "./steps.ts";

const LATEST = "latest";

const Downloads = ({ session }: { session: number }) => {
  const { reader, chronicle } = useChronicle();
  const download = (format: string, ending: string, words: "script" | "test") => (
    <DownloadButton
      path={`${reader.root}/script`}
      query={{ session, format }}
      file={`${chronicle}-session-${session}.${ending}`}
      label={t(debugging[`${words}Label`])}
    >
      {t(debugging[words])}
    </DownloadButton>
  );
  return (
    <Actions>
      {download("jsonl", "jsonl", "script")}
      {download("vitest", "test.js", "test")}
    </Actions>
  );
};

export const Replay = () => {
  const { reader, sessions, href, me, runsTheGame } = useChronicle();
  const mended = useMended();
  const asked = route.value.query.get("session");
  const session = asked === null ? sessions.at(-1) : sessions.find(({ number }) => String(number) === asked);
  const chosen = String(session?.number ?? LATEST);
  const query = useLiveQuery(["steps", chosen, mended], () => stepsOf(reader, session, mended));
  const base = (onLoopback && me.linkUrl) || location.href;
  const link = new URL(
    href("replay", { ...Object.fromEntries(route.value.query), session: chosen, ...historyInLink(mended) }),
    base,
  ).href;
  return (
    <>
      <div class="replay-head">
        <SelectField
          label={t(history.session)}
          value={chosen}
          options={[...sessionOptions(sessions), [LATEST, t(history.latestEntries)]]}
          onChange={(other) => shift(href("replay", { session: other }))}
        />
        <CopyButton words={link}>{t(history.copyLink)}</CopyButton>
      </div>
      <HistorySwitch />
      <Loaded query={query}>
        {(found) => (
          <>
            {found.cut && <p class="tip">{t(history.onlyFirst(MOST_STEPS))}</p>}
            <Player {...found} session={session} linkTo={(more) => href("replay", { session: chosen, ...more })} />
          </>
        )}
      </Loaded>
      {runsTheGame && session && <Downloads session={session.number} />}
    </>
  );
};
