import { normalise } from "../../domain/ids.ts";
import type { StatRow } from "../../projections/queries/stats.ts";

type Row = StatRow<"feeding">;

const bySource = (rows: readonly Row[]): Map<string, Row[]> => {
  const sources = new Map<string, Row[]>();
  for (const row of rows) {
    const key = normalise(row.source ?? "");
    const alike = sources.get(key) ?? [];
    alike.push(row);
    sources.set(key, alike);
  }
  return sources;
};

/** Blood that was taken from a character, and feedings on which their name was typed, are one source. */
export const feedingBySource = async (read: (grouping?: { by: "night" }) => Promise<readonly Row[]>) => {
  const rows = await read();
  const sources = bySource(rows);
  // Rows that are joined may share nights, which only the slower report tells.
  const nightly = sources.size < rows.length ? bySource(await read({ by: "night" })) : undefined;
  return [...sources]
    .map(([key, alike]) => {
      const sum = (column: "feedings" | "nights" | "points") => alike.reduce((total, row) => total + row[column], 0);
      const nights = nightly ? new Set(nightly.get(key)?.map(({ night }) => night)).size : sum("nights");
      return { source: alike[0]?.source ?? null, feedings: sum("feedings"), nights, points: sum("points") };
    })
    .sort((a, b) => b.points - a.points);
};
