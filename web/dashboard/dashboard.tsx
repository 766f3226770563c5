import type { Counts } from "../../domain/character/track.ts";
import type { StatRow } from "../../projections/queries/stats.ts";
import type { TimelineRow } from "../../projections/queries/timeline.ts";
import { purposeText, sessionText } from "../../wording/terms.ts";
import { dashboard } from "../../wording/web/dashboard.ts";
import { forms } from "../../wording/web/forms.ts";
import { history } from "../../wording/web/history.ts";
import { table } from "../../wording/web/table.ts";
import type { Reader } from "../client/ledger.ts";
import { ScopeFilters } from "../history/filters.tsx";
import { Fields } from "../kit/form.tsx";
import { Loaded } from "../kit/notice.tsx";
import { capitalised, t } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import { useLiveQuery } from "../state/query.ts";
import { route } from "../state/route.ts";
import { useChronicle } from "../state/chronicle-context.ts";
import { bloodBars, courseLines, damageBars } from "./drawings.ts";
import { Figure } from "./figure.tsx";

const MOST_BARS = 8;
const MOST_COURSES = 24;
const TIMELINE_PAGES = 10;

type Scope = Readonly<Record<"character" | "session", string | null>>;

const statsIn = async (reader: Reader, scope: Scope) => {
  const [sessions, sources, attackers, purposes, timeline] = await Promise.all([
    reader.stats("summary", { ...scope, by: "session" }),
    reader.stats("sources", scope),
    reader.stats("attackers", scope),
    reader.stats("purposes", scope),
    reader.timeline(scope, TIMELINE_PAGES),
  ]);
  return { sessions, sources, attackers, purposes, timeline, scope };
};
type Stats = Awaited<ReturnType<typeof statsIn>>;

const Totals = ({ sessions }: { sessions: readonly StatRow<"summary">[] }) => {
  const totals = [
    ["hits", dashboard.hits],
    ["levels", dashboard.levelsTaken],
    ["healed", dashboard.levelsHealed],
    ["incapacitations", dashboard.incapacitations],
    ["bloodSpent", dashboard.bloodSpent],
    ["bloodGained", dashboard.bloodGained],
  ] as const;
  return (
    <dl class="totals">
      {totals.map(([column, name]) => (
        <div>
          <dt>{t(name)}</dt>
          <dd>{sessions.reduce((sum, row) => sum + row[column], 0)}</dd>
        </div>
      ))}
    </dl>
  );
};

const damageFigure = (heading: string, rows: readonly (Counts & { label: string })[], along: "x" | "y") => ({
  drawing: damageBars(along === "y" ? rows.slice(0, MOST_BARS) : rows, along),
  columns: [heading, ...damageOptions().map(([, name]) => name)],
  rows: rows.map(({ label, bashing, lethal, aggravated }) => [label, bashing, lethal, aggravated]),
});

const named = (words: string | null): string => capitalised(words ?? t(dashboard.unnamed));

const Tallies = ({ stats: { scope, ...stats } }: { stats: Stats }) => {
  const sessions = stats.sessions
    .filter(({ session, levels }) => session !== null || levels > 0)
    .map((row) => ({ ...row, label: t(row.session === null ? table.noSession : sessionText(row.session)) }));
  const sources = stats.sources.map((row) => ({ ...row, label: named(row.source) }));
  const attackers = stats.attackers.map((row) => ({ ...row, label: named(row.attacker) }));
  const purposes = stats.purposes.map((row) => ({ ...row, label: named(t(purposeText(row.purpose))) }));
  return (
    <div class="figures">
      <Figure
        title={t(dashboard.bySession)}
        report="summary"
        query={{ ...scope, by: "session" }}
        {...damageFigure(t(history.session), sessions, "x")}
      />
      <Figure
        title={t(dashboard.sources)}
        report="sources"
        query={scope}
        {...damageFigure(t(forms.source), sources, "y")}
      />
      <Figure
        title={t(dashboard.purposes)}
        report="purposes"
        query={scope}
        drawing={bloodBars(purposes.slice(0, MOST_BARS))}
        columns={[t(forms.purpose), t(forms.points)]}
        rows={purposes.map(({ label, points }) => [label, points])}
      />
      <Figure
        title={t(dashboard.attackers)}
        report="attackers"
        query={scope}
        {...damageFigure(t(forms.attacker), attackers, "y")}
      />
    </div>
  );
};

const Courses = ({ stats: { timeline, scope } }: { stats: Stats }) => {
  const byCharacter = new Map<string, TimelineRow[]>();
  for (const row of timeline.rows)
    if (!byCharacter.get(row.character)?.push(row)) byCharacter.set(row.character, [row]);
  const charted = useChronicle()
    .sheets.filter(({ character, retired }) => byCharacter.has(character) && (!retired || scope.character !== null))
    .sort((a, b) => Number(a.npc) - Number(b.npc));
  return (
    <>
      {(timeline.cut || charted.length > MOST_COURSES) && <p class="tip">{t(dashboard.cut)}</p>}
      <div class="figures small">
        {charted.slice(0, MOST_COURSES).map(({ character, name, track }) => {
          const rows = byCharacter.get(character) ?? [];
          return (
            <Figure
              key={character}
              title={name}
              label={t(dashboard.overTimeOf(name))}
              report="timeline"
              query={{ ...scope, character }}
              drawing={courseLines(rows, track.boxes.length)}
              columns={[dashboard.entry, history.session, dashboard.levelsOfDamage, table.blood].map(t)}
              rows={rows.map(({ entry, session, levels, blood }) => [`#${entry}`, session, levels, blood])}
            />
          );
        })}
      </div>
    </>
  );
};

export const Dashboard = () => {
  const { reader } = useChronicle();
  const { query } = route.value;
  const scope = { character: query.get("character"), session: query.get("session") };
  return (
    <>
      <div class="filters">
        <Fields>
          <ScopeFilters />
        </Fields>
      </div>
      <Loaded query={useLiveQuery(["charts", scope], () => statsIn(reader, scope), 200)}>
        {(stats) => (
          <>
            <div class="ruled">
              <h2>{t(dashboard.totals)}</h2>
            </div>
            <Totals sessions={stats.sessions} />
            <p class="hint">{t(dashboard.hint)}</p>
            <Tallies stats={stats} />
            <div class="ruled">
              <h2>{t(dashboard.overTime)}</h2>
            </div>
            <Courses stats={stats} />
          </>
        )}
      </Loaded>
    </>
  );
};
