import type { AuditRow } from "../../projections/queries/entries.ts";
import { history } from "../../wording/web/history.ts";
import { MAX_PAGE, type Reader } from "../client/ledger.ts";
import { SelectField } from "../kit/fields.tsx";
import { Loaded } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { sessionOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { route, shift } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { Player } from "./player.tsx";

const LATEST = "latest";
const MOST_STEPS = 5 * MAX_PAGE;

const stepsOf = async (reader: Reader, session: string): Promise<{ steps: AuditRow[]; cut: boolean }> => {
  if (session === LATEST)
    return { steps: (await reader.entries({ order: "desc" }, MAX_PAGE)).rows.toReversed(), cut: false };
  const { rows, next } = await reader.entries({ session }, MOST_STEPS);
  return { steps: [...rows], cut: next !== null };
};

export const Replay = () => {
  const { reader, sessions, href } = useChronicle();
  const session = route.value.query.get("session") ?? String(sessions.at(-1)?.number ?? LATEST);
  const query = useLiveQuery(["steps", session], () => stepsOf(reader, session));
  const chooser = (
    <SelectField
      label={t(history.session)}
      value={session}
      options={[...sessionOptions(sessions), [LATEST, t(history.latestEntries)]]}
      onChange={(chosen) => shift(href("replay", { session: chosen }))}
    />
  );
  return (
    <>
      {!query.data && <div class="replay-head">{chooser}</div>}
      <Loaded query={query}>
        {({ steps, cut }) => (
          <>
            {cut && <p class="tip">{t(history.onlyFirst(MOST_STEPS))}</p>}
            <Player steps={steps} session={session}>
              {chooser}
            </Player>
          </>
        )}
      </Loaded>
    </>
  );
};
