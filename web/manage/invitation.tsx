import type { IssuedToken } from "../../ledger/access/tokens.ts";
import { manage } from "../../wording/web/manage.ts";
import type { Me } from "../client/ledger.ts";
import { CopyButton } from "../kit/copy.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { SelectField } from "../kit/fields.tsx";
import { useForm } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { QrCode } from "../kit/qr-code.tsx";
import { t } from "../state/language.ts";
import { onLoopback } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";

/** The addresses at which another device can reach the ledger. */
const outwardAddresses = (me: Me): readonly string[] => (onLoopback ? me.addresses : [location.origin]);

export const LoopbackNotice = () =>
  outwardAddresses(useChronicle().me).length > 0 ? null : <Notice tone="mind">{t(manage.loopback)}</Notice>;

export const InvitationDialog = ({ issued }: { issued: IssuedToken }) => {
  const { me, close } = useChronicle();
  const addresses = outwardAddresses(me);
  const [{ address }, bind] = useForm({ address: addresses[0] ?? location.origin });
  const link = `${address}/#token=${issued.token}`;
  return (
    <Dialog title={t(manage.invitationFor(issued.name))} onClose={close}>
      <p>{t(manage.shownOnce)}</p>
      <LoopbackNotice />
      {addresses.length > 1 && (
        <SelectField label={t(manage.address)} options={addresses.map((each) => [each, each])} {...bind("address")} />
      )}
      <QrCode words={link} label={t(manage.qrCode)} />
      <code class="seal">{link}</code>
      <CopyButton words={link}>{t(manage.copyLink)}</CopyButton>
    </Dialog>
  );
};
