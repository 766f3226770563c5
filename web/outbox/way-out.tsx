import { useState } from "preact/hooks";
import type { Command, CommandOf } from "../../domain/commands.ts";
import { forms } from "../../wording/web/forms.ts";
import { table } from "../../wording/web/table.ts";
import { BloodDialog } from "../dialogs/blood.tsx";
import { ConditionDialog } from "../dialogs/condition.tsx";
import { usePreview } from "../dialogs/preview.tsx";
import { RecoveryDialog } from "../dialogs/recovery.tsx";
import { Button } from "../kit/button.tsx";
import { TextField } from "../kit/fields.tsx";
import { Actions } from "../kit/form.tsx";
import { useAddressee, useChronicle } from "../state/chronicle-context.ts";
import { t } from "../state/language.ts";
import type { Action, Reason } from "./outbox.ts";

type Send = (command: Command) => void;
type Spend = CommandOf<"SpendBlood" | "SpendBloodToHeal">;

/** Each way round the limit is tried as a dry run, and only those that the ledger would accept are offered. */
const OtherWaysToSpend = ({ spend, send }: { spend: Spend; send: Send }) => {
  const { turn, runsTheGame } = useChronicle();
  const [reason, setReason] = useState("");
  // The table may have moved on since the refusal, and then the turn that it is in will do.
  const now: Command = { ...spend, turn: undefined };
  const next = turn.number === null ? null : turn.number + 1;
  const spread: Command = { ...now, spread: true };
  const tried = [
    usePreview(turn.number === null ? null : now),
    usePreview(runsTheGame && next !== null ? { ...spend, turn: String(next) } : null),
    usePreview(spread),
    usePreview(runsTheGame ? { ...spend, override: "?" } : null),
  ];
  const [fitsNow, fitsNext, canSpread, canOverride] = tried.map(({ data }) => Boolean(data));
  if (tried.some(({ data, problem }) => data === undefined && !problem)) return null;

  const later = fitsNow ? turn.number : fitsNext ? next : null;
  const wait = (): void => {
    if (later !== turn.number) turn.set(later);
    send(now);
  };
  const override = (): void => send({ ...spend, override: reason });
  return (
    <>
      <Actions>
        {later !== null && (
          <Button once onClick={wait}>
            {t(table.inNextTurn(later))}
          </Button>
        )}
        {canSpread && <Button onClick={() => send(spread)}>{t(table.outOfCombat)}</Button>}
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

/** What can be done about a refusal. `send` sends another command in place of the refused one. */
export const WayOut = ({
  action: { id, command },
  code,
  send,
}: {
  action: Action;
  code: Reason["code"];
  send: Send;
}) => {
  const { runsTheGame, open, href, outbox } = useChronicle();
  const sheet = useAddressee(command);
  const offer = (words: string, dialog: Parameters<typeof open>[0]) => (
    <Button
      onClick={() => {
        outbox.dismiss(id);
        open(dialog);
      }}
    >
      {words}
    </Button>
  );

  if (code === "unavailable") {
    return <Button onClick={() => outbox.sendAgain(id)}>{t(table.sendAgain)}</Button>;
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
  if (code !== "turn-limit" && code !== "not-allowed" && code !== "forbidden") return null;
  return <OtherWaysToSpend key={id} spend={command} send={send} />;
};
