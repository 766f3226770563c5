import type { EraseRequest, Erasure } from "../../ledger/erasure/erase.ts";
import { erasePanel, erasure } from "../../wording/erasure.ts";
import { json } from "../client/request.ts";
import { Button } from "../kit/button.tsx";
import { Choice, TextField } from "../kit/fields.tsx";
import { Form, useForm } from "../kit/form.tsx";
import { Loading, Notice, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { useTask } from "../state/task.ts";

const List = ({ items }: { items: readonly string[] }) => (
  <ul>
    {items.map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

const Outcome = ({ found, onConfirm }: { found: Erasure; onConfirm: () => void }) =>
  !found.erased && found.texts.length === 0 ? (
    <Notice tone="mind">{t(erasure.nothing)}</Notice>
  ) : (
    <Notice tone={found.erased ? "good" : "mind"}>
      <p>{t(found.erased ? erasure.done(found) : erasure.would(found))}</p>
      {!found.erased && <List items={found.texts} />}
      {!found.erased && <p>{t(erasure.alsoRefusals)}</p>}
      {found.attested > 0 && <p>{t(erasure.attested(found.attested))}</p>}
      <p>{t(erasure.outOfReachHeading)}</p>
      <List items={found.outOfReach} />
      {!found.erased && <Button onClick={onConfirm}>{t(erasePanel.confirm)}</Button>}
    </Notice>
  );

/** Only what was previewed can be erased: a change to the form takes the button away. */
export const Erase = () => {
  const { reader } = useChronicle();
  const [{ what, name }, bind] = useForm<{ what: "entry" | "actor"; name: string }>({ what: "entry", name: "" });
  const task = useTask<{ asked: string; found: Erasure }>();
  const asked = `${what} ${name}`;
  const send = (confirm: boolean): void => {
    const body: EraseRequest = { [what]: name, confirm };
    task.run(async () => ({
      asked,
      found: await json<Erasure>(`${reader.root}/erasures`, { method: "POST", body, signal: null }),
    }));
  };
  return (
    <Panel title={t(erasePanel.title)} hint={t(erasePanel.hint)}>
      <Form onSubmit={() => send(false)}>
        <Choice
          label={t(erasePanel.what)}
          options={[
            ["entry", t(erasePanel.entry)],
            ["actor", t(erasePanel.actor)],
          ]}
          {...bind("what")}
        />
        <div class="inline">
          <TextField label={t(what === "entry" ? erasePanel.entryField : erasePanel.actorField)} {...bind("name")} />
          <Button look="primary" disabled={task.busy || name.trim() === ""}>
            {t(erasePanel.preview)}
          </Button>
        </div>
      </Form>
      {task.busy && <Loading />}
      {task.result?.asked === asked && <Outcome found={task.result.found} onConfirm={() => send(true)} />}
      <ProblemNotice problem={task.problem} />
    </Panel>
  );
};
