import { expect } from "vitest";
import { contextOf } from "../../ledger/open.ts";
import { readPages } from "../../store/read.ts";

const INITIAL = { bashing: "B", lethal: "L", aggravated: "A" };

/** A sheet's filled boxes from the top, such as `ALBB`. */
export const drawn = ({ track }) => track.boxes.map(({ damage }) => INITIAL[damage] ?? "").join("");

/** Rows as `irena#2`. */
export const places = (rows) => rows.map(({ character, entry }) => `${character}#${entry}`);

/** Every row of `audit`, `levels` or `replay`, by following the cursor. */
export const everyRow = async (ledger, query, filter = {}, chronicle = "madrid") => {
  const rows = [];
  for (let cursor; cursor !== null;) {
    const page = await ledger[query](chronicle, { limit: 1000, ...filter, cursor });
    rows.push(...page.rows);
    cursor = page.next;
  }
  return rows;
};

export const logOf = (ledger) => contextOf(ledger).core.log;

export const storedEvents = async (ledger) => {
  const events = [];
  for await (const page of readPages(logOf(ledger))) events.push(...page);
  return events;
};

/** All that a reader can learn of every chronicle. */
export const everything = async (ledger) =>
  Promise.all(
    (await ledger.chronicles()).map(async (summary) => ({
      ...summary,
      sessions: await ledger.sessions(summary.chronicle),
      sheets: await ledger.table(summary.chronicle, { retired: true }),
      audit: await everyRow(ledger, "audit", {}, summary.chronicle),
      levels: await everyRow(ledger, "levels", {}, summary.chronicle),
    })),
  );

/** The answer that a retry gets: the first one, and a notice that says so. */
export const repeatOf = (first) => ({ ...first, notices: [{ code: "repeated", detail: expect.any(String) }] });

/** For answers of which it is not known which came first. */
export const withoutNotices = (answer) => ({ ...answer, notices: undefined });

/** The entries that an answer's own entries took back, such as `irena#2`. */
export const takenBack = ({ entries }) => entries.map(({ character, events }) => `${character}#${events[0].entry}`);
