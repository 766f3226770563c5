import { useEffect } from "preact/hooks";
import { shell } from "../../wording/web/shell.ts";
import { Button } from "../kit/button.tsx";
import { TextField } from "../kit/fields.tsx";
import { Form, useForm } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { signIn, tokenInLink, turnedAway } from "../state/credentials.ts";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { keepWantedPage } from "../state/wanted-page.ts";
import { findWayIn } from "../state/way-in.ts";
import { HeldInvitations } from "./held-invitations.tsx";
import { Frame } from "./frame.tsx";
import { EntryPage } from "./entry-page.tsx";

export const SignIn = () => {
  const [{ link }, bind] = useForm({ link: "" });
  const refused = turnedAway.value;
  const command = useQuery(["way in"], findWayIn).data;
  useEffect(keepWantedPage, [route.value]);
  return (
    <Frame title={t(shell.signIn)}>
      <EntryPage title={t(shell.signIn)}>
        {refused && <Notice tone="bad">{t(shell.turnedAway)}</Notice>}
        <div class="panel">
          <Form onSubmit={() => signIn(tokenInLink(link) ?? link)}>
            <p>{t(shell.signInHint)}</p>
            <TextField label={t(shell.linkOrToken)} required {...bind("link")} />
            <Button look="primary">{t(shell.signIn)}</Button>
          </Form>
        </div>
        <HeldInvitations />
        <p class="hint">
          {t(shell.lostLink)} <code>{command ?? "vitae token"}</code>
        </p>
      </EntryPage>
    </Frame>
  );
};
