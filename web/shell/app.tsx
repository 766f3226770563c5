import { useEffect, useErrorBoundary } from "preact/hooks";
import { shell } from "../../wording/web/shell.ts";
import * as ledger from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { Loaded, Notice } from "../kit/notice.tsx";
import { Reference } from "../reference/reference.tsx";
import { rememberAs, token } from "../state/credentials.ts";
import { language, t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { Chronicle } from "./chronicle.tsx";
import { Chronicles } from "./chronicles.tsx";
import { Frame } from "./frame.tsx";
import { SignIn } from "./sign-in.tsx";

const SignedIn = () => {
  const me = useQuery(["me"], ledger.me);
  const [place, chronicle] = route.value.path;
  useEffect(() => me.data && rememberAs(me.data), [me.data]);
  if (!me.data) {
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
  return secret === null ? <SignIn /> : <SignedIn key={secret} />;
};
