import type { CommandOf } from "../../domain/commands.ts";
import { levelsOf, sessionText } from "../../wording/terms.ts";
import { debugging } from "../../wording/web/debug.ts";
import { Dialog } from "../kit/dialog.tsx";
import { CarryForward, useConsequences } from "../replay/carry-forward.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import { CommandForm } from "./command-form.tsx";

/** A hit of an earlier session: by itself on today's track or, where that is not the same, at its place. */
export const ForgottenHitDialog = ({ hit, session }: { hit: CommandOf<"ApplyDamage">; session: number }) => {
  const { close, nameOf } = useChronicle();
  const { character, type, damage, levels, source, attacker, note, secret } = hit;
  const asked = { character, with: { type, damage, levels, source, attacker }, forSession: session };
  const later = useConsequences(asked);
  const bears = later.bears || Boolean(later.query.data?.cases.length);
  return (
    <Dialog title={t(debugging.forgottenHit(nameOf(character)))} onClose={close}>
      <CommandForm
        command={{ ...hit, forSession: session }}
        submit={bears ? t(debugging.onlyThis) : undefined}
        previewed
        onAccepted={close}
      >
        <p>
          {t(sessionText(session))}: {t(levelsOf(levels, damage))}
        </p>
        {bears && <p class="hint">{t(debugging.judgedToday)}</p>}
      </CommandForm>
      {bears && <CarryForward request={{ ...asked, note, secret }} found={later.query} onAccepted={close} />}
    </Dialog>
  );
};
