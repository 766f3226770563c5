import type { Scale } from "chart.js";
import type { Counts } from "../../domain/character/track.ts";
import type { TimelineRow } from "../../projections/queries/timeline.ts";
import { sessionText } from "../../wording/terms.ts";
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

/** Room for a session's label and the gap after it, in pixels. */
const LABEL_ROOM = 40;

/** Where each session starts on an axis so wide, but for those whose label would run into the one before. */
const sessionStarts = (sessions: readonly (number | null)[], width: number): Set<number> => {
  const starts = new Set<number>();
  const seen = new Set<number | null>([null]);
  let free = 0;
  for (const [index, session] of sessions.entries()) {
    const x = (index * width) / sessions.length;
    if (!seen.has(session) && x >= free) {
      starts.add(index);
      free = x + LABEL_ROOM;
    }
    seen.add(session);
  }
  return starts;
};

/** One point of a character's chart. Only the first of a session has a label on the axis. */
interface Reading extends Pick<TimelineRow, "session" | "levels" | "blood"> {
  readonly label: string;
  readonly dotted: boolean;
}

type Lines = (entries: readonly TimelineRow[], boxes: number, differs: (row: TimelineRow) => boolean) => Drawing;

const lines = (readings: readonly Reading[], boxes: number): Drawing => {
  // The last comes twice, so that its step has a width like the others.
  const rows = [...readings, ...readings.slice(-1)];
  const line = { stepped: "before", pointRadius: 0, borderWidth: 2 } as const;
  const sessions = rows.map(({ session }) => session);
  const labelSessions = (axis: Scale): void => {
    const starts = sessionStarts(sessions, axis.maxWidth - 2 * LABEL_ROOM);
    axis.ticks = axis.ticks.filter(({ value }) => starts.has(value));
  };
  const tick = (index: number | string): string => t(dashboard.sessionShort(sessions[Number(index)] ?? 0));
  const harm = {
    ...line,
    label: t(dashboard.levelsOfDamage),
    data: rows.map(({ levels }) => levels),
    borderColor: colour("gold"),
    backgroundColor: `${colour("gold")}33`,
    fill: true,
    pointRadius: readings.map(({ dotted }) => (dotted ? 3 : 0)),
    pointBackgroundColor: colour("text"),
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
      labels: rows.map(({ label }) => label),
      datasets: rows.some((row) => row.blood !== null) ? [harm, blood] : [harm],
    },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: {
        x: {
          afterBuildTicks: labelSessions,
          ticks: { callback: tick, maxRotation: 0, autoSkip: false, align: "start" },
        },
        y: { beginAtZero: true, suggestedMax: boxes, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
      plugins: { legend: { ...LEGEND, labels: { boxWidth: 20, boxHeight: 0 } } },
    },
  };
};

/** A point for each entry, with a dot where `differs` holds. */
export const courseLines: Lines = (entries, boxes, differs) =>
  lines(
    entries.map((row) => ({ ...row, label: `#${row.entry}, ${timeText(row.occurredAt)}`, dotted: differs(row) })),
    boxes,
  );

/** A point for each session: the most damage that it saw, and the least blood. */
export const sessionLines: Lines = (entries, boxes, differs) => {
  const worst = new Map<number, Reading>();
  for (const row of entries) {
    const { session } = row;
    if (session === null) continue;
    const { levels = 0, blood = null, dotted = false } = worst.get(session) ?? {};
    worst.set(session, {
      session,
      label: t(sessionText(session)),
      levels: Math.max(levels, row.levels),
      blood: row.blood === null ? blood : Math.min(row.blood, blood ?? Infinity),
      dotted: dotted || differs(row),
    });
  }
  return lines([...worst.values()], boxes);
};
