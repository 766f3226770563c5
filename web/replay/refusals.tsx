import type { RefusalRow } from "../../ledger/debug/refusals.ts";
import type { Session } from "../../projections/chronicles.ts";
import { debugging } from "../../wording/web/debug.ts";
import { MAX_PAGE } from "../client/ledger.ts";
import { Fold } from "../kit/form.tsx";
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

export const Refusal = ({ row: { actor, character, recordedAt, detail, command } }: { row: RefusalRow }) => {
  const { nameOf } = useChronicle();
  return (
    <div class="refused">
      <p class="entry-facts">
        <b>{t(debugging.refused(actor))}</b>
        {character !== null && <span>{nameOf(character)}</span>}
        <time dateTime={recordedAt}>{timeText(recordedAt)}</time>
      </p>
      <p>{detail}</p>
      <Fold title={t(debugging.command)}>
        <pre tabIndex={0}>{JSON.stringify(command, null, 2)}</pre>
      </Fold>
    </div>
  );
};
