import type { TimelineRow } from "../../projections/queries/timeline.ts";
import { dashboard } from "../../wording/web/dashboard.ts";
import { history } from "../../wording/web/history.ts";
import { table } from "../../wording/web/table.ts";
import type { Reader } from "../client/ledger.ts";
import { ApproximateMark, DiffersMark, HistorySwitch } from "../kit/history-switch.tsx";
import { Loaded } from "../kit/notice.tsx";
import { useChronicle } from "../state/chronicle-context.ts";
import { useMended } from "../state/history-view.ts";
import { t } from "../state/language.ts";
import { useLiveQuery } from "../state/query.ts";
import { courseLines, sessionLines } from "./drawings.ts";
import { Figure } from "./figure.tsx";

const MOST_COURSES = 24;
/** Over more than these, a point for each entry cannot be read. */
const MOST_SESSIONS = 5;
const TIMELINE_PAGES = 10;
const PAUSE_MS = 200;

export type Scope = Readonly<Record<"character" | "session" | "night" | "fight", string | null>>;

const timelinesIn = async (reader: Reader, scope: Scope) => {
  const read = (mended: boolean) => reader.timeline({ ...scope, mended }, TIMELINE_PAGES);
  const [asRecorded, asMended] = await Promise.all([read(false), read(true)]);
  // Where a timeline was cut short, the entries past its end are not known to differ.
  const compared = (asMended.cut && asMended.rows.findLast(({ place }) => place === undefined)?.seq) || Infinity;
  const alike = new Set(asMended.rows.filter(({ differs }) => !differs).map(({ seq }) => seq));
  return { asRecorded, asMended, differs: ({ seq }: TimelineRow) => seq <= compared && !alike.has(seq) };
};

const Charts = ({ scope, timelines }: { scope: Scope; timelines: Awaited<ReturnType<typeof timelinesIn>> }) => {
  const { asRecorded, asMended, differs } = timelines;
  const mended = useMended();
  const { nameOf, sheets } = useChronicle();
  const timeline = mended ? asMended : asRecorded;
  const byCharacter = new Map<string, TimelineRow[]>();
  for (const row of timeline.rows)
    if (!byCharacter.get(row.character)?.push(row)) byCharacter.set(row.character, [row]);
  const differing = new Set([...asRecorded.rows, ...asMended.rows].filter(differs).map(({ character }) => character));
  const charted = sheets
    .filter(({ character, retired }) => byCharacter.has(character) && (!retired || scope.character !== null))
    .sort((a, b) => Number(a.npc) - Number(b.npc));
  const bySession = new Set(timeline.rows.flatMap(({ session }) => session ?? [])).size > MOST_SESSIONS;
  return (
    <>
      {bySession && <p class="hint">{t(dashboard.eachSession)}</p>}
      {(timeline.cut || charted.length > MOST_COURSES) && <p class="tip">{t(dashboard.cut)}</p>}
      <div class="figures small">
        {charted.slice(0, MOST_COURSES).map(({ character, track }) => {
          const rows = byCharacter.get(character) ?? [];
          const lines = bySession ? sessionLines : courseLines;
          const marks = (
            <>
              <DiffersMark /> {rows.some(({ approximate }) => approximate) && <ApproximateMark />}
            </>
          );
          return (
            <Figure
              key={character}
              title={nameOf(character)}
              label={t(dashboard.overTimeOf(nameOf(character)))}
              marks={differing.has(character) && marks}
              report="timeline"
              query={{ ...scope, character, mended }}
              drawing={lines(rows, track.boxes.length, differs)}
              columns={[dashboard.entry, history.session, dashboard.levelsOfDamage, table.blood].map(t)}
              rows={rows.map((row) => [`#${row.entry}${differs(row) ? " •" : ""}`, row.session, row.levels, row.blood])}
            />
          );
        })}
      </div>
      {differing.size > 0 && <p class="hint">{t(dashboard.dots)}</p>}
    </>
  );
};

/** Each character's health and blood over time, in the chosen history. */
export const Courses = ({ scope }: { scope: Scope }) => {
  const { reader } = useChronicle();
  const query = useLiveQuery(["courses", scope], () => timelinesIn(reader, scope), PAUSE_MS);
  return (
    <>
      <div class="ruled">
        <h2>{t(dashboard.overTime)}</h2>
      </div>
      <HistorySwitch />
      <Loaded query={query}>{(timelines) => <Charts scope={scope} timelines={timelines} />}</Loaded>
    </>
  );
};
