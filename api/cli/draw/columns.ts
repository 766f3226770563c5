import stringWidth from "string-width";

/** Most text is narrow and uncoloured, and measuring the rest is slow to start. */
const widthOf = (cell: string): number => (/^[ -~\u00a0-\u024f]*$/.test(cell) ? cell.length : stringWidth(cell));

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
