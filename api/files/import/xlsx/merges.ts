import { IMPORT_LIMITS, Unreadable } from "../../../../ledger/door.ts";
import { importing } from "../../../../wording/import.ts";
import type { Line } from "../columns.ts";
import type { Parts } from "./parts.ts";
import { columnOf, WIDEST } from "./sheet.ts";

/** Cells of several rows that were made one. Only the first holds its value. */
interface Merge {
  readonly index: number;
  readonly from: number;
  readonly to: number;
}

/** By the line on which they start. A sheet lists them after its rows, so they take a pass of their own. */
export const readMerges = async (parts: Parts, sheet: string): Promise<ReadonlyMap<number, readonly Merge[]>> => {
  const merges = new Map<number, Merge[]>();
  if (!(await parts.mentions(sheet, "mergeCell "))) return merges;
  let count = 0;
  await parts.visit(sheet, {
    open: (tag, { ref = "" }) => {
      if (tag !== "mergeCell") return;
      const [, first, last] = /^[A-Z]+(\d+):[A-Z]+(\d+)$/.exec(ref) ?? [];
      const merge = { index: columnOf(ref), from: Number(first), to: Number(last) };
      if (!(merge.to > merge.from && merge.index < WIDEST)) return;
      if (++count > IMPORT_LIMITS.lines) throw new Unreadable(importing.tooManyMerges(IMPORT_LIMITS.lines));
      const others = merges.get(merge.from)?.filter(({ index }) => index !== merge.index) ?? [];
      merges.set(merge.from, [...others, merge]);
    },
  });
  return merges;
};

/** Passes on each line with the merged cells that reach down into it. */
export const withMerges = (merges: ReadonlyMap<number, readonly Merge[]>, onLine: (line: Line) => void) => {
  const open = new Map<number, Merge & { cell: Line["cells"][number] }>();
  return ({ line, cells }: Line): void => {
    const merged = [...open.values()].filter(({ to }) => to >= line);
    for (const merge of merges.get(line) ?? []) open.set(merge.index, { ...merge, cell: cells[merge.index] });
    onLine({ line, cells, merged });
  };
};
