import { useEffect, useErrorBoundary } from "preact/hooks";
import { shell } from "../../wording/web/shell.ts";
import * as ledger from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { Loaded, Notice } from "../kit/notice.tsx";
import { Reference } from "../reference/reference.tsx";
import { invitationTo, rememberAs, signIn, token } from "../state/credentials.ts";
import { language, t } from "../state/language.ts";
import { useAskedEvery, useQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { goToWantedPage } from "../state/wanted-page.ts";
import { keepInvitation } from "../state/way-in.ts";
import { Chronicle } from "./chronicle.tsx";
import { Chronicles } from "./chronicles.tsx";
import { Frame } from "./frame.tsx";
import { SignIn } from "./sign-in.tsx";

/** An invitation's characters may be changed while its page is open. */
const ME_MS = 15_000;

const SignedIn = () => {
  const me = useQuery(["me"], ledger.me);
  const [place, chronicle] = route.value.path;
  useAskedEvery(ME_MS, me);
  useEffect(() => {
    if (!me.data) return;
    rememberAs(me.data);
    goToWantedPage(me.data);
  }, [me.data]);
  const isGuest = Boolean(me.data?.chronicle);
  useEffect(() => {
    if (isGuest) keepInvitation();
  }, [isGuest]);
  const isElsewhere = place === "c" && me.data?.chronicle && me.data.chronicle !== chronicle;
  const better = isElsewhere ? invitationTo(chronicle) : undefined;
  useEffect(() => {
    if (better) signIn(better);
  }, [better]);
  if (!me.data || better) {
    return (
      <Frame>
        <Loaded query={me}>{() => null}</Loaded>
      </Frame>
    );
  }
  return place === "c" && chronicle ? (
    <Chronicle key={chronicle} me={me.data} chronicle={chronicle} />
  ) : (
    <Chronicles me={me.data} />
  );
};

export const App = () => {
  const lang = language.value;
  const secret = token.value;
  const { path } = route.value;
  const broken = Boolean(useErrorBoundary(reportError)[0]);
  useEffect(() => void (document.documentElement.lang = lang), [lang]);

  if (broken) {
    return (
      <Frame>
        <Notice tone="bad">
          <p>{t(shell.broken)}</p>
          <Button onClick={() => location.reload()}>{t(shell.reload)}</Button>
        </Notice>
      </Frame>
    );
  }
  if (path[0] === "api") return <Reference />;
  return secret === null && !standalone.value ? <SignIn /> : <SignedIn key={secret} />;
};
