/** Parameters go by place, or by name in one object, which may hold more names than the SQL uses. */
export interface Statement<Params extends unknown[], Row> {
  get(...params: Params): Row | undefined;
  all(...params: Params): Row[];
  iterate(...params: Params): IterableIterator<Row>;
  run(...params: Params): { readonly changes: number };
  /** From now on, each row is an array, or is no longer one. */
  raw(on?: boolean): this;
  /** From now on, each row is its first value. */
  pluck(): this;
}

/**
 * The port to SQLite: one connection, as a small part of better-sqlite3's API. A failure is an `Error` whose `code` is
 * SQLite's name for it, such as SQLITE_FULL.
 */
export interface Db {
  /** Where it is kept, for people. */
  readonly name: string;
  readonly inTransaction: boolean;
  prepare<Params extends unknown[] = unknown[], Row = unknown>(sql: string): Statement<Params, Row>;
  exec(sql: string): this;
  function(name: string, options: { deterministic: boolean }, body: (...values: unknown[]) => unknown): unknown;
  close(): unknown;
}

export const inTransaction = <A>(db: Db, begin: "BEGIN" | "BEGIN IMMEDIATE", work: (db: Db) => A): A => {
  db.exec(begin);
  try {
    const result = work(db);
    db.exec("COMMIT");
    return result;
  } finally {
    if (db.inTransaction) db.exec("ROLLBACK");
  }
};

/** Makes a new connection ready for use, or closes it. */
export const setUp = (db: Db, steps: (db: Db) => unknown): Db => {
  try {
    steps(db);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
};
