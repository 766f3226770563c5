import { useState } from "preact/hooks";
import type { Verification } from "../../ledger/maintenance/verify.ts";
import { erasure } from "../../wording/erasure.ts";
import { forms } from "../../wording/web/forms.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { Button } from "../kit/button.tsx";
import { CopyButton } from "../kit/copy.tsx";
import { TextField } from "../kit/fields.tsx";
import { Form, given, useForm } from "../kit/form.tsx";
import { Loading, Notice, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { dayText, t } from "../state/language.ts";
import { sessionName } from "../state/options.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useTask } from "../state/task.ts";
import { Erase } from "./erase.tsx";
import { Proof } from "./proof.tsx";

const Verdict = ({ verification: { fault, entries, seals, sealed, attested } }: { verification: Verification }) =>
  fault ? (
    <Notice tone="bad">{fault.detail}</Notice>
  ) : (
    <Notice tone="good">
      {t(manage.sound(entries, seals))} {sealed && t(manage.sealMatches(sealed.session))}{" "}
      {attested > 0 && t(erasure.attested(attested))}
    </Notice>
  );

export const Seals = () => {
  const { me, reader, sessions, sheets } = useChronicle();
  const [{ seal }, bind] = useForm({ seal: "" });
  const task = useTask<Verification>();
  // A verdict is on one seal and on the chronicle as it then stood.
  const question = JSON.stringify([seal, sessions, sheets.map(({ entry }) => entry)]);
  const [asked, setAsked] = useState<string>();
  const verify = (): void => {
    if (!task.busy) setAsked(question);
    task.run(() => reader.verify(given(seal)));
  };
  return (
    <>
      <Panel title={t(manage.verify)} hint={t(manage.verifyHint)}>
        <Form onSubmit={verify}>
          <div class="inline">
            <TextField label={t(manage.seal)} placeholder={t(forms.optional)} {...bind("seal")} />
            <Button look="primary" disabled={task.busy}>
              {t(manage.verify)}
            </Button>
          </div>
        </Form>
        {task.busy && <Loading />}
        {task.result && asked === question && <Verdict verification={task.result} />}
        <ProblemNotice problem={asked === question ? task.problem : undefined} />
      </Panel>
      <Panel title={t(SECTION.seals)} hint={t(sessions.length > 0 ? forms.sealHint : manage.noSessions)}>
        <ul class="rows">
          {sessions.toReversed().map((session) => (
            <li key={session.number}>
              <div>
                <b>{sessionName(session)}</b> <span class="hint">{dayText(session.startedAt)}</span>
                {session.seal ? <code class="seal">{session.seal}</code> : <p class="hint">{t(manage.notSealed)}</p>}
              </div>
              {session.seal && <CopyButton words={session.seal}>{t(forms.copySeal)}</CopyButton>}
            </li>
          ))}
        </ul>
      </Panel>
      <Proof />
      {me.role === "owner" && <Erase />}
    </>
  );
};
