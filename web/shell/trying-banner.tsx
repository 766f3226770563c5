import { ROLE, shell } from "../../wording/web/shell.ts";
import type { Me } from "../client/ledger.ts";
import { Button } from "../kit/button.tsx";
import { Notice } from "../kit/notice.tsx";
import { ownerToken, signIn } from "../state/credentials.ts";
import { t } from "../state/language.ts";

/** For an owner who has opened someone's invitation to try it. */
export const TryingBanner = ({ me }: { me: Me }) => {
  const owner = ownerToken();
  return me.role === "owner" || owner === null ? null : (
    <div class="banner">
      <Notice tone="mind">
        <p>{t(shell.signedInAs(me.name, ROLE[me.role]))}.</p>
        <Button onClick={() => signIn(owner)}>{t(shell.backToOwner)}</Button>
      </Notice>
    </div>
  );
};
