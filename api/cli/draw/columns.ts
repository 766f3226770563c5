import { eastAsianWidth } from "get-east-asian-width";
import { stripVTControlCharacters } from "node:util";

/** Colours and combining marks take no room, and some scripts take double. */
const widthOf = (cell: string): number =>
  Array.from(stripVTControlCharacters(cell).replace(/[\p{Mn}\p{Me}\p{Cf}]/gu, "")).reduce(
    (width, character) => width + eastAsianWidth(character.codePointAt(0) ?? 0),
    0,
  );

/** Lines up rows of cells, which may be coloured or in wide scripts. A column that is empty throughout is left out. */
export const columns = (
  rows: readonly (readonly string[])[],
  rightAligned: (column: number) => boolean = () => false,
): string[] => {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))));
  return rows.map((row) =>
    row
      .flatMap((cell, column) => {
        const width = widths[column] ?? 0;
        const gap = " ".repeat(width - widthOf(cell));
        return width === 0 ? [] : rightAligned(column) ? gap + cell : cell + gap;
      })
      .join("  ")
      .trimEnd(),
  );
};

const two = (figure: number): string => String(figure).padStart(2, "0");

/** In the reader's own time zone. */
export const localTime = (iso: string): string => {
  const at = new Date(iso);
  return `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`;
};
