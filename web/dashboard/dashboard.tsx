import type { Counts } from "../../domain/character/track.ts";
import type { StatRow } from "../../projections/queries/stats.ts";
import { purposeText, sessionText } from "../../wording/terms.ts";
import type { Text } from "../../wording/text.ts";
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
import { Courses, type Scope } from "./courses.tsx";
import { bloodBars, damageBars } from "./drawings.ts";
import { feedingBySource } from "./feeding.ts";
import { Figure } from "./figure.tsx";

const MOST_BARS = 8;

const statsIn = async (reader: Reader, scope: Scope) => {
  const [sessions, turns, sources, attackers, purposes, feeding] = await Promise.all([
    reader.stats("summary", { ...scope, by: "session" }),
    scope.fight ? reader.stats("summary", { ...scope, by: "turn" }) : [],
    reader.stats("sources", scope),
    reader.stats("attackers", scope),
    reader.stats("purposes", scope),
    feedingBySource((grouping) => reader.stats("feeding", { ...scope, ...grouping })),
  ]);
  return { sessions, turns, sources, attackers, purposes, feeding, scope };
};
type Stats = Awaited<ReturnType<typeof statsIn>>;

const Totals = ({ sessions }: { sessions: readonly StatRow<"summary">[] }) => {
  const totals = [
    ["hits", dashboard.hits],
    ["levels", dashboard.levelsTaken],
    ["upgraded", dashboard.levelsWorsened],
    ["healed", dashboard.levelsHealed],
    ["incapacitations", dashboard.incapacitations],
    ["bloodSpent", dashboard.bloodSpent],
    ["bloodGained", dashboard.bloodGained],
    ["bloodLost", dashboard.bloodLost],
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

const named = (words: string | null): string => capitalised(words ?? t(dashboard.unnamed));

const damageFigure = (heading: Text, rows: readonly (Counts & { label: string })[], along: "x" | "y" = "y") => ({
  drawing: damageBars(along === "y" ? rows.slice(0, MOST_BARS) : rows, along),
  columns: [t(heading), ...damageOptions().map(([, name]) => name)],
  rows: rows.map(({ label, bashing, lethal, aggravated }) => [label, bashing, lethal, aggravated]),
});

const bloodFigure = (
  headings: readonly Text[],
  rows: readonly { label: string; points: number; feedings?: number; nights?: number }[],
) => ({
  drawing: bloodBars(rows.slice(0, MOST_BARS)),
  columns: [...headings, forms.points].map(t),
  rows: rows.map(({ label, feedings, nights, points }) =>
    [label, feedings, nights, points].filter((cell) => cell !== undefined),
  ),
});

const Tallies = ({ stats: { scope, ...stats } }: { stats: Stats }) => {
  const sessions = stats.sessions
    .filter(({ session, levels }) => session !== null || levels > 0)
    .map((row) => ({ ...row, label: t(row.session === null ? table.noSession : sessionText(row.session)) }));
  const sources = stats.sources.map((row) => ({ ...row, label: named(row.source) }));
  const attackers = stats.attackers.map((row) => ({ ...row, label: named(row.attacker) }));
  const purposes = stats.purposes.map((row) => ({ ...row, label: named(t(purposeText(row.purpose))) }));
  const feeding = stats.feeding.map((row) => ({ ...row, label: named(row.source) }));
  const of = (report: Exclude<keyof typeof stats, "sessions" | "turns">) => ({
    title: t(dashboard[report]),
    report,
    query: scope,
  });
  const turns = stats.turns.map((row) => ({ ...row, label: t(table.turn(row.turn ?? 0)) }));
  const byTurn = { title: t(dashboard.byTurn), report: "summary", query: { ...scope, by: "turn" } };
  const bySession = { title: t(dashboard.bySession), report: "summary", query: { ...scope, by: "session" } };
  return (
    <div class="figures">
      {scope.fight ? (
        <Figure {...byTurn} {...damageFigure(history.turn, turns, "x")} />
      ) : (
        <Figure {...bySession} {...damageFigure(history.session, sessions, "x")} />
      )}
      <Figure {...of("sources")} {...damageFigure(forms.source, sources)} />
      <Figure {...of("purposes")} {...bloodFigure([forms.purpose], purposes)} />
      <Figure {...of("attackers")} {...damageFigure(forms.attacker, attackers)} />
      {feeding.length > 0 && (
        <Figure {...of("feeding")} {...bloodFigure([forms.source, dashboard.feedings, dashboard.nights], feeding)} />
      )}
    </div>
  );
};

export const Dashboard = () => {
  const { reader } = useChronicle();
  const { query } = route.value;
  const scope = {
    character: query.get("character"),
    session: query.get("session"),
    night: query.get("night"),
    fight: query.get("fight"),
  };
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
            <Courses scope={scope} />
          </>
        )}
      </Loaded>
    </>
  );
};
