import { Fragment, type VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { toldApart } from "../../domain/names.ts";
import { shell } from "../../wording/web/shell.ts";
import { type Me, readerOf } from "../client/ledger.ts";
import { Loading, Notice } from "../kit/notice.tsx";
import { openOutbox } from "../outbox/outbox.ts";
import { t } from "../state/language.ts";
import { liveChronicle } from "../state/live.ts";
import { hrefOf, route } from "../state/route.ts";
import { type OpenChronicle, ChronicleContext } from "../state/chronicle-context.ts";
import { turnOf } from "../state/turn.ts";
import { Announcer } from "./announcer.tsx";
import { Frame } from "./frame.tsx";
import { Views } from "./views.tsx";

/** Follows one chronicle, and gives it to every view inside. */
export const Chronicle = ({ me, chronicle }: { me: Me; chronicle: string }) => {
  const reader = useMemo(() => readerOf(chronicle), [chronicle]);
  const live = useMemo(() => liveChronicle(reader, me.npcs), [reader]);
  const outbox = useMemo(() => openOutbox(chronicle, me.name, live.take, live.cutOffIn), [live, me.name]);
  useEffect(outbox.start, [outbox]);
  useEffect(() => live.start(outbox.heard), [outbox]);
  const { snapshot, problem, online, heard } = live.state.value;
  const [dialog, setDialog] = useState<{ node: VNode; key: number } | null>(null);
  useEffect(() => route.subscribe(() => setDialog(null)), []);

  if (!snapshot) {
    return (
      <Frame me={me}>
        {problem ? (
          <Notice tone="bad">
            <p>{problem.message}</p>
            <a href={hrefOf(["chronicles"])}>{t(shell.chronicles)}</a>
          </Notice>
        ) : (
          <Loading />
        )}
      </Frame>
    );
  }

  const runsTheGame = me.role === "owner" || me.role === "storyteller";
  const apart = toldApart(snapshot.sheets);
  const names = new Map(snapshot.sheets.map((sheet) => [sheet.character, apart(sheet)]));
  const context: OpenChronicle = {
    ...snapshot,
    ...{ me, reader, outbox, runsTheGame },
    turn: turnOf(snapshot.summary, outbox),
    chronicle: snapshot.summary.chronicle,
    nameOf: (character) => names.get(character) ?? character,
    plays: ({ character }) => runsTheGame || me.characters.includes(character),
    open: (node) => setDialog((last) => ({ node, key: (last?.key ?? 0) + 1 })),
    close: () => setDialog(null),
    href: (view, query) => hrefOf(["c", chronicle, ...view.split("/")], query),
  };
  return (
    <ChronicleContext.Provider value={context}>
      <Views online={online}>
        <Announcer heard={heard} />
        {dialog && <Fragment key={dialog.key}>{dialog.node}</Fragment>}
      </Views>
    </ChronicleContext.Provider>
  );
};
