import type { Command } from "../../domain/commands.ts";
import type { RefusalRow } from "../../ledger/debug/refusals.ts";
import type { Session } from "../../projections/chronicles.ts";
import { debugging } from "../../wording/web/debug.ts";
import { commandText } from "../../wording/web/outbox.ts";
import { MAX_PAGE } from "../client/ledger.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { t, timeText } from "../state/language.ts";
import { useQuery } from "../state/query.ts";

/** A session's refusals, or those since a `seq`. A refusal is not in the feed, so they are read when the page opens. */
export const useRefusals = (session: Session | undefined, since: number): readonly RefusalRow[] | undefined => {
  const { reader, chronicle, runsTheGame } = useChronicle();
  return useQuery(["refusals", chronicle, session?.number, since], async () => {
    const rows = runsTheGame ? await reader.refusals({ session: session?.number, limit: MAX_PAGE }) : [];
    return rows.filter(({ seq }) => seq >= since);
  }).data;
};

/** Only a command that was well formed is kept whole. */
const isWhole = (row: RefusalRow): row is RefusalRow & { command: Command } => !row.abridged;

export const Refusal = ({ row }: { row: RefusalRow }) => {
  const { actor, character, recordedAt, detail } = row;
  const { nameOf } = useChronicle();
  return (
    <div class="refused">
      <p class="entry-facts">
        <b>{t(debugging.refused(actor))}</b>
        <span>{isWhole(row) ? t(commandText(row.command, nameOf)) : nameOf(character ?? "")}</span>
        <time dateTime={recordedAt}>{timeText(recordedAt)}</time>
      </p>
      <p>{detail}</p>
    </div>
  );
};
