import type { Sheet } from "../../domain/character/sheet.ts";
import { table } from "../../wording/web/table.ts";
import { BloodDialog } from "../dialogs/blood.tsx";
import { HitDialog } from "../dialogs/hit.tsx";
import { MoreDialog } from "../dialogs/more.tsx";
import { RecoveryDialog } from "../dialogs/recovery.tsx";
import { Button } from "../kit/button.tsx";
import { t } from "../state/language.ts";
import { addressOf, useChronicle } from "../state/chronicle-context.ts";
import { caseId } from "./open-case.tsx";

/** A closed row has room for the `brief` set alone. */
export const CardActions = ({ sheet, brief }: { sheet: Sheet; brief: boolean }) => {
  const { open, runsTheGame, outbox } = useChronicle();
  const name = useChronicle().nameOf(sheet.character);
  const { blood } = sheet;
  const [pending] = sheet.openCases;
  const heal = (): void =>
    blood
      ? void outbox.send({ type: "SpendBloodToHeal", ...addressOf(sheet), points: 1 })
      : open(<RecoveryDialog sheet={sheet} />);
  return (
    <div class="card-actions">
      {!brief && runsTheGame && pending && (
        <Button look="gold" onClick={() => document.getElementById(caseId(sheet, pending))?.focus()}>
          {t(table.goToCase)}
        </Button>
      )}
      <Button look="primary" label={t(table.hitOn(name))} onClick={() => open(<HitDialog sheet={sheet} />)}>
        {t(table.hit)}
      </Button>
      {(blood !== null || runsTheGame) && (
        <Button once label={t(table.healOn(name))} onClick={heal}>
          {t(table.heal)}
        </Button>
      )}
      {!brief && blood && (
        <Button label={t(table.bloodOn(name))} onClick={() => open(<BloodDialog sheet={sheet} />)}>
          {t(table.blood)}
        </Button>
      )}
      {!brief && (
        <Button icon="more" label={t(table.moreOn(name))} onClick={() => open(<MoreDialog sheet={sheet} />)} />
      )}
    </div>
  );
};
