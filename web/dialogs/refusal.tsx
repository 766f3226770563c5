import { useState } from "preact/hooks";
import type { Command, CommandOf } from "../../domain/commands.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { isUnanswered, recorded } from "../client/commands.ts";
import { Button } from "../kit/button.tsx";
import { TextField } from "../kit/fields.tsx";
import { Actions } from "../kit/form.tsx";
import { Notice } from "../kit/notice.tsx";
import { useCell } from "../state/cell.ts";
import { t } from "../state/language.ts";
import { useAddressee, useChronicle } from "../state/chronicle-context.ts";
import type { Refusal, Sender } from "../state/sender.ts";
import { BloodDialog } from "./blood.tsx";
import { ConditionDialog } from "./condition.tsx";
import { reasonOf, usePreview } from "./preview.tsx";
import { RecoveryDialog } from "./recovery.tsx";

type Spend = CommandOf<"SpendBlood" | "SpendBloodToHeal">;

/** Each way round the limit is tried as a dry run, and only those that the ledger would accept are offered. */
const OtherWaysToSpend = ({ spend, send }: { spend: Spend; send: Sender["send"] }) => {
  const { turn, runsTheGame } = useChronicle();
  const [reason, setReason] = useState("");
  const next = turn.number + 1;
  const later: Command = { ...spend, turn: String(next) };
  const spread: Command = { ...spend, turn: undefined, spread: true };
  const tried = [usePreview(later), usePreview(spread), usePreview(runsTheGame ? { ...spend, override: "?" } : null)];
  const [canWait, canSpread, canOverride] = tried.map(({ data }) => Boolean(data));
  if (tried.some(({ data, problem }) => data === undefined && !problem)) return null;

  const wait = (): void => {
    turn.set(next);
    void send(later);
  };
  const override = (): void => void send({ ...spend, override: reason });
  return (
    <>
      <Actions>
        {canWait && <Button onClick={wait}>{t(table.inNextTurn(next))}</Button>}
        {canSpread && <Button onClick={() => void send(spread)}>{t(table.outOfCombat)}</Button>}
      </Actions>
      {canOverride && (
        <div
          class="inline"
          onKeyDown={(event) => {
            if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
            event.preventDefault();
            override();
          }}
        >
          <TextField label={t(table.overrideReason)} value={reason} onChange={setReason} />
          <Button disabled={reason.trim() === ""} onClick={override}>
            {t(table.override)}
          </Button>
        </div>
      )}
    </>
  );
};

const WayOut = ({ refusal: { problem, command }, sender }: { refusal: Refusal; sender: Sender }) => {
  const { runsTheGame, open, href } = useChronicle();
  const { code } = problem;
  const sheet = useAddressee(command);
  const offer = (words: string, dialog: Parameters<typeof open>[0]) => (
    <Button
      onClick={() => {
        sender.clear();
        open(dialog);
      }}
    >
      {words}
    </Button>
  );

  if (isUnanswered(problem) || code === "unavailable") {
    return <Button onClick={() => void sender.send(command)}>{t(table.sendAgain)}</Button>;
  }
  if (code === "cannot-revert") {
    return <a href={href("history", { character: sheet?.character })}>{t(table.seeHistory)}</a>;
  }
  if (!sheet) return null;
  if (code === "not-enough-blood") return offer(t(forms.feed), <BloodDialog sheet={sheet} action="feed" />);
  if (code === "character-dead" && runsTheGame) return offer(t(forms.condition), <ConditionDialog sheet={sheet} />);
  if (command.type !== "SpendBlood" && command.type !== "SpendBloodToHeal") return null;
  if (code === "nothing-to-heal") {
    return runsTheGame && sheet.level !== null ? offer(t(forms.recovery), <RecoveryDialog sheet={sheet} />) : null;
  }
  if (code !== "turn-limit" && code !== "not-allowed") return null;
  return <OtherWaysToSpend key={command.id} spend={{ ...command, id: undefined }} send={sender.send} />;
};

/** Why a command was refused, and what can be done about it. */
export const RefusalNotice = ({ sender, dismissable }: { sender: Sender; dismissable?: boolean }) => {
  const { refusal } = sender;
  const sheet = useAddressee(refusal?.command);
  const ids = useCell(recorded);
  if (!refusal) return null;
  const onDismiss = dismissable ? sender.clear : undefined;
  if (isUnanswered(refusal.problem) && ids.some((id) => id === refusal.command.id)) {
    return (
      <Notice tone="good" onDismiss={onDismiss}>
        {t(table.recordedAfterAll)}
      </Notice>
    );
  }
  return (
    <Notice tone="bad" onDismiss={onDismiss}>
      <p>
        {dismissable && sheet && <b>{sheet.name}: </b>}
        {reasonOf(refusal.problem, sheet)}
      </p>
      <WayOut refusal={refusal} sender={sender} />
    </Notice>
  );
};
