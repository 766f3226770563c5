import { oneOf, type TypeOf } from "../../domain/codec.ts";
import type { Cell } from "../engine/inserter.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { seenColumn, visible } from "../sight/columns.ts";
import { seqAhead } from "./points.ts";

/** The public SQL views. */
export const EXPORT_TABLES = ["entries", "levels", "blood", "sessions", "sheets", "history"] as const;
export const ExportTable = oneOf(...EXPORT_TABLES);
export type ExportTable = TypeOf<typeof ExportTable>;

export type { Cell };
export type FlatRow = Readonly<Record<string, Cell>>;

const columns = statement<[string], { name: string }>("SELECT name FROM pragma_table_info(?)");

export const columnsOf = (db: Db, table: ExportTable): string[] =>
  columns(db)
    .all(table)
    .map(({ name }) => name);

/** Reads a chronicle's rows whose `seq` is above one number and at most another. */
const readerOf = <Row>(
  db: Db,
  scope: Scope,
  table: ExportTable,
  asLists: boolean,
  character?: string,
): ((after: number, through: number) => Row[]) => {
  const names = columnsOf(db, table);
  const select = db
    .prepare<[object], Row>(
      `SELECT ${names.map((name) => seenColumn(scope, name, table === "levels" ? "o.hit" : "e.hit")).join(", ")}
      FROM ${table} o
      WHERE chronicle = :chronicle AND seq > :after AND seq <= :through
        ${character === undefined ? "" : "AND character = :character"}
        ${names.includes("npc") ? `AND ${visible(scope, "npc")}` : ""}
      ORDER BY seq ${names.includes("nth") ? ", nth" : ""}`,
    )
    .raw(asLists);
  return (after, through) =>
    select.all({ chronicle: scope.chronicle, player: scope.player, character, after, through });
};

/** The rows whose `seq` is above `after` and at most `through`. */
export const exportRows = (db: Db, scope: Scope, table: ExportTable, after: number, through: number): FlatRow[] =>
  readerOf<FlatRow>(db, scope, table, false)(after, through);

/** As `exportRows`, for many calls, with each row a list in the order of the columns. */
export const cellReader = (db: Db, scope: Scope, table: ExportTable, character?: string) =>
  readerOf<Cell[]>(db, scope, table, true, character);

const ENTRIES_A_PAGE = 250;

/** A sheet's or a session's row moves on with each change, so those come in one page. */
export function* cellPages(
  db: Db,
  scope: Scope,
  table: ExportTable,
  start: number,
  character?: string,
): Generator<Cell[][]> {
  const read = cellReader(db, scope, table, character);
  const moving = table === "sheets" || table === "sessions";
  for (let after: number | undefined = start; after !== undefined;) {
    const through: number | undefined = moving ? undefined : seqAhead(db, scope, after, ENTRIES_A_PAGE);
    yield read(after, through ?? Number.MAX_SAFE_INTEGER);
    after = through;
  }
}
