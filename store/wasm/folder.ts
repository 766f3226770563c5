import type { SAHPoolUtil, Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { type Documents, type Folder, IN_MEMORY, temporaryFolder } from "../folder.ts";
import type { Db } from "../sql.ts";
import { type Connection, connectionTo } from "./db.ts";

const DOCUMENTS_FILE = "documents.db";

/** Two bytes of the header say whether a database has a write-ahead log, which one in memory cannot. */
const WAL_FLAGS = [18, 20] as const;

export const inMemory = (sqlite: Sqlite3Static, bytes?: Uint8Array): Connection => {
  const { capi, wasm, oo1 } = sqlite;
  const db = new oo1.DB(IN_MEMORY);
  if (bytes?.length) {
    const copy = wasm.allocFromTypedArray(bytes.fill(1, ...WAL_FLAGS));
    const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
    db.checkRc(capi.sqlite3_deserialize(db, "main", copy, bytes.length, bytes.length, flags));
  }
  return connectionTo(sqlite, db, IN_MEMORY);
};

export const memoryFolder = (sqlite: Sqlite3Static): Folder =>
  temporaryFolder(() => {
    const connection = inMemory(sqlite);
    return { db: connection.share(), copy: () => inMemory(sqlite, connection.bytes()).share() };
  });

/** Only one worker has the folder at a time, so its locks need be no more than that worker's memory. */
const documentsIn = (open: () => Db, lock: Documents["lock"]): Documents => {
  let db: Db | undefined;
  const using = <A>(work: (db: Db) => A): Promise<A> =>
    new Promise((resolve) => {
      db ??= open().exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT`);
      resolve(work(db));
    });
  const texts = (sql: string, param: string): Promise<string[]> =>
    using((db) => db.prepare<[string], string>(sql).pluck().all(param));
  return {
    list: async (folder) => {
      const names = await texts("SELECT name FROM documents WHERE instr(name, ?) = 1", `${folder}/`);
      return names.map((name) => name.slice(folder.length + 1));
    },
    read: async (name) => (await texts("SELECT text FROM documents WHERE name = ?", name))[0] ?? null,
    write: (name, text) => using((db) => void db.prepare("REPLACE INTO documents VALUES (?, ?)").run(name, text)),
    remove: (name) => using((db) => void db.prepare("DELETE FROM documents WHERE name = ?").run(name)),
    lock,
  };
};

/** A folder in the browser's private file system, where a database can have only one connection. */
export const browserFolder = (sqlite: Sqlite3Static, pool: SAHPoolUtil): Folder & { close(): void } => {
  const connections = new Map<string, Connection>();
  const discards = new Map<string, number>();
  const list = (): string[] => pool.getFileNames().map((path) => path.slice(1));

  const connect = (name: string): Connection => {
    const held = connections.get(name);
    if (held?.isOpen()) return held;
    // This lets SQLite keep a write-ahead log with no shared memory. Here it would not roll a journal back after a kill.
    const db = new pool.OpfsSAHPoolDb(`/${name}`).exec("PRAGMA locking_mode = EXCLUSIVE");
    const connection = connectionTo(sqlite, db, name);
    connections.set(name, connection);
    return connection;
  };

  const bytesOf = (name: string): Uint8Array => {
    const connection = connect(name);
    const db = connection.share();
    try {
      return connection.bytes();
    } finally {
      db.close();
    }
  };

  const scratch = (): Folder => memoryFolder(sqlite);
  const { documents } = scratch();
  return {
    pathOf: (name = "") => name,
    documents: documentsIn(
      () => connect(DOCUMENTS_FILE).share(),
      (name) => documents.lock(name),
    ),
    list,
    identify: (name) => (list().includes(name) ? (discards.get(name) ?? 0) : undefined),
    open: (name) => connect(name).share(),
    snapshot: (name) => inMemory(sqlite, bytesOf(name)).share(),
    keep: (db, name) => void (list().includes(name) || pool.importDb(`/${name}`, bytesOf(db.name))),
    discard: (name) => {
      connections.get(name)?.close();
      for (const suffix of ["-wal", "-journal", ""]) pool.unlink(`/${name}${suffix}`);
      discards.set(name, (discards.get(name) ?? 0) + 1);
    },
    scratch,
    close: () => connections.forEach((connection) => connection.close()),
  };
};
