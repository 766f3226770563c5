import type { Database, PreparedStatement, Sqlite3Static, SqlValue } from "@sqlite.org/sqlite-wasm";
import { LRUCache } from "lru-cache";
import type { Db, Statement } from "../sql.ts";

/** Nothing collects a statement in WebAssembly's memory, so they are compiled on demand and only so many are kept. */
const KEPT_STATEMENTS = 500;

interface Compiled {
  readonly statement: PreparedStatement;
  readonly pointer: number;
  /** Null for a parameter that goes by place. */
  readonly parameters: readonly (string | null)[];
}

/** One open database, which may be shared. */
export interface Connection {
  /** The database is closed with the last of these. */
  readonly share: () => Db;
  /** As the bytes of a file. */
  readonly bytes: () => Uint8Array;
  readonly isOpen: () => boolean;
  readonly close: () => void;
}

const isNamed = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !(value instanceof Uint8Array);

const storable = (value: unknown): SqlValue => {
  if (value === null || typeof value === "string" || typeof value === "number" || value instanceof Uint8Array)
    return value;
  throw new TypeError(`SQLite cannot take a value of type ${typeof value}`);
};

/** The port to SQLite, on its WebAssembly build. */
export const connectionTo = ({ capi, wasm, SQLite3Error }: Sqlite3Static, db: Database, name: string): Connection => {
  const parameterName = wasm.xWrap("sqlite3_bind_parameter_name", "string", ["*", "int"]);
  const autocommit = wasm.xWrap("sqlite3_get_autocommit", "int", ["*"]);
  const idle = new LRUCache<string, Compiled>({
    max: KEPT_STATEMENTS,
    dispose: ({ statement }, _sql, reason) => {
      if (reason !== "delete") statement.finalize();
    },
  });
  let users = 0;

  const coded = <A>(work: () => A): A => {
    try {
      return work();
    } catch (error) {
      throw error instanceof SQLite3Error
        ? Object.assign(error, { code: capi.sqlite3_js_rc_str(error.resultCode) })
        : error;
    }
  };

  /** A statement is out of the cache while it runs, so one that is being iterated can be run again meanwhile. */
  const take = (sql: string): Compiled => {
    db.affirmOpen();
    const kept = idle.get(sql);
    if (kept && idle.delete(sql)) return kept;
    const statement = db.prepare(sql);
    const pointer = statement.pointer ?? 0;
    const parameters = Array.from({ length: statement.parameterCount }, (_, at) => {
      const written: unknown = Reflect.apply(parameterName, null, [pointer, at + 1]);
      return typeof written === "string" ? written.slice(1) : null;
    });
    return { statement, pointer, parameters };
  };

  const putBack = (sql: string, compiled: Compiled): void => {
    if (!db.isOpen()) return;
    capi.sqlite3_reset(compiled.pointer);
    idle.set(sql, compiled);
  };

  /** Every number is bound as a real, as better-sqlite3 does, so that the same SQL gives the same result. */
  const bind = ({ statement, pointer, parameters }: Compiled, params: readonly unknown[]): void => {
    const named = params.find(isNamed);
    const placed = named ? params.filter((param) => param !== named) : params;
    let next = 0;
    parameters.forEach((parameter, at) => {
      const value = storable(parameter === null ? (placed[next++] ?? null) : named?.[parameter]);
      if (typeof value === "number") capi.sqlite3_bind_double(pointer, at + 1, value);
      else statement.bind(at + 1, value);
    });
  };

  const step = ({ pointer }: Compiled): boolean => {
    if (!db.isOpen()) throw Object.assign(new Error("The database is closed"), { code: "SQLITE_MISUSE" });
    const result = capi.sqlite3_step(pointer);
    if (result === capi.SQLITE_ROW || result === capi.SQLITE_DONE) return result === capi.SQLITE_ROW;
    const code = capi.sqlite3_js_rc_str(capi.sqlite3_extended_errcode(db));
    throw Object.assign(new Error(capi.sqlite3_errmsg(db)), { code });
  };

  const cell = (pointer: number, at: number): unknown => {
    switch (capi.sqlite3_column_type(pointer, at)) {
      case capi.SQLITE_NULL:
        return null;
      case capi.SQLITE_TEXT:
        return capi.sqlite3_column_text(pointer, at);
      case capi.SQLITE_BLOB: {
        const start = capi.sqlite3_column_blob(pointer, at);
        return wasm.heap8u().slice(start, start + capi.sqlite3_column_bytes(pointer, at));
      }
      default:
        return capi.sqlite3_column_double(pointer, at);
    }
  };

  const prepare = <Params extends unknown[], Row>(sql: string): Statement<Params, Row> => {
    let form: "object" | "raw" | "pluck" = "object";
    const first = coded(() => take(sql));
    const columns = first.statement.columnCount > 0 ? first.statement.getColumnNames() : [];
    putBack(sql, first);

    const rowOf = ({ pointer }: Compiled): unknown => {
      if (form === "pluck") return cell(pointer, 0);
      if (form === "raw") return columns.map((_, at) => cell(pointer, at));
      return Object.fromEntries(columns.map((column, at) => [column, cell(pointer, at)]));
    };

    function* iterate(...params: Params): Generator<Row, undefined> {
      const compiled = coded(() => take(sql));
      try {
        coded(() => bind(compiled, params));
        // eslint-disable-next-line @typescript-eslint/consistent-type-assertions -- Whoever wrote the SQL says what its rows are.
        while (step(compiled)) yield rowOf(compiled) as Row;
      } finally {
        putBack(sql, compiled);
      }
    }

    return {
      iterate,
      all: (...params) => [...iterate(...params)],
      get: (...params) => {
        const [row] = iterate(...params);
        return row;
      },
      run: (...params) => {
        Array.from(iterate(...params));
        return { changes: capi.sqlite3_changes(db) };
      },
      raw(on = true) {
        form = on ? "raw" : "object";
        return this;
      },
      pluck() {
        form = "pluck";
        return this;
      },
    };
  };

  const close = (): void => {
    for (const { statement } of idle.values()) statement.finalize();
    db.close();
  };

  const share = (): Db => {
    let closed = false;
    users++;
    return {
      name,
      get inTransaction() {
        return db.isOpen() && Reflect.apply(autocommit, null, [db.pointer]) === 0;
      },
      prepare,
      exec(sql) {
        coded(() => db.exec(sql));
        return this;
      },
      function: (called, options, body) =>
        db.createFunction(called, (_context, ...values) => storable(body(...values) ?? null), {
          ...options,
          arity: body.length,
        }),
      close: () => {
        if (!closed && --users === 0) close();
        closed = true;
      },
    };
  };

  return { share, close, isOpen: () => db.isOpen(), bytes: () => coded(() => capi.sqlite3_js_db_export(db)) };
};
