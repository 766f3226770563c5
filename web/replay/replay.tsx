import type { AuditRow } from "../../projections/queries/entries.ts";
import { history } from "../../wording/web/history.ts";
import { MAX_PAGE, type Reader } from "../client/ledger.ts";
import { SelectField } from "../kit/fields.tsx";
import { Loaded } from "../kit/notice.tsx";
import { t } from "../state/language.ts";
import { sessionOptions } from "../state/options.ts";
import { useQuery } from "../state/query.ts";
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
  const { reader, sessions, version, href } = useChronicle();
  const session = route.get().query.get("session") ?? String(sessions.at(-1)?.number ?? LATEST);
  const query = useQuery([session, version], async () => ({ ...(await stepsOf(reader, session)), session }));
  const chooser = (
    <SelectField
      label={t(history.session)}
      value={session}
      options={[...sessionOptions(sessions), [LATEST, t(history.latestEntries)]]}
      onChange={(chosen) => shift(href("replay", { session: chosen }))}
    />
  );
  return (
    <Loaded query={query}>
      {({ steps, cut, session: loaded }) => (
        <>
          {cut && <p class="tip">{t(history.onlyFirst(MOST_STEPS))}</p>}
          <Player steps={steps} session={loaded}>
            {chooser}
          </Player>
        </>
      )}
    </Loaded>
  );
};
