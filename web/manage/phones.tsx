import { manage } from "../../wording/web/manage.ts";
import { json } from "../client/request.ts";
import { Check } from "../kit/fields.tsx";
import { ProblemNotice } from "../kit/notice.tsx";
import { QrCode } from "../kit/qr-code.tsx";
import { t } from "../state/language.ts";
import { askAgain, useQuery } from "../state/query.ts";
import { useTask } from "../state/task.ts";

interface Phones {
  readonly on: boolean;
  readonly switchable: boolean;
  readonly addresses: readonly string[];
}

/** The owner's switch. It shows nothing where the server's settings decide who can reach it. */
export const PhonesSwitch = () => {
  const { data } = useQuery(["phones"], () => json<Phones>("/v1/phones"));
  const task = useTask();
  const turn = async (on: boolean): Promise<void> => {
    await json("/v1/phones", { method: "POST", body: { on } });
    await Promise.all([askAgain("phones"), askAgain("me")]);
  };
  if (!data?.switchable) return null;
  return (
    <div class="form">
      <Check label={t(manage.letPhonesIn)} value={data.on} onChange={(on) => task.run(() => turn(on))} />
      <p class="hint">{t(data.on ? manage.phonesOn : manage.phonesOff)}</p>
      <ProblemNotice problem={task.problem} />
      {data.addresses.map((address) => (
        <div key={address}>
          <QrCode words={address} label={address} />
          <code class="seal">{address}</code>
        </div>
      ))}
    </div>
  );
};
