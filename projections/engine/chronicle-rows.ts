import type { Db } from "./sql.ts";

const ITS_STREAMS = "(SELECT :key UNION ALL SELECT key FROM characters WHERE chronicle = :key)";

/** The first of these columns that a table has tells whose each row is. */
const OWNED_BY = [
  ["chronicle", "chronicle = :key"],
  ["stream", `stream IN ${ITS_STREAMS}`],
  ["key", `key IN ${ITS_STREAMS}`],
  ["seq", "seq IN (SELECT seq FROM journal WHERE chronicle = :key)"],
] as const;

/** A query for a table's rows of the chronicle whose key is `:key`, in a fixed order. Undefined if they are no chronicle's. */
export const chronicleRowsSql = (db: Db, table: string): string | undefined => {
  const columns = db
    .prepare<[string], { name: string; pk: number }>("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk")
    .all(table);
  const [, condition] = OWNED_BY.find(([column]) => columns.some(({ name }) => name === column)) ?? [];
  if (condition === undefined || table === "checkpoint") return undefined;
  const key = columns.filter(({ pk }) => pk > 0).map(({ name }) => `"${name}"`);
  return `SELECT * FROM ${table} WHERE ${condition} ORDER BY ${key.join(", ") || "rowid"}`;
};
