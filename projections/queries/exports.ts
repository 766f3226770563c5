import { oneOf, type TypeOf } from "../../domain/codec.ts";
import { attackerOf, tellsOfNpc } from "../attackers.ts";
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

/** A column of the view `v`, as a reader without NPCs sees it. An NPC whom they named themselves reads as a stranger does. */
const withoutNpcs = (table: ExportTable, name: string): string => {
  const ofHit = (value: string): string => `iif(attacker IS NULL, NULL, (
    SELECT ${value} FROM journal j
    CROSS JOIN journal h ON h.stream = j.stream AND h.entry = ${table === "levels" ? "v.hit" : "j.hit"} ${attackerOf("h")}
    WHERE j.seq = v.seq AND (h.actor = :player OR NOT ${tellsOfNpc("h")}))) AS ${name}`;
  if (name === "attacker") return ofHit("h.attacker");
  if (name === "attacker_key") return ofHit("iif(n.npc, h.attacker_alias, v.attacker_key)");
  const other = /^(attacker|partner)/.exec(name)?.[0];
  return other ? `iif(${other}_npc, NULL, ${name}) AS ${name}` : name;
};

/** Reads a chronicle's rows whose `seq` is above one number and at most another. */
const readerOf = <Row>(
  db: Db,
  scope: Scope,
  table: ExportTable,
  asLists: boolean,
): ((after: number, through: number) => Row[]) => {
  const names = columnsOf(db, table);
  const select = db
    .prepare<[object], Row>(
      `SELECT ${names.map((name) => (scope.npcs ? name : withoutNpcs(table, name))).join(", ")} FROM ${table} v
      WHERE chronicle = :chronicle AND seq > :after AND seq <= :through
        ${!scope.npcs && names.includes("npc") ? "AND NOT npc" : ""}
      ORDER BY seq ${names.includes("nth") ? ", nth" : ""}`,
    )
    .raw(asLists);
  return (after, through) => select.all({ chronicle: scope.chronicle, player: scope.player, after, through });
};

/** The rows whose `seq` is above `after` and at most `through`. */
export const exportRows = (db: Db, scope: Scope, table: ExportTable, after: number, through: number): FlatRow[] =>
  readerOf<FlatRow>(db, scope, table, false)(after, through);

/** As `exportRows`, for many calls, with each row a list in the order of the columns. */
export const cellReader = (db: Db, scope: Scope, table: ExportTable) => readerOf<Cell[]>(db, scope, table, true);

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
