import type { EarlierLog, Mark, MarkedRow } from "./command-ids.ts";

/** How a file's rows stand to one earlier log. Equal rows are paired one to one, so two of them are two hits. */
export interface Overlap {
  readonly earlier: EarlierLog;
  readonly shared: number;
  /** The file's rows that the log lacks. */
  readonly fresh: readonly MarkedRow[];
  /** The log's rows that still stand, and that the file lacks. */
  readonly missing: number;
  /** Whether the two have more in common than chance gives. */
  readonly alike: boolean;
  /** Whether the file is that log as it was, as it was earlier, or with rows added at its end. */
  readonly continues: boolean;
}

const sameDeed = (row: Mark, mark: Mark | undefined): boolean =>
  row.gist === mark?.gist && (row.session ?? mark.session) === (mark.session ?? row.session);

export const overlapOf = (rows: readonly MarkedRow[], earlier: EarlierLog, sameName: boolean): Overlap => {
  const { marks } = earlier;
  const unpaired = new Map<string, number>();
  for (const { print } of marks) unpaired.set(print, (unpaired.get(print) ?? 0) + 1);

  const fresh: MarkedRow[] = [];
  let [anchored, inserted] = [0, false];
  for (const entry of rows) {
    const left = unpaired.get(entry.print) ?? 0;
    if (left === 0) {
      fresh.push(entry);
      continue;
    }
    unpaired.set(entry.print, left - 1);
    inserted ||= fresh.length > 0;
    if (entry.session !== undefined || entry.date !== undefined) anchored++;
  }
  for (const { print, undone } of marks) if (undone) unpaired.set(print, (unpaired.get(print) ?? 0) - 1);

  const missing = [...unpaired.values()].reduce((sum, left) => sum + Math.max(0, left), 0);
  const shared = rows.length - fresh.length;
  const shorter = Math.min(rows.length, marks.length);
  const aligned = rows.filter((row, index) => sameDeed(row, marks[index])).length;
  const alike =
    anchored >= 2 ||
    shared >= 10 ||
    (shared >= 2 && 2 * shared >= shorter) ||
    (aligned >= 3 && 5 * aligned >= 4 * shorter) ||
    (sameName && (shared > 0 || 2 * aligned > shorter));
  const isOlderCopy = alike && rows.every(({ print }, index) => print === marks[index]?.print);
  return {
    earlier,
    shared,
    fresh,
    missing,
    alike: alike && shared + missing > 0,
    continues: shared > 0 && (isOlderCopy || (missing === 0 && !inserted)),
  };
};
