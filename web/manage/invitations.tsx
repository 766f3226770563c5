import { useEffect } from "preact/hooks";
import type { Grant } from "../../ledger/access/grants.ts";
import type { TokenRequest } from "../../ledger/access/tokens.ts";
import { manage, SECTION } from "../../wording/web/manage.ts";
import { ROLE, shell } from "../../wording/web/shell.ts";
import { Button } from "../kit/button.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Check, Checks, Choice, TextField } from "../kit/fields.tsx";
import { Actions, Form, useForm } from "../kit/form.tsx";
import { Loaded, ProblemNotice } from "../kit/notice.tsx";
import { Panel } from "../kit/panel.tsx";
import { dayText, t } from "../state/language.ts";
import { characterOptions } from "../state/options.ts";
import { useQuery } from "../state/query.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { useTask } from "../state/task.ts";
import { InvitationDialog, LoopbackNotice } from "./invitation.tsx";
import { useIssuer } from "./issuer.ts";
import { PhonesSwitch } from "./phones.tsx";

const ROLES = ["player", "viewer", "storyteller"] as const;

const InviteForm = ({ onIssued }: { onIssued: () => void }) => {
  const { sheets, open } = useChronicle();
  const issue = useIssuer();
  const [{ name, role, characters, npcs }, bind] = useForm<Required<TokenRequest>>({
    name: "",
    role: "player",
    characters: [],
    npcs: false,
  });
  const task = useTask();
  const invite = async (): Promise<void> => {
    const powers = { player: { characters }, viewer: { npcs }, storyteller: {} }[role];
    open(<InvitationDialog issued={await issue({ name, role, ...powers })} />);
    bind("name").onChange("");
    bind("characters").onChange([]);
    bind("npcs").onChange(false);
    onIssued();
  };
  return (
    <Form onSubmit={() => task.run(invite)}>
      <TextField label={t(manage.guestName)} required {...bind("name")} />
      <Choice label={t(manage.role)} options={ROLES.map((each) => [each, t(ROLE[each])])} {...bind("role")} />
      <p class="hint">{t(manage.roleHint[role])}</p>
      {role === "player" && (
        <Checks
          label={t(manage.theirCharacters)}
          options={characterOptions(sheets.filter(({ npc, retired }) => !npc && !retired))}
          {...bind("characters")}
        />
      )}
      {role === "viewer" && <Check label={t(manage.seesNpcs)} {...bind("npcs")} />}
      <ProblemNotice problem={task.problem} />
      <Button look="primary" disabled={task.busy || (role === "player" && characters.length === 0)}>
        {t(manage.invite)}
      </Button>
    </Form>
  );
};

const ChangeDialog = ({ grant, onChanged }: { grant: Grant; onChanged: () => void }) => {
  const { reader, sheets, close } = useChronicle();
  const [{ characters }, bind] = useForm<{ characters: readonly string[] }>({ characters: grant.characters });
  const task = useTask<Grant>();
  const offered = sheets.filter(
    ({ character, npc, retired }) => (!npc && !retired) || grant.characters.includes(character),
  );
  // In an effect, so that an answer that comes after this dialog has gone closes no other.
  useEffect(() => task.result && close(), [task.result]);
  return (
    <Dialog title={t(manage.changeOf(grant.name))} onClose={close}>
      <Form onSubmit={() => task.run(() => reader.changeInvitation(grant.id, characters).finally(onChanged))}>
        <Checks label={t(manage.theirCharacters)} options={characterOptions(offered)} {...bind("characters")} />
        <p class="hint">{t(manage.changeHint)}</p>
        <ProblemNotice problem={task.problem} />
        <Button look="primary" disabled={task.busy || characters.length === 0}>
          {t(shell.save)}
        </Button>
      </Form>
    </Dialog>
  );
};

/** The one thing here that cannot be undone, so it asks first. */
const RevokeDialog = ({ grant, onRevoked }: { grant: Grant; onRevoked: () => void }) => {
  const { reader, close } = useChronicle();
  const task = useTask();
  return (
    <Dialog title={t(manage.revokeOf(grant.name))} onClose={close}>
      <Form onSubmit={() => task.run(() => reader.revoke(grant.id).then(onRevoked).then(close))}>
        <p>{t(manage.revokeHint)}</p>
        <ProblemNotice problem={task.problem} />
        <Button look="primary">{t(manage.revoke)}</Button>
      </Form>
    </Dialog>
  );
};

export const Invitations = () => {
  const { me, reader, sheets, open } = useChronicle();
  const grants = useQuery(["invitations", reader.root], reader.tokens);
  const about = ({ role, characters, npcs, issuedAt }: Grant): string =>
    [
      t(ROLE[role]),
      ...sheets.filter(({ character }) => characters.includes(character)).map(({ name }) => name),
      ...(role === "viewer" && npcs ? [t(manage.seesNpcs)] : []),
      dayText(issuedAt),
    ].join(" · ");
  return (
    <>
      <Panel title={t(SECTION.invitations)} hint={t(manage.inviteHint)}>
        {me.role === "owner" && <PhonesSwitch />}
        <LoopbackNotice />
        <InviteForm onIssued={grants.again} />
      </Panel>
      <Panel title={t(manage.inForce)} hint={grants.data?.length === 0 ? t(manage.nobodyInvited) : undefined}>
        <Loaded query={grants}>
          {(held) => (
            <ul class="rows">
              {held.map((grant) => (
                <li key={grant.id}>
                  <div>
                    <b>{grant.name}</b>
                    <p class="hint">{about(grant)}</p>
                  </div>
                  <Actions>
                    {grant.role === "player" && (
                      <Button
                        label={t(manage.changeOf(grant.name))}
                        onClick={() => open(<ChangeDialog grant={grant} onChanged={grants.again} />)}
                      >
                        {t(manage.change)}
                      </Button>
                    )}
                    <Button
                      label={t(manage.revokeOf(grant.name))}
                      onClick={() => open(<RevokeDialog grant={grant} onRevoked={grants.again} />)}
                    >
                      {t(manage.revoke)}
                    </Button>
                  </Actions>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      </Panel>
    </>
  );
};
