import { shell } from "../../wording/web/shell.ts";
import { Button } from "../kit/button.tsx";
import { type Invitation, otherInvitations, signIn } from "../state/credentials.ts";
import { t } from "../state/language.ts";
import { hrefOf, shift } from "../state/route.ts";

const enter = ({ secret, chronicle }: Invitation): void => {
  shift(hrefOf(["c", chronicle]));
  signIn(secret);
};

export const HeldInvitations = () =>
  otherInvitations.value.length === 0 ? null : (
    <section class="form">
      <p class="hint">{t(shell.otherInvitations)}</p>
      {otherInvitations.value.map((invitation) => (
        <Button key={invitation.secret} onClick={() => enter(invitation)}>
          {invitation.chronicle} · {invitation.name}
        </Button>
      ))}
    </section>
  );
