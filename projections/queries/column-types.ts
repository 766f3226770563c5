import { type Db, statement } from "../engine/sql.ts";
import type { ExportTable } from "./exports.ts";

export type ColumnType = "integer" | "real" | "text" | "flag" | "time";

export interface Column {
  readonly name: string;
  readonly type: ColumnType;
}

/** SQLite keeps a flag as an integer. */
const FLAG = /(^|_)npc$|^(late|retired|ignoring_pain)$/;

/** SQLite declares no type for a column that a view computes. These are numbers, and the rest are text. */
const COMPUTED_NUMBERS = new Set(["seq", "bashing", "lethal", "aggravated"]);

const declared = statement<[string], { name: string; type: string }>("SELECT name, type FROM pragma_table_info(?)");

const typeOf = (name: string, declaredAs: string): ColumnType => {
  if (FLAG.test(name)) return "flag";
  if (name.endsWith("_at")) return "time";
  if (declaredAs === "REAL") return "real";
  return declaredAs.startsWith("INT") || COMPUTED_NUMBERS.has(name) ? "integer" : "text";
};

/** A public view's columns, for a copy of it in a database with real types. */
export const typedColumns = (db: Db, table: ExportTable): Column[] =>
  declared(db)
    .all(table)
    .map(({ name, type }) => ({ name, type: typeOf(name, type) }));
