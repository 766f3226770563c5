import type { Counts } from "../../domain/character/track.ts";
import type { TimelineRow } from "../../projections/queries/timeline.ts";
import { dashboard } from "../../wording/web/dashboard.ts";
import { table } from "../../wording/web/table.ts";
import { t, timeText } from "../state/language.ts";
import { damageOptions } from "../state/options.ts";
import type { Drawing } from "./chart.tsx";
import { colour, hatching } from "./inks.ts";

const LABEL_LENGTH = 20;
const LEGEND = { position: "bottom", labels: { boxWidth: 16, boxHeight: 16 } } as const;

const bars = (labels: string[], datasets: Drawing["data"]["datasets"], along: "x" | "y"): Drawing => {
  const shortened = labels.map((label) => (label.length > LABEL_LENGTH ? `${label.slice(0, LABEL_LENGTH)}…` : label));
  const names = { stacked: true, grid: { display: false } };
  const amounts = { stacked: true, beginAtZero: true, ticks: { precision: 0, maxTicksLimit: 7 } };
  return {
    type: "bar",
    data: { labels: shortened, datasets },
    options: {
      indexAxis: along,
      datasets: { bar: { maxBarThickness: along === "x" ? 56 : 26 } },
      scales: along === "x" ? { x: names, y: amounts } : { x: amounts, y: names },
      plugins: { legend: { ...LEGEND, display: datasets.length > 1 } },
    },
  };
};

export const damageBars = (rows: readonly (Counts & { label: string })[], along: "x" | "y"): Drawing =>
  bars(
    rows.map(({ label }) => label),
    damageOptions().map(([damage, label]) => ({
      label,
      data: rows.map((row) => row[damage]),
      backgroundColor: hatching(damage),
    })),
    along,
  );

export const bloodBars = (rows: readonly { label: string; points: number }[]): Drawing =>
  bars(
    rows.map(({ label }) => label),
    [{ label: t(table.blood), data: rows.map(({ points }) => points), backgroundColor: colour("blood") }],
    "y",
  );

/** A point for each entry. Only the first entry of a session has a label on the axis. */
export const courseLines = (entries: readonly TimelineRow[], boxes: number): Drawing => {
  // The last comes twice, so that its step has a width like the others.
  const rows = [...entries, ...entries.slice(-1)];
  const line = { stepped: "before", pointRadius: 0, borderWidth: 2 } as const;
  const tick = (_value: unknown, index: number): string | null => {
    const session = rows[index]?.session ?? null;
    const first = session !== null && rows.findIndex((row) => row.session === session) === index;
    return first ? t(dashboard.sessionShort(session)) : null;
  };
  const harm = {
    ...line,
    label: t(dashboard.levelsOfDamage),
    data: rows.map(({ levels }) => levels),
    borderColor: colour("gold"),
    backgroundColor: `${colour("gold")}33`,
    fill: true,
  };
  const blood = {
    ...line,
    label: t(table.blood),
    data: rows.map((row) => row.blood),
    borderColor: colour("lethal"),
    backgroundColor: "transparent",
    borderDash: [5, 3],
  };
  return {
    type: "line",
    data: {
      labels: rows.map(({ entry, occurredAt }) => `#${entry}, ${timeText(occurredAt)}`),
      datasets: rows.some((row) => row.blood !== null) ? [harm, blood] : [harm],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { ticks: { callback: tick, maxRotation: 0 } },
        y: { beginAtZero: true, suggestedMax: boxes, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
      plugins: { legend: { ...LEGEND, labels: { boxWidth: 20, boxHeight: 0 } } },
    },
  };
};
