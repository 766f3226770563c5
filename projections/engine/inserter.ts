import type { Db } from "./sql.ts";

// A rebuild adds millions of short rows, and SQLite takes many to a statement far sooner than one. So they wait in
// line, until there are enough, or any other statement is used, or the fold ends.

export type Cell = string | number | null;

const ROWS_AT_ONCE = 32;

interface Line {
  cells: Cell[];
  readonly full: number;
  readonly write: () => void;
}

/** The lines that hold rows. Only one fold runs at a time, since it is synchronous. */
const waiting = new Set<Line>();

export const writeWaitingRows = (): void => {
  if (waiting.size === 0) return;
  for (const line of waiting) line.write();
  waiting.clear();
};

/** For a fold that has failed. */
export const dropWaitingRows = (): void => {
  for (const line of waiting) line.cells = [];
  waiting.clear();
};

const lineFor = (db: Db, into: string, onConflict: string, width: number): Line => {
  const row = `(${"?, ".repeat(width - 1)}?)`;
  // A failure rolls the whole transaction back, so SQLite need not be able to take back one statement.
  const prepare = (rows: number) =>
    db.prepare<Cell[]>(`INSERT OR FAIL INTO ${into} VALUES ${`${row}, `.repeat(rows - 1)}${row} ${onConflict}`);
  const one = prepare(1);
  let many: typeof one | undefined;
  const line: Line = {
    cells: [],
    full: width * ROWS_AT_ONCE,
    write: () => {
      const { cells, full } = line;
      line.cells = [];
      if (cells.length === full) (many ??= prepare(ROWS_AT_ONCE)).run(...cells);
      else for (let at = 0; at < cells.length; at += width) one.run(...cells.slice(at, at + width));
    },
  };
  return line;
};

/** Adds a row to a table, given a value for each of its columns in order. */
export const inserter = (into: string, onConflict = ""): ((db: Db, row: readonly Cell[]) => void) => {
  const lines = new WeakMap<Db, Line>();
  return (db, row) => {
    let line = lines.get(db);
    if (!line) lines.set(db, (line = lineFor(db, into, onConflict, row.length)));
    if (line.cells.length === 0) waiting.add(line);
    if (line.cells.push(...row) === line.full) line.write();
  };
};
