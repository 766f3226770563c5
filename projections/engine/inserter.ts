import { type Db, statement } from "./sql.ts";

export type Cell = string | number | null;

/** Adds a row to a table, given a value for each of its columns in order. */
export const inserter = (table: string): ((db: Db, row: readonly Cell[]) => void) => {
  let insert: ReturnType<typeof statement<Cell[]>> | undefined;
  return (db, row) => {
    insert ??= statement<Cell[]>(`INSERT INTO ${table} VALUES (${row.map(() => "?").join(", ")})`);
    insert(db).run(...row);
  };
};
