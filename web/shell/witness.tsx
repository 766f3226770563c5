import type { ComponentChildren } from "preact";
import { witness } from "../../wording/web/proofs.ts";
import { Button } from "../kit/button.tsx";
import { Fold } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { useWitness } from "../state/witness.ts";

/** An alarm stands above the view, and the quiet word that all is well below it. */
export const Witnessed = ({ children }: { children: ComponentChildren }) => {
  const { session, alarm, accept } = useWitness();
  return (
    <>
      {alarm !== undefined && (
        <div class="loss-banner">
          <Notice tone="bad">
            <p>
              <b>{t(witness.alarm)}</b> {alarm}
            </p>
            <Fold title={t(witness.whatNow)}>
              <p>{t(witness.advice)}</p>
              <Button onClick={accept}>{t(witness.accept)}</Button>
            </Fold>
          </Notice>
        </div>
      )}
      {children}
      {session !== undefined && <p class="hint">{t(witness.checked(session))}</p>}
    </>
  );
};
