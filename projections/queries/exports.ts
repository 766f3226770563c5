import { oneOf, type TypeOf } from "../../domain/codec.ts";
import type { Cell } from "../engine/inserter.ts";
import { type Db, statement } from "../engine/sql.ts";
import type { Scope } from "../scope.ts";
import { visible } from "../sight/characters.ts";
import { rowCensor } from "../sight/columns.ts";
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

/** Reads a chronicle's rows whose `seq` is above one number and at most another, each a list in the order of the columns. */
export const cellReader = (db: Db, scope: Scope, table: ExportTable, character?: string) => {
  const names = columnsOf(db, table);
  const select = db
    .prepare<[object], Cell[]>(
      `SELECT * FROM ${table} WHERE chronicle = :chronicle AND seq > :after AND seq <= :through
        ${character === undefined ? "" : "AND character = :character"}
        ${names.includes("npc") ? `AND ${visible(scope, "npc", "character")}` : ""}
      ORDER BY seq ${names.includes("nth") ? ", nth" : ""}`,
    )
    .raw();
  const censor = scope.npcs ? undefined : rowCensor(db, scope, names);
  return (after: number, through: number): Cell[][] => {
    const rows = select.all({ chronicle: scope.chronicle, character, after, through });
    if (censor) rows.forEach(censor);
    return rows;
  };
};

/** The rows whose `seq` is above `after` and at most `through`. */
export const exportRows = (db: Db, scope: Scope, table: ExportTable, after: number, through: number): FlatRow[] => {
  const names = columnsOf(db, table);
  const blank: FlatRow = Object.fromEntries(names.map((name) => [name, null]));
  return cellReader(
    db,
    scope,
    table,
  )(after, through).map((cells) => {
    // Copying a row of the right shape is far quicker than adding fifty fields to an empty one.
    const row = { ...blank };
    names.forEach((name, place) => (row[name] = cells[place] ?? null));
    return row;
  });
};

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
