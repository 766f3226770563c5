import { useEffect, useMemo } from "preact/hooks";
import type { ChronicleSummary } from "../../projections/chronicles.ts";
import { sessionText } from "../../wording/terms.ts";
import { proofPanel } from "../../wording/web/proofs.ts";
import { backups } from "../../wording/web/backups.ts";
import { shell } from "../../wording/web/shell.ts";
import { freshId, post } from "../client/commands.ts";
import * as ledger from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { TextField } from "../kit/fields.tsx";
import { Fold, Form, useForm } from "../kit/form.tsx";
import { Loaded, Loading, ProblemNotice } from "../kit/notice.tsx";
import { ProofChecker } from "../manage/proof.tsx";
import { lastSaved } from "../standalone/copies.tsx";
import { Persistence, Sample } from "../standalone/keeping.tsx";
import { t } from "../state/language.ts";
import { useQuery } from "../state/query.ts";
import { go, hrefOf, route, shift } from "../state/route.ts";
import { standalone } from "../state/standalone.ts";
import { useTask } from "../state/task.ts";
import { tokenCommand } from "../state/way-in.ts";
import { Frame } from "./frame.tsx";
import { HeldInvitations } from "./held-invitations.tsx";
import { EntryPage } from "./entry-page.tsx";
import { Restore } from "./restore.tsx";

/** The demo is started as this server's own command is, without its flags. */
const DemoHint = () => {
  const command = useQuery(["command"], tokenCommand).data ?? "vitae token";
  return (
    <p class="hint">
      {t(shell.tryDemo)} <code>{command.replace(/\bvitae .*/, "vitae demo")}</code>
    </p>
  );
};

const NewChronicle = () => {
  const [{ name }, bind] = useForm({ name: "" });
  const id = useMemo(freshId, [name]);
  const task = useTask();
  const create = async (): Promise<void> => {
    const { chronicle } = await post({ type: "CreateChronicle", name, id });
    if (chronicle) go(hrefOf(["c", chronicle.chronicle]));
  };
  return (
    <>
      <div class="panel">
        <Form onSubmit={() => task.run(create)}>
          <TextField
            label={t(shell.chronicleName)}
            placeholder={t(shell.chronicleExample)}
            required
            {...bind("name")}
          />
          <ProblemNotice problem={task.problem} />
          <Button look="primary" disabled={task.busy}>
            {t(shell.create)}
          </Button>
        </Form>
      </div>
      {standalone.value ? (
        <>
          <Sample />
          <Persistence />
          <Fold title={t(proofPanel.title)}>
            <ProofChecker />
          </Fold>
        </>
      ) : (
        <DemoHint />
      )}
    </>
  );
};

const List = ({ chronicles }: { chronicles: readonly ChronicleSummary[] }) =>
  chronicles.length === 0 ? null : (
    <ul class="chronicles">
      {chronicles.map(({ chronicle, name, session }) => (
        <li key={chronicle}>
          <a href={hrefOf(["c", chronicle])}>
            {name} {session !== null && <small>{t(sessionText(session))}</small>}
          </a>
          {standalone.value && <p class="hint">{lastSaved(chronicle)}</p>}
        </li>
      ))}
    </ul>
  );

/** The list of chronicles. Someone who has only one, and did not ask for the list, goes straight to it. */
export const Chronicles = ({ me }: { me: ledger.Me }) => {
  const query = useQuery(["chronicles"], ledger.chronicles);
  const inPlay = query.data?.filter(({ closed }) => !closed);
  const only = inPlay?.length === 1 && route.value.path[0] !== "chronicles" ? inPlay[0] : undefined;
  useEffect(() => only && shift(hrefOf(["c", only.chronicle])), [only]);
  return (
    <Frame me={me} title={t(shell.chronicles)}>
      <Loaded query={query}>
        {(chronicles) =>
          only ? (
            <Loading />
          ) : (
            <EntryPage title={t(chronicles.length === 0 ? shell.beginChronicle : shell.chronicles)}>
              <List chronicles={chronicles.filter(({ closed }) => !closed)} />
              {chronicles.some(({ closed }) => closed) && (
                <Fold title={t(backups.closed)} open={chronicles.every(({ closed }) => closed)}>
                  <List chronicles={chronicles.filter(({ closed }) => closed)} />
                </Fold>
              )}
              <HeldInvitations />
              {me.role === "owner" && <NewChronicle />}
              {me.role === "owner" && <Restore />}
            </EntryPage>
          )
        }
      </Loaded>
    </Frame>
  );
};
