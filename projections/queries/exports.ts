import type { Statement } from "better-sqlite3";
import { oneOf, type TypeOf } from "../../domain/codec.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";

/** The public SQL views. */
export const EXPORT_TABLES = ["entries", "levels", "blood", "sessions", "sheets"] as const;
export const ExportTable = oneOf(...EXPORT_TABLES);
export type ExportTable = TypeOf<typeof ExportTable>;

export type Cell = string | number | null;
export type FlatRow = Readonly<Record<string, Cell>>;

const columns = statement<[string], { name: string }>("SELECT name FROM pragma_table_info(?)");

export const columnsOf = (db: Db, table: ExportTable): string[] =>
  columns(db)
    .all(table)
    .map(({ name }) => name);

const stride = statement<[number, number, number], { seq: number }>(
  "SELECT seq FROM journal WHERE chronicle = ? AND seq > ? ORDER BY seq LIMIT 1 OFFSET ?",
);

/** The `seq` that lies so many of the chronicle's entries ahead, if it has that many more. */
export const seqAhead = (db: Db, scope: Scope, after: number, entries: number): number | undefined =>
  stride(db).get(scope.key, after, entries - 1)?.seq;

/** Selects a chronicle's rows whose `seq` is above one number and at most another. */
const selectRows = <Row>(db: Db, scope: Scope, table: ExportTable): Statement<[string, number, number], Row> => {
  const names = columnsOf(db, table);
  const shown = (name: string): string => {
    const other = scope.npcs ? undefined : /^(attacker|partner)/.exec(name)?.[0];
    return other ? `iif(${other}_npc, NULL, ${name}) AS ${name}` : name;
  };
  return db.prepare<[string, number, number], Row>(
    `SELECT ${names.map(shown).join(", ")} FROM ${table}
      WHERE chronicle = ? AND seq > ? AND seq <= ? ${!scope.npcs && names.includes("npc") ? "AND NOT npc" : ""}
      ORDER BY seq ${names.includes("nth") ? ", nth" : ""}`,
  );
};

/** The rows whose `seq` is above `after` and at most `through`. */
export const exportRows = (db: Db, scope: Scope, table: ExportTable, after: number, through: number): FlatRow[] =>
  selectRows<FlatRow>(db, scope, table).all(scope.chronicle, after, through);

/** As `exportRows`, for many calls, with each row a list in the order of the columns. */
export const cellReader = (db: Db, scope: Scope, table: ExportTable) => {
  const select = selectRows<Cell[]>(db, scope, table).raw();
  return (after: number, through: number): Cell[][] => select.all(scope.chronicle, after, through);
};

const ENTRIES_A_PAGE = 250;

/** A sheet's or a session's row moves on with each change, so those come in one page. */
export function* cellPages(db: Db, scope: Scope, table: ExportTable, start: number): Generator<Cell[][]> {
  const read = cellReader(db, scope, table);
  const moving = table === "sheets" || table === "sessions";
  for (let after: number | undefined = start; after !== undefined;) {
    const through: number | undefined = moving ? undefined : seqAhead(db, scope, after, ENTRIES_A_PAGE);
    yield read(after, through ?? Number.MAX_SAFE_INTEGER);
    after = through;
  }
}
